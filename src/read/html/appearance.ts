import { type AnyNode, type Document, Element, hasChildren, Text } from 'domhandler';
import { type Block, blocksOf, Cascade, type Property } from './style-sheet.js';
import { ancestorsOf, childElements, namesOf, neighbourOf, rawText, walk, words } from './tree.js';

const struckTags = words('del s strike');
const struckClass = /(?:^|\s)(?:(?:text-decoration-)?line-through|strike(?:-?through)?)(?:\s|$)/;

const display: Property = { declared: /(?<![\w-])display\s*:([^;]*)/gi, on: /none/i };
const visibility: Property = { declared: /(?<![\w-])visibility\s*:([^;]*)/gi, on: /hidden/i };
const decoration: Property = { declared: /(?<![\w-])text-decoration(?:-line)?\s*:([^;]*)/gi, on: /line-through/i };

/** What a visitor opens or turns to. That it is closed when the page is loaded says nothing of the offer. */
const foldName =
  /(?<![a-z])tabs?(?![a-z])|tab(?:pane|content)|accordi|collaps|fold|expand|toggle|faq|answer|more|slide|slick|splide|swiper|carousel|marquee|ticker|rotat|announcement-?bar|drop-?down|modal|pop-?(?:up|over)|dialog|drawer|tooltip/i;
const foldRoles = words('dialog alertdialog listbox menu tabpanel tooltip');
/** How many elements around a hidden one may name it a fold. */
const FOLD_REACH = 2;
/** Hidden text of this length is a page that waits for its script. */
const MAX_HIDDEN_LENGTH = 3000;

/** Whether an element's own markup strikes it out. */
export function isMarkedStruck({ name, attribs }: Element): boolean {
  return (
    struckTags.has(name) || attribs.style?.includes('line-through') === true || struckClass.test(attribs.class ?? '')
  );
}

/** Whether an element's own markup hides it, or a browser found it hidden. */
export function isMarkedHidden({ attribs }: Element): boolean {
  return (
    attribs.hidden !== undefined ||
    attribs['data-smallprint-hidden'] !== undefined ||
    /display: ?none|visibility: ?hidden/.test(attribs.style ?? '')
  );
}

/** What is struck out or hidden on a page: by its markup and inline style sheets, or as a browser has marked it. */
export class Appearance {
  private readonly isRendered: boolean;
  private readonly sheets: Element[] = [];
  /** The ids of what a button or a tab opens. */
  private controlled: Set<string> | undefined;
  private readonly striking: Cascade;
  private hiding: Cascade[] | undefined;

  constructor(private readonly document: Document) {
    this.isRendered = childElements(document)[0]?.attribs['data-smallprint-rendered'] !== undefined;
    walk(document, (element) => {
      const { name } = element;
      if (name === 'style' && !this.isRendered) this.sheets.push(element);
      return name !== 'noscript' && name !== 'template' && name !== 'svg';
    });
    const strikes = this.sheets.some((sheet) => rawText(sheet).includes('line-through'));
    this.striking = new Cascade(decoration, strikes ? this.blocks(/text-decoration/i) : []);
  }

  isStruck(element: Element): boolean {
    if (this.isRendered) return element.attribs['data-smallprint-struck'] !== undefined;
    return isMarkedStruck(element) || (this.striking.mayBeOn(element) && this.striking.isOn(element));
  }

  /** Whether it is hidden for good, and not just until a click. */
  isWithdrawn(element: Element): boolean {
    return this.isHidden(element) && lengthOf(element) < MAX_HIDDEN_LENGTH && !this.isFold(element);
  }

  isHidden(element: Element): boolean {
    const { attribs } = element;
    if (this.isRendered) return attribs['data-smallprint-hidden'] !== undefined;
    if (!this.hiding) {
      const blocks = this.blocks(/display|visibility/i);
      this.hiding = [new Cascade(display, blocks), new Cascade(visibility, blocks)];
    }
    return (
      attribs.hidden !== undefined || this.hiding.some((cascade) => cascade.mayBeOn(element) && cascade.isOn(element))
    );
  }

  private isFold(element: Element): boolean {
    const controlled = (this.controlled ??= controlledIn(this.document));
    const around = [element, ...ancestorsOf(element)];
    const opens = ({ name, attribs }: Element): boolean =>
      name === 'details' ||
      name === 'dialog' ||
      foldRoles.has(attribs.role ?? '') ||
      (attribs.id !== undefined && controlled.has(attribs.id));
    return (
      element.attribs.hidden === 'until-found' ||
      neighbourOf(element, 'prev')?.attribs['aria-expanded'] !== undefined ||
      around.some(opens) ||
      around.slice(0, 1 + FOLD_REACH).some((box) => box.name !== 'body' && foldName.test(namesOf(box)))
    );
  }

  private blocks(wanted: RegExp): Block[] {
    return this.sheets.flatMap((sheet) =>
      blocksOf(rawText(sheet), wanted, !/^(?:all|screen|)$/.test(sheet.attribs.media ?? '')),
    );
  }
}

function controlledIn(document: Document): Set<string> {
  const ids = new Set<string>();
  walk(document, ({ attribs }) => {
    for (const id of attribs['aria-controls']?.split(' ') ?? []) ids.add(id);
    return true;
  });
  return ids;
}

function lengthOf(node: AnyNode): number {
  if (node instanceof Text) return node.data.trim().length;
  const isCode = node instanceof Element && (node.name === 'script' || node.name === 'style');
  return hasChildren(node) && !isCode ? node.children.reduce((sum, child) => sum + lengthOf(child), 0) : 0;
}
