import { type AnyNode, Element, hasChildren, Text } from 'domhandler';
import type { Rule } from '../../core/rule.js';
import { normaliseLine } from '../text/normalise.js';
import { Appearance, isMarkedHidden, isMarkedStruck } from './appearance.js';
import { isSwitchedOff, showsContent, wordsOn } from './controls.js';
import { iconLabel, isCrossedOff } from './icons.js';
import { LineWriter, type PageLine } from './line-writer.js';
import { linkTarget, revealEmail } from './links.js';
import { numbering } from './numbering.js';
import { parseHtml } from './parse.js';
import { ancestorsOf, blocks, words } from './tree.js';

export interface Layout {
  /** Nodes to leave out, with their content. */
  removed?: ReadonlySet<AnyNode>;
  /** Whose targets are written after the link's text. Default: none. */
  links?: Rule['links'];
  /** What relative links resolve against. */
  base?: string | null;
  /** With it, the lines also say what a visitor sees besides the text. Keys and fields are read without. */
  appearance?: Appearance;
  /** Whether a picture, an input or a frame belongs to the content. Default: all do. */
  isContent?: (element: Element) => boolean;
}

/** A row with a longer cell than this lays out a page, not data, and its paragraphs stay lines of their own. */
const MAX_CELL_LINES = 12;
/** How deep documents may be written into each other's `srcdoc`. */
const MAX_FRAME_DEPTH = 2;

const unseen = words('audio canvas datalist defs desc head iframe metadata noembed rp script style title video');
const embeds = words('embed iframe object');
/** Inline elements that stand apart from their neighbours on the screen. */
const boxes = words('button label mn select text');

/** What a person would read in these nodes, as normalised lines: one for each paragraph, heading, item or row. */
export function linesOf(nodes: AnyNode[], layout: Layout = {}): string[] {
  return textsOf(layOut(nodes, layout));
}

/** The same lines, each with where it came from. */
export function layOut(nodes: AnyNode[], layout: Layout): PageLine[] {
  const renderer = new TextRenderer(layout, new LineWriter(), 0);
  for (const node of nodes) renderer.selected(node);
  return renderer.out.lines;
}

/** The same on one line, for a heading, a key or a field. */
export function textOf(node: AnyNode, layout: Layout = {}): string {
  return linesOf([node], layout).join(' ');
}

export function isUnseen({ name, attribs }: Element): boolean {
  return unseen.has(name) || (name === 'template' && attribs.shadowrootmode === undefined);
}

class TextRenderer {
  private nextMarker: ((item: Element) => string) | null = null;
  private preformatted = false;

  constructor(
    private readonly layout: Layout,
    readonly out: LineWriter,
    private readonly frameDepth: number,
  ) {}

  selected(node: AnyNode): void {
    const { out, layout } = this;
    const { appearance } = layout;
    out.isStruck = !!appearance && ancestorsOf(node).some((box) => appearance.isStruck(box));
    out.isHidden = !!appearance && ancestorsOf(node).some((box) => appearance.isWithdrawn(box));
    out.block = node instanceof Element ? node : null;
    // A script or title that a rule selects by itself is wanted.
    const isWanted = node instanceof Element && unseen.has(node.name) && !(appearance && node.name === 'iframe');
    if (isWanted && !layout.removed?.has(node)) this.children(node);
    else this.node(node);
    out.endLine();
  }

  private node(node: AnyNode): void {
    if (this.layout.removed?.has(node)) return;
    if (node instanceof Text) this.text(node.data);
    else if (!(node instanceof Element)) this.children(node);
    else if (embeds.has(node.name)) this.embedded(node);
    else if (node.name === 'img' || node.name === 'input') this.control(node);
    else if (!isUnseen(node)) this.styled(node);
  }

  private children(node: AnyNode): void {
    if (hasChildren(node)) for (const child of node.children) this.node(child);
  }

  private styled(element: Element): void {
    const { out } = this;
    const { isStruck, isHidden } = out;
    const { appearance } = this.layout;
    if (element.children.length > 0) {
      out.isStruck ||= appearance ? appearance.isStruck(element) : isMarkedStruck(element);
      out.isHidden ||= appearance?.isWithdrawn(element) ?? false;
    }
    this.element(element);
    out.isStruck = isStruck;
    out.isHidden = isHidden;
  }

  private text(data: string): void {
    if (!this.preformatted) {
      this.out.write(data);
      return;
    }
    data.split(/[\r\n]/).forEach((line, index) => {
      if (index > 0) this.out.endLine();
      this.out.write(line);
    });
  }

  private element(element: Element): void {
    const { name, attribs } = element;
    if (blocks.has(name) || name === 'br' || name === 'option' || name === 'textarea') {
      const { block } = this.out;
      this.out.endLine();
      if (name !== 'br') this.out.block = element;
      this.block(element);
      this.state(element);
      this.out.endLine();
      this.out.block = block;
    } else if (
      name === 'sup' ||
      name === 'sub' ||
      (name === 'span' && /vertical-align: ?super/.test(attribs.style ?? ''))
    ) {
      this.shifted(element);
    } else {
      const gap = boxes.has(name);
      if (gap || followsOtherLink(element)) this.out.write(' ');
      this.children(element);
      if (name === 'a' && attribs.href !== undefined) this.target(attribs.href);
      if (attribs['data-cfemail']) this.out.write(` <${revealEmail(attribs['data-cfemail'])}>`);
      this.state(element);
      if (gap) this.out.write(' ');
    }
  }

