import { type AnyNode, Element } from 'domhandler';
import { linesOf, textOf } from '../html/lines.js';
import { holds, namesOf, rawText, walk, words } from '../html/tree.js';
import { asksForConsent } from './consent.js';
import { countLinks, isButton, isFootnotes, isTextInput, isTitle, isVersionPicker } from './elements.js';
import { type Furniture, furnitureNamed, isHidden, isMain, isSiteFrame, landmarkOf } from './furniture.js';
import { type Outline, runningText } from './outline.js';
import {
  belongsToCard,
  isDataRow,
  isLocalePicker,
  isPager,
  isPriceList,
  isSection,
  isSpamTrap,
  isStatement,
  isTeasers,
} from './sections.js';
import type { Sizes } from './sizes.js';
import { hasAmount, hasDate, hasPrice, isBareCopyright, isCopyright, isSentence, statesTerms } from './wording.js';

/** From this share of clickable text on, an element is a list of links. */
export const LINK_LIST_DENSITY = 0.7;
/** Sizes in letters of prose: a few words, two sentences, a long paragraph, a screenful. */
const [LABEL, WIDGET, PANEL, SCREEN] = [50, 160, 600, 1500];
const LEAST_MENU_LINKS = 5;
/** A product's price stands within this many lines of its name. */
const LINES_TO_PRICE = 10;
/** The entries of a menu have fewer letters than this, on average. */
const MENU_LABEL = 22;

const containers = words('aside div footer form header nav section ul');
const statements = words('dd li td');

/**
 * Says what kind of furniture an element is, or null if it may be content, with one method for each place on a page.
 * Beside a long document a small box is plainly something else, while on a short page it may be the offer.
 */
export class Classifier {
  private hasOwnPrice: boolean | undefined;

  constructor(
    private readonly sizes: Sizes,
    private readonly outline: Outline,
  ) {}

  /** Within the running text, only landmarks and plain widgets go. */
  inText(element: Element): Furniture | null {
    if (element.name === 'noscript') return this.isScriptHint(element) ? 'labels' : null;
    if (isSpamTrap(element, this.sizes)) return 'form';
    if (isLocalePicker(element, this.sizes)) return 'menu';
    if (this.isClosingCopyright(element)) return 'site footer';
    if (!containers.has(element.name) && element.attribs.role === undefined) return null;
    const landmark = landmarkOf(element);
    const density = this.sizes.density(element);
    if (landmark === 'menu') return density > 0.5 && !isPriceList(element) ? landmark : null;
    if (landmark === 'site footer') return density > 0.5 || isCopyright(textOf(element)) ? landmark : null;
    if (density > 0 && this.teasesOtherPages(element)) return 'related links';
    if (this.sizes.of(element).prose > WIDGET || isFootnotes(element)) return null;
    if (this.outline.isDocument && this.mayBePicker(element) && isVersionPicker(element)) return 'list of versions';
    if (density === 0) return null;
    if (isPager(element, this.sizes)) return 'menu';
    if (element.name === 'aside' && density > LINK_LIST_DENSITY) return 'links';
    // An id is no evidence here: `#sharing` and `#feedback` are sections of many terms.
    const named = this.namedByClass(element);
    if (named === 'feedback and sharing') return isSection(element, this.sizes) ? null : named;
    return named === 'related links' && density > LINK_LIST_DENSITY ? named : null;
  }

  /** Within running text that fills the whole page, so that the site's frame is among it. */
  inBareText(element: Element, isAtEdge: boolean): Furniture | null {
    const landmark = landmarkOf(element);
    if (landmark !== 'menu' && isSiteFrame(landmark) && belongsToCard(element, this.sizes)) return this.inText(element);
    if (landmark === 'site header') return this.isTitleBlock(element) ? null : landmark;
    if (landmark === 'menu' || landmark === 'site footer') return landmark;
    if (this.isCopyrightLine(element)) return 'site footer';
    if (!containers.has(element.name)) return this.inText(element);
    if (this.isUnnamedNotice(element)) return 'cookie notice';
    const named = furnitureNamed(namesOf(element));
    if (named === 'site footer' && isCopyright(textOf(element))) return named;
    if (this.sizes.density(element) <= LINK_LIST_DENSITY || isFootnotes(element)) return this.inText(element);
    const isMenu = isAtEdge && this.outline.isDocument && countLinks(element) >= LEAST_MENU_LINKS;
    return named ?? (element.name === 'aside' || (isMenu && element.name !== 'ul') ? 'links' : this.inText(element));
  }

