import type { AnyNode, Element } from 'domhandler';
import { ancestorsOf, childElements, headings, holds, namesOf, walk } from '../html/tree.js';
import { Classifier, LINK_LIST_DENSITY } from './classifier.js';
import { asksForConsent, isConsentManager, mayBeConsentNotice } from './consent.js';
import { isTitle } from './elements.js';
import { type Furniture, furnitureNamed, isMain, isSiteFrame, landmarkOf } from './furniture.js';
import { DOCUMENT_LETTERS, Outline } from './outline.js';
import { removableParts } from './removable.js';
import { Sizes } from './sizes.js';
import { findVolatileText } from './volatile-text.js';

/**
 * The page less its furniture. Nothing is ever picked out as content: a part goes only on evidence that it is
 * something else, and the further it lies from the core of the text, the less evidence it takes.
 */
export class ContentArea {
  readonly leftOut = new Map<AnyNode, Furniture>();
  readonly sizes: Sizes;
  readonly outline: Outline;
  private readonly classifier: Classifier;

  constructor(private readonly body: Element) {
    this.sizes = new Sizes(body);
    this.dropConsentNotices(body);
    for (const element of findVolatileText(body, this.sizes)) this.discard(element, 'ages and counts');
    this.outline = new Outline(body, this.sizes);
    this.classifier = new Classifier(this.sizes, this.outline);
    this.followCorePath(body, false);
  }

  /** How much is kept outside links and buttons, in letters. */
  get prose(): number {
    let { prose } = this.sizes.of(this.body);
    for (const node of this.leftOut.keys()) prose -= this.sizes.of(node).prose;
    return prose;
  }

  /** Whether a picture, an input or a frame belongs to the content. Having no letters, it was never classified. */
  includesMedia(element: Element): boolean {
    const { main, corePath, isDocument } = this.outline;
    const around = ancestorsOf(element);
    const branch = around.slice(
      0,
      around.findIndex((box) => corePath.has(box)),
    );
    if (branch.some((box) => isSiteFrame(landmarkOf(box)) || landmarkOf(box) === 'form')) return false;
    if (main === null ? around.includes(this.outline.core) : around.includes(main)) return true;
    const isBesideText = element.name === 'input' || (element.name === 'iframe' && isDocument);
    return !isBesideText && branch.every((box) => furnitureNamed(namesOf(box)) === null);
  }

  /** These go first, since a long one would pass for the page's text. */
  private dropConsentNotices(body: Element): void {
    const isAside = (element: Element): boolean => {
      const { prose } = this.sizes.of(element);
      const isThePage = prose > this.sizes.of(body).prose / 2 && holds(element, isTitle);
      return landmarkOf(element) === 'pop-up' || (prose < DOCUMENT_LETTERS && !isThePage);
    };
    walk(body, (element) => {
      if (this.sizes.total(element) === 0 || element.name === 'p') return false;
      const isNotice =
        isConsentManager(element) || (mayBeConsentNotice(element) && isAside(element) && asksForConsent(element));
      if (!isNotice) return true;
      this.discard(element, 'cookie notice');
      return false;
    });
  }

  private discard(element: Element, kind: Furniture): void {
    this.leftOut.set(element, kind);
    this.sizes.discount(element);
  }

  private followCorePath(element: Element, belowMain: boolean): void {
    const { corePath, core, main } = this.outline;
    const inMain = belowMain || element === main;
    if (element === core) {
      this.prune(core, inMain);
      return;
    }
    let followsCore = false;
    const parts = this.partsOf(element);
    for (const [index, part] of parts.entries()) {
      const next = parts[index + 1];
      if (corePath.has(part)) {
        this.followCorePath(part, inMain);
        followsCore = true;
      } else if ((isMain(part) && !this.isLinkList(part)) || (next && corePath.has(next) && this.isHeading(part))) {
        this.pruneText(part);
      } else if (
        !this.drop(part, inMain ? this.classifier.inMain(part, followsCore) : this.classifier.outsideMain(part))
      ) {
        this.prune(part, inMain);
      }
    }
  }

  private prune(element: Element, inMain: boolean): void {
    if (inMain) this.pruneText(element);
    else this.pruneBareText(element);
  }

  private pruneText(parent: Element): void {
    if (parent.name === 'p' || parent.name === 'table') return;
    for (const part of this.partsOf(parent)) if (!this.drop(part, this.classifier.inText(part))) this.pruneText(part);
  }

  private pruneBareText(parent: Element): void {
    const parts = this.partsOf(parent);
    const isText = (part: Element): boolean => !this.isLinkList(part);
    const [first, last] = [parts.findIndex(isText), parts.findLastIndex(isText)];
    parts.forEach((part, index) => {
      const isAtEdge = parent === this.outline.core && (index < first || index > last);
      if (this.drop(part, this.classifier.inBareText(part, isAtEdge))) return;
      // A header or footer within these belongs to them, not to the site.
      if (isMain(part) || /^(?:article|aside|blockquote|p|section)$/.test(part.name)) this.pruneText(part);
      else this.pruneBareText(part);
    });
  }

  private isLinkList(element: Element): boolean {
    return this.sizes.density(element) > LINK_LIST_DENSITY;
  }

  private isHeading(element: Element): boolean {
    const total = this.sizes.total(element);
    return (
      landmarkOf(element) === null &&
      holds(element, (part) => headings.has(part.name) && this.sizes.total(part) === total)
    );
  }

  private drop(element: Element, kind: Furniture | null): boolean {
    if (kind === null) return false;
    for (const [node, as] of removableParts(element, kind, this.sizes, this.outline)) this.leftOut.set(node, as);
    return true;
  }

  private partsOf(parent: Element): Element[] {
    return childElements(parent).filter((child) => this.sizes.total(child) > 0);
  }
}
