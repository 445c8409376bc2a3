import { Element } from 'domhandler';
import { linesOf, textOf } from '../html/lines.js';
import { childElements, findElement, headings, holds, neighbourOf, rawText, walk } from '../html/tree.js';
import { countLinks, isTextInput } from './elements.js';
import { landmarkOf } from './furniture.js';
import type { Sizes } from './sizes.js';
import { asksForFeedback, hasPrice, isSentence, namesOtherPages, namesPart } from './wording.js';

const pagerLabel = /^\s*(?:previous|next|précédent|suivant|zurück|weiter|anterior|siguiente)\s*$/i;
const pickerName =
  /(?<![a-z])(?:lang(?:uage)?|locale|country|currency)[-_]*(?:select|switch|pick|choos|drop-?down|menu)/i;
const MAX_PICKER_LETTERS = 300;
const MAX_HEADING_LETTERS = 80;
const MAX_WIDGET_LETTERS = 160;
/** How many wrappers may lie around the heading of a box. */
const MAX_HEADING_DEPTH = 3;
/** The most prose that goes with each link of a teaser. */
const TEASER_LETTERS = 200;

/** The heading with which a box begins, or the empty string. */
function headingOf(box: Element, sizes: Sizes): string {
  let first: Element | undefined = box;
  for (let depth = 0; first && depth <= MAX_HEADING_DEPTH; depth++) {
    first = first.children.find((child): child is Element => sizes.total(child) > 0);
    if (!first || !headings.has(first.name)) continue;
    return sizes.total(first) <= MAX_HEADING_LETTERS && sizes.total(first) < sizes.total(box) ? textOf(first) : '';
  }
  return '';
}

/** A heading with sentences under it, an annex or a plan with its price: text, whatever its class is called. */
export function isSection(box: Element, sizes: Sizes): boolean {
  if (landmarkOf(box) !== null) return false;
  const heading = headingOf(box, sizes);
  if (heading === '' || heading.endsWith('?') || namesOtherPages(heading)) return false;
  if (namesPart(heading)) return true;
  if (sizes.density(box) > 0.5 || holds(box, (part) => part.name === 'form' || isLinkedHeading(part, sizes)))
    return false;
  const removed = new Set<Element>();
  walk(box, (part) => {
    if (headings.has(part.name)) removed.add(part);
    return true;
  });
  return linesOf([box], { removed }).some(isSentence) || hasPrice(textOf(box));
}

/** Links to other pages under a heading such as "Related articles", with a few words on each. */
export function isTeasers(box: Element, sizes: Sizes): boolean {
  if (!namesOtherPages(headingOf(box, sizes))) return false;
  const isTeaser = (part: Element): boolean => part.name !== 'p' && sizes.of(part).controls > 0;
  const [, ...parts] = childElements(box).filter((part) => sizes.total(part) > 0);
  return parts.length > 0 && parts.every(isTeaser) && sizes.of(box).prose < countLinks(box) * TEASER_LETTERS;
}

/** Words of its own in a box named like a widget: `share-classes`, `energy-rating`. Loose figures may be a tally. */
export function isStatement(box: Element, sizes: Sizes): boolean {
  if (sizes.density(box) > 0.5 || /comments|feedback|helpful/i.test(box.attribs.class ?? '')) return false;
  const lines = linesOf([box]);
  return !lines.some(asksForFeedback) && lines.every((line) => isSentence(line) || !/\d/.test(line));
}

/** Links that mostly have a price, as on a restaurant's `menu`. */
export function isPriceList(box: Element): boolean {
  let priced = 0;
  walk(box, (part) => {
    if (part.name === 'a' && hasPrice(textOf(part))) priced++;
    return part.name !== 'a';
  });
  return priced > countLinks(box) / 2;
}

/** The `<header>` or `<footer>` of one of several like boxes. A site has only one of each. */
export function belongsToCard(part: Element, sizes: Sizes): boolean {
  const { parent: card } = part;
  if (!(card instanceof Element) || part.attribs.role !== undefined) return false;
  const kindOf = ({ name, attribs }: Element): string => `${name}.${attribs.class?.trim().split(/\s/)[0] ?? ''}`;
  const isCard = (box: Element | null): boolean =>
    box !== null &&
    kindOf(box) === kindOf(card) &&
    childElements(box).some((own) => own.name === part.name && sizes.of(own).prose < sizes.of(box).prose);
  return (
    isCard(card) &&
    (isCard(neighbourOf(card, 'prev')) || isCard(neighbourOf(card, 'next'))) &&
    !holds(part, (inner) => landmarkOf(inner) === 'menu')
  );
}

/** A row with a link in one cell and words in another, as in a list of subprocessors. A menu has only links. */
export function isDataRow(element: Element, sizes: Sizes): boolean {
  if (element.name !== 'tr') return false;
  const cells = childElements(element).filter((cell) => sizes.total(cell) > 0);
  return cells.length > 1 && cells.some((cell) => sizes.of(cell).prose > 1 && sizes.of(cell).controls === 0);
}

/** The links to the previous and the next page of a manual. */
export function isPager(box: Element, sizes: Sizes): boolean {
  if (sizes.of(box).prose > 0 || sizes.total(box) > MAX_WIDGET_LETTERS) return false;
  const isWay = (part: Element): boolean => part.children.length === 1 && pagerLabel.test(rawText(part));
  const links = childElements(box).filter((part) => sizes.total(part) > 0);
  return links.every((link) => link.name === 'a' && findElement(link, isWay) !== null) && links.length > 0;
}

/** The choice of a language, country or currency. A list of the languages that a plan includes is not named so. */
export function isLocalePicker(element: Element, sizes: Sizes): boolean {
  return sizes.of(element).prose <= MAX_PICKER_LETTERS && pickerName.test(element.attribs.class ?? '');
}

/** A form's field for bots, whose label or sum is drawn anew on each load. */
export function isSpamTrap(element: Element, sizes: Sizes): boolean {
  if (sizes.total(element) > MAX_WIDGET_LETTERS) return false;
  return /honeypot|captcha|validation_container/i.test(element.attribs.class ?? '') && holds(element, isTextInput);
}

/** Text that is clicked but leads to no other page: the question of a folded answer, the label of a tick box. */
export function staysOnPage(element: Element): boolean {
  return !holds(element, leadsAway);
}

function leadsAway({ name, attribs }: Element): boolean {
  return name === 'a' && !/^(?:mailto:|tel:|\/cdn-cgi\/l\/email)/.test(attribs.href ?? 'mailto:');
}

function isLinkedHeading(element: Element, sizes: Sizes): boolean {
  return headings.has(element.name) && sizes.density(element) > 0.5 && !staysOnPage(element);
}