  /** Beside the core but within the main part: a title, a sidebar, a closing note. */
  inMain(element: Element, followsCore: boolean): Furniture | null {
    const plain = this.inText(element);
    if (plain !== null || holds(element, isTitle)) return plain;
    if (this.continuesText(element)) return null;
    const { prose } = this.sizes.of(element);
    const named = landmarkOf(element) ?? this.namedByClass(element);
    if (named === 'menu' && landmarkOf(element) === null && isPriceList(element)) return null;
    if (this.sizes.density(element) > LINK_LIST_DENSITY) return named ?? (this.outline.isDocument ? 'links' : null);
    if (named === 'site footer' && isCopyright(textOf(element))) return named;
    if (!this.outline.isDocument || prose > 2 * WIDGET || named === 'site header') return null;
    if (named !== null) return named;
    if (holds(element, isTextInput)) return 'form';
    if (!followsCore) return null;
    if (prose <= WIDGET && holds(element, isButton)) return 'advertising';
    const isBare = !holds(element, ({ name }) => name === 'p');
    return prose <= LABEL && isBare && this.saysNothing(element) ? 'labels' : null;
  }

  outsideMain(element: Element): Furniture | null {
    if (element.name === 'noscript' && this.isScriptHint(element)) return 'labels';
    if (isLocalePicker(element, this.sizes)) return 'menu';
    const { prose } = this.sizes.of(element);
    const named = landmarkOf(element) ?? furnitureNamed(namesOf(element));
    if ((prose < SCREEN || named !== null) && asksForConsent(element)) return 'cookie notice';
    if (this.isTitleBlock(element)) return null;
    if (this.isCopyrightLine(element)) return 'site footer';
    if (isSiteFrame(named) && !this.isMisnamed(element, named)) return named;
    if (this.teasesOtherPages(element)) return 'related links';
    if (named !== 'pop-up' && this.continuesText(element)) return null;
    if (this.sizes.density(element) > LINK_LIST_DENSITY) return named ?? (this.mayBeListing(element) ? null : 'links');
    if (runningText.has(element.name)) return null;
    if (!this.outline.isDocument) return this.isAllHidden(element) && this.saysNothing(element) ? 'labels' : null;
    if (prose < SCREEN && holds(element, isTextInput)) return 'form';
    if (named !== null && prose < PANEL) return named;
    if (prose <= WIDGET && holds(element, isButton)) return 'advertising';
    return this.saysNothing(element) ? 'labels' : null;
  }

  private namedByClass(element: Element): Furniture | null {
    const named = furnitureNamed(element.attribs.class ?? '');
    if (named === 'related links' && this.listsGoods(element)) return null;
    return named === 'feedback and sharing' && isStatement(element, this.sizes) ? null : named;
  }

  /**
   * "Trending" and "recommended" head the goods on a page that is mostly links, or that gives their prices. Where the
   * page's title has a price of its own, they are other goods than its subject.
   */
  private listsGoods(element: Element): boolean {
    const { isLegalText, main, core } = this.outline;
    if (isLegalText) return false;
    if (this.sizes.density(main ?? core) > LINK_LIST_DENSITY) return true;
    return hasPrice(textOf(element)) && !(this.hasOwnPrice ??= this.isTitlePriced());
  }

  private isTitlePriced(): boolean {
    const { title } = this.outline;
    if (title === null) return false;
    const root = this.outline.main ?? this.outline.core;
    const removed = new Set<Element>();
    walk(root, (part) => {
      if (furnitureNamed(part.attribs.class ?? '') === 'related links') removed.add(part);
      return !removed.has(part);
    });
    const lines = linesOf([root], { removed });
    const at = lines.indexOf(textOf(title));
    return at >= 0 && lines.slice(at, at + LINES_TO_PRICE).some(hasAmount);
  }

