import { type AnyNode, Element, Text } from 'domhandler';
import { linesOf, textOf } from '../html/lines.js';
import { ancestorsOf, childElements, headings, holds, namesOf } from '../html/tree.js';
import { normaliseLine } from '../text/normalise.js';
import { LINK_LIST_DENSITY } from './classifier.js';
import { isDocumentLink, isParagraph, isTitle } from './elements.js';
import { type Furniture, isSiteFrame, landmarkOf } from './furniture.js';
import type { Outline } from './outline.js';
import { isSpamTrap, isTeasers, staysOnPage } from './sections.js';
import type { Sizes } from './sizes.js';
import { hasDate, hasPrice, isSentence, makesOffer, namesTerms, restricts, statesTerms } from './wording.js';

/** No menu or slogan runs to a paragraph of this many characters. */
const LONG_PARAGRAPH = 300;
const HEADING_LETTERS = 60;
const BAR_LETTERS = 500;

const barName =
  /announce|(?:promo\w*|info|offer|message|notification|usp|benefits?)[-_]*(?:bar|strip)|promo[-_]*message|ticker|marquee/i;
const submenuName = /mega|drop-?down|sub-?(?:menu|nav)|fly-?out|drawer|mobile-?(?:menu|nav)/i;

/** The parts of a piece of furniture that can go: all of it, or all but the paragraphs that may be terms. */
export function removableParts(
  furniture: Element,
  kind: Furniture,
  sizes: Sizes,
  { isDocument, isLegalText, main, title }: Outline,
): [AnyNode, Furniture][] {
  if (kind === 'cookie notice' || kind === 'list of versions' || isSpamTrap(furniture, sizes))
    return [[furniture, kind]];
  const gone: [AnyNode, Furniture][] = [];
  const isInMain = main !== null && ancestorsOf(furniture).includes(main);
  const onlyTeases = kind === 'related links' && isTeasers(furniture, sizes);

  const isKept = (paragraph: Element, within: Furniture): boolean => {
    if (within !== 'menu' && holds(paragraph, (part) => (title ? part === title : isTitle(part)))) return true;
    const isAroundPage = within === 'menu' || (isSiteFrame(within) && !isInMain);
    if (!isAroundPage && holds(paragraph, isDocumentLink)) return true;
    const text = textOf(paragraph);
    if (onlyTeases) return false;
    if (!isLegalText && isOffer(paragraph, text, within)) return true;
    if (sizes.density(paragraph) <= LINK_LIST_DENSITY)
      return mayBeTerms(text, within, isDocument, isInMain && !headings.has(paragraph.name));
    if (within !== 'links') return isInMain && within === 'site footer' && hasPrice(text);
    return hasPrice(text) || (isInMain && staysOnPage(paragraph) && (isSentence(text) || /[?@]/.test(text)));
  };

  /** In the site's frame, a link with a price is an offer, unless it is an entry of a menu. */
  const isOffer = (paragraph: Element, text: string, within: Furniture): boolean => {
    if (within === 'feedback and sharing' || within === 'related links') return false;
    if (isInMain) return hasPrice(text);
    return makesOffer(text) && !isMenuEntry(paragraph, furniture, within, sizes);
  };

  /** A strip of announcements, one of which is an offer. Above terms, its links are only the site's advertising. */
  const isOfferBar = (element: Element): boolean =>
    sizes.total(element) <= BAR_LETTERS &&
    barName.test(`${element.name} ${namesOf(element)}`) &&
    (!isLegalText || sizes.density(element) <= LINK_LIST_DENSITY) &&
    linesOf([element]).some(makesOffer);

  /** Gives whether anything in the node is kept. */
  const visit = (node: AnyNode, within: Furniture, isInBar: boolean): boolean => {
    const start = gone.length;
    let kept = false;
    if (node instanceof Text) {
      const isProse = node.parent !== null && sizes.of(node.parent).prose > 0;
      kept = isProse && mayBeTerms(normaliseLine(node.data), within, isDocument, isInMain);
    } else if (node instanceof Element && sizes.total(node) > 0) {
      const inner = landmarkOf(node) === 'menu' ? 'menu' : within;
      const inBar = isInBar || isOfferBar(node);
      if (isParagraph(node)) kept = (inBar && isAnnouncement(textOf(node))) || isKept(node, inner);
      else if (inner !== 'menu' && isHeadedAsTerms(node, sizes)) kept = true;
      else if (inner === 'links' && isInMain && isPriceCard(node)) kept = true;
      else for (const child of node.children) kept = visit(child, inner, inBar) || kept;
    }
    if (!kept) gone.splice(start, Infinity, [node, within]);
    return kept;
  };

  visit(furniture, kind, false);
  return gone;
}

/** Not the "Next" or "Stores" beside it. */
function isAnnouncement(text: string): boolean {
  return makesOffer(text) || text.split(' ').length >= 3;
}

function isMenuEntry(paragraph: Element, furniture: Element, within: Furniture, sizes: Sizes): boolean {
  if (within !== 'menu' && sizes.density(paragraph) <= LINK_LIST_DENSITY) return false;
  if (holds(paragraph, (part) => /promo/i.test(namesOf(part)))) return false;
  const around = [paragraph, ...ancestorsOf(paragraph)];
  return around
    .slice(0, around.indexOf(furniture) + 1)
    .some((box) => box.name === 'li' || submenuName.test(namesOf(box)));
}

/** One link around a plan's name, its price and what that buys. */
function isPriceCard(element: Element): boolean {
  return element.name === 'a' && hasPrice(textOf(element));
}

/** As the pop-up behind "Terms apply" is. A column of links under the same heading is not. */
function isHeadedAsTerms(element: Element, sizes: Sizes): boolean {
  const heading = childElements(element).find((child) => sizes.of(child).prose > 0);
  if (!heading || sizes.density(element) > 0.3 || sizes.total(heading) > HEADING_LETTERS) return false;
  if (sizes.of(element).prose === sizes.of(heading).prose) return false;
  return holds(heading, ({ name }) => headings.has(name)) && namesTerms(textOf(heading));
}

function mayBeTerms(text: string, within: Furniture, isDocument: boolean, isInMain: boolean): boolean {
  if (text === '') return false;
  if (within === 'menu') return text.length > LONG_PARAGRAPH;
  if (statesTerms(text)) return true;
  if (within === 'labels' || within === 'feedback and sharing') return false;
  if (within === 'advertising' && (hasDate(text) || restricts(text))) return true;
  const isNearText = isInMain && within !== 'related links' && within !== 'form';
  return isSentence(text) && (!isDocument || isNearText || text.length > LONG_PARAGRAPH);
}