  private control(element: Element): void {
    const { appearance, isContent } = this.layout;
    const shown = appearance ? wordsOn(element) : '';
    const speaks = appearance && (shown !== '' || isSwitchedOff(element));
    if (!speaks || isContent?.(element) === false || appearance.isHidden(element)) return;
    this.out.write(` ${shown}`);
    this.state(element);
    this.out.write(' ');
  }

  private state(element: Element): void {
    if (this.layout.appearance && isSwitchedOff(element)) this.out.write(' [disabled]');
  }

  private block(element: Element): void {
    const { name } = element;
    if (name === 'tr') {
      this.row(element);
      return;
    }
    const { nextMarker, preformatted } = this;
    if (name === 'ol') this.nextMarker = numbering(element);
    else if (name === 'ul' || name === 'menu') this.nextMarker = null;
    else if (name === 'pre' || name === 'textarea' || name === 'xmp') this.preformatted = true;
    else if (name === 'li' && nextMarker) this.out.marker += `${nextMarker(element)} `;
    const isCrossed = name === 'li' && !!this.layout.appearance && isCrossedOff(element);
    if (isCrossed) this.out.marker += '✗ ';
    this.children(element);
    if (isCrossed || (name === 'li' && nextMarker)) {
      this.out.endLine();
      this.out.marker = '';
    }
    this.nextMarker = nextMarker;
    this.preformatted = preformatted;
  }

  private row(row: Element): void {
    const cells: { node: AnyNode; lines: PageLine[] }[] = [];
    for (const node of row.children) {
      if (this.layout.removed?.has(node)) continue;
      const lines = this.out.capture(() => this.node(node));
      if (isCell(node) && lines.every(isFootnoteMark)) cells.push({ node, lines: [...this.icon(node), ...lines] });
      else if (lines.length > 0) cells.push({ node, lines });
    }
    if (cells.length === 1 || cells.some(({ lines }) => lines.length > MAX_CELL_LINES)) {
      for (const line of cells.flatMap(({ lines }) => lines)) this.out.addLine(line);
    } else if (cells.some(({ lines }) => lines.length > 0)) {
      const text = normaliseLine(cells.map(({ lines }) => textsOf(lines).join(' ')).join(' | '));
      this.out.addLine({ text, block: row, cells: cells.map(({ node }) => node).filter(isCell) });
    }
  }

  /** In a table of plans, a tick or a cross is often all that a cell says. */
  private icon(cell: Element): PageLine[] {
    return this.out.capture(() => this.out.write(iconLabel(cell, this.layout.removed)));
  }

  /** 10² must not read as 102, while 1st and ™ need no sign. */
  private shifted(element: Element): void {
    const text = textsOf(this.out.capture(() => this.children(element))).join(' ');
    if (/^[-−+]?\d/.test(text)) this.out.write(element.name === 'sub' ? '_' : '^');
    this.out.write(text);
    const last = element.children.at(-1);
    if (last instanceof Text && /\s/.test(last.data.slice(-1))) this.out.write(' ');
  }

  /** A price list shown in a frame counts as a link to it. */
  private embedded(element: Element): void {
    const { links = 'none', base = null } = this.layout;
    const target =
      links === 'none' ? null : linkTarget(element.attribs.src ?? element.attribs.data ?? '', 'documents', base);
    if (element.name === 'object') this.children(element);
    if (target !== null) this.out.write(` <${target}> `);
    else if (element.name === 'iframe') this.frame(element);
  }

  /** Any other frame reads as the document that is written into it, or else as its address. */
  private frame(element: Element): void {
    const { appearance, isContent, links = 'none', base = null } = this.layout;
    if (!appearance || !showsContent(element) || isContent?.(element) === false) return;
    if ([element, ...ancestorsOf(element)].some((box) => box.name === 'noscript' || isMarkedHidden(box))) return;
    const { srcdoc, src = '', 'data-src': lazySrc = src } = element.attribs;
    if (srcdoc !== undefined && this.frameDepth < MAX_FRAME_DEPTH) {
      const document = parseHtml(srcdoc);
      const layout = { links, base, appearance: new Appearance(document) };
      new TextRenderer(layout, this.out, this.frameDepth + 1).children(document);
    } else if (links !== 'none' && lazySrc !== '') {
      const address = linkTarget(lazySrc, 'all', base);
      if (address !== null) this.out.write(` <${address}> `);
    }
  }

  private target(href: string): void {
    const target = linkTarget(href, this.layout.links ?? 'none', this.layout.base ?? null);
    if (target !== null) this.out.write(` <${target}>`);
  }
}

function isCell(node: AnyNode): node is Element {
  return node instanceof Element && (node.name === 'td' || node.name === 'th');
}

function isFootnoteMark({ text }: PageLine): boolean {
  return /^(?:\^\d[\d,) ]*|[*†‡¹²³⁴⁵⁶⁷⁸⁹]+)$/.test(text);
}

function textsOf(lines: PageLine[]): string[] {
  return lines.map(({ text }) => text);
}

/** Two links in a row stand apart, whether or not a minifier has left a space between them. */
function followsOtherLink({ name, attribs, prev }: Element): boolean {
  return name === 'a' && prev instanceof Element && prev.name === 'a' && prev.attribs.href !== attribs.href;
}