  private isAllHidden(element: Element): boolean {
    const isSilent = (part: AnyNode): boolean =>
      part instanceof Element ? this.sizes.total(part) === 0 || this.isAllHidden(part) : rawText(part).trim() === '';
    return isHidden(element) || element.children.every(isSilent);
  }

  /** Where the page says less than its list of news does, the list is what it is for. */
  private teasesOtherPages(element: Element): boolean {
    const { sizes, outline } = this;
    if (!isTeasers(element, sizes) || holds(element, isTitle)) return false;
    return sizes.of(outline.main ?? outline.core).prose - sizes.of(element).prose > sizes.total(element);
  }

  /** A last section, a table or the footnotes, set beside the rest of the text and not within it. */
  private continuesText(element: Element): boolean {
    if (element.name === 'p' && this.sizes.of(element).prose > 0) return !isCopyright(textOf(element));
    if (holds(element, ({ attribs }) => attribs.role === 'tabpanel') && this.sizes.density(element) < 0.5) return true;
    return isFootnotes(element) || isSection(element, this.sizes) || this.holdsData(element);
  }

  private holdsData(element: Element): boolean {
    const isRow = (part: Element): boolean => isDataRow(part, this.sizes);
    return landmarkOf(element) === null && holds(element, isRow);
  }

  /** A `section-header` with paragraph after paragraph in it is no header of the site. */
  private isMisnamed(element: Element, named: Furniture | null): boolean {
    const isText = this.sizes.of(element).prose > PANEL && this.sizes.density(element) < 0.1;
    return isText && named !== 'site footer' && landmarkOf(element) === null;
  }

  /** The page's own heading with its subtitle and date, rather than a logo among menus. */
  private isTitleBlock(element: Element): boolean {
    return this.sizes.density(element) < 0.3 && holds(element, isTitle);
  }

  /** With little else on the page, links with prices or long titles are what it is for. Menus have short ones. */
  private mayBeListing(links: Element): boolean {
    const { isDocument, main } = this.outline;
    if (isDocument || (main !== null && isMain(main)) || links.name === 'aside') return false;
    const count = countLinks(links);
    return (count > 1 && this.sizes.total(links) / count > MENU_LABEL) || hasPrice(textOf(links));
  }

  private isUnnamedNotice(element: Element): boolean {
    const { prose, controls } = this.sizes.of(element);
    const isSmall = controls > 0 && prose < PANEL && element.name !== 'section';
    return isSmall && asksForConsent(element) && !holds(element, isTitle) && !linesOf([element]).some(statesTerms);
  }

  /** Its year would raise an alert each January. */
  private isCopyrightLine(element: Element): boolean {
    return this.isLast(element) && this.sizes.total(element) <= 2 * LABEL && isCopyright(textOf(element));
  }

  /** Within the text it takes more: the very last line, with nothing else in it. */
  private isClosingCopyright(element: Element): boolean {
    if ((element.name !== 'p' && element.name !== 'div') || this.sizes.total(element) > 2 * LABEL) return false;
    let box = element;
    while (box !== this.outline.main) {
      if (!this.isLast(box) || !(box.parent instanceof Element)) return false;
      box = box.parent;
    }
    return isBareCopyright(linesOf([element]).join('\n'));
  }

  private isLast({ next }: Element): boolean {
    while (next && this.sizes.total(next) === 0) next = next.next;
    return next === null;
  }

  private saysNothing(element: Element): boolean {
    return (
      !holds(element, (part) => statements.has(part.name) && this.sizes.of(part).prose > 0) &&
      !linesOf([element]).some((line) => isSentence(line) || statesTerms(line) || hasDate(line))
    );
  }

  private mayBePicker(element: Element): boolean {
    return this.sizes.total(element) <= WIDGET && element.children.length > 1;
  }

  private isScriptHint(noscript: Element): boolean {
    return this.sizes.total(noscript) < PANEL && /javascript/i.test(textOf(noscript));
  }
}
