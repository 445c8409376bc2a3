import { type Element, Text } from 'domhandler';
import { textOf } from '../html/lines.js';
import { ancestorsOf, childElements, findElement, namesOf, walk, words } from '../html/tree.js';
import { isTitle } from './elements.js';
import { furnitureNamed, isMain, isSiteFrame, landmarkOf } from './furniture.js';
import { lettersIn, type Sizes } from './sizes.js';
import { namesLegalText } from './wording.js';

/** From this many letters of prose on, the page is a document, and what surrounds it is plainly something else. */
export const DOCUMENT_LETTERS = 2000;
/** The share of an element's prose that one child must hold for the core to lie within that child. */
const DOMINANT = 2 / 3;
/** A `<main>` with less of the page's prose than this is a placeholder, or wraps the wrong thing. */
const LEAST_MAIN_SHARE = 0.1;

export const runningText = words('blockquote dd dl dt h2 h3 h4 h5 h6 li ol p pre table tr ul');

/** Where a page's text lies. */
export class Outline {
  /** The smallest element around the running text. */
  readonly core: Element;
  /** The elements from the core up to the body. */
  readonly corePath: ReadonlySet<Element>;
  /** The core with its title and whatever goes with it: `<main>`, or what would be. Null if that is the whole page. */
  readonly main: Element | null;
  /** The page's own heading, outside the site's frame. */
  readonly title: Element | null;
  readonly isDocument: boolean;
  /** A document that its title calls terms or a policy. What the site offers around it is not its subject. */
  readonly isLegalText: boolean;

  constructor(
    private readonly body: Element,
    private readonly sizes: Sizes,
  ) {
    const least = sizes.of(body).prose * LEAST_MAIN_SHARE;
    const declared = findElement(body, (element) => isMain(element) && sizes.of(element).prose > least);
    this.core = this.coreOf(declared ?? body);
    this.corePath = new Set([this.core, ...ancestorsOf(this.core)]);
    this.title = this.findTitle();
    this.main = declared ?? this.impliedMain();
    this.isDocument = sizes.of(this.core).prose >= DOCUMENT_LETTERS;
    const titles = [this.title, body.parent && findElement(body.parent, ({ name }) => name === 'title')];
    this.isLegalText = this.isDocument && titles.some((title) => title && namesLegalText(textOf(title)));
  }

  private coreOf(parent: Element): Element {
    const { sizes } = this;
    const children = childElements(parent).filter((child) => sizes.total(child) > 0 && !this.isLandmark(child));
    const loose = parent.children.reduce((sum, child) => sum + (child instanceof Text ? lettersIn(child.data) : 0), 0);
    const prose = children.reduce((sum, child) => sum + sizes.of(child).prose, loose);
    const largest = children.find((child) => sizes.of(child).prose > prose * DOMINANT);
    if (!largest || runningText.has(largest.name)) return parent;
    // One long section among others is not the whole text.
    const continues = (sibling: Element): boolean =>
      sibling !== largest &&
      sizes.density(sibling) < 0.5 &&
      (runningText.has(sibling.name) || (sibling.name === 'section' && largest.name === 'section'));
    return (loose > 0 || children.some(continues)) && !this.isPage(parent) ? parent : this.coreOf(largest);
  }

  /** A landmark that holds most of a document is none: its end tag is missing, or the site keeps its terms there. */
  private isLandmark(element: Element): boolean {
    const { prose } = this.sizes.of(element);
    return (
      landmarkOf(element) !== null && (prose < DOCUMENT_LETTERS || prose < this.sizes.of(this.body).prose * DOMINANT)
    );
  }

  /** Whether an element is the page as a whole, or has parts of the site's frame as its children. */
  private isPage(element: Element): boolean {
    if (element === this.body) return true;
    if (element.name === 'article' || isMain(element)) return false;
    const parts = childElements(element).filter((part) => this.sizes.density(part) > 0.5);
    const kinds = new Set(parts.map((part) => landmarkOf(part) ?? furnitureNamed(namesOf(part))));
    return kinds.has('site footer') && [...kinds].filter(isSiteFrame).length > 1;
  }

  private findTitle(): Element | null {
    let title: Element | null = null;
    walk(this.body, (element) => {
      if (title !== null || this.sizes.total(element) === 0) return false;
      if (isTitle(element)) title = element;
      return !this.isLandmark(element) || (element.name === 'header' && this.sizes.density(element) < 0.3);
    });
    return title;
  }

  /** The smallest element around core and title. Failing that, the core with the prose that stands next to it. */
  private impliedMain(): Element | null {
    const { sizes } = this;
    const isPart = (element: Element): boolean =>
      element.name === 'article' || (sizes.total(element) < sizes.total(this.body) && !this.isPage(element));
    const candidates = [...this.corePath].slice(0, -2).filter(isPart);
    const aroundTitle = new Set(this.title ? ancestorsOf(this.title) : []);
    const hasMenu = (element: Element): boolean =>
      childElements(element).some(
        (part) => !this.corePath.has(part) && sizes.density(part) > 0.5 && part !== this.title,
      );
    const limit = candidates.findIndex((element) => element !== this.core && hasMenu(element));
    return (
      candidates.find((element) => aroundTitle.has(element)) ??
      candidates.at(limit < 0 ? -1 : Math.max(limit - 1, 0)) ??
      null
    );
  }
}
