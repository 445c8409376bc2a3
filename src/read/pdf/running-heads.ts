import { distinct } from '../../core/lists.js';
import { normaliseLine } from '../text/normalise.js';
import { statesPrice } from '../text/tables.js';
import { type PrintedLine, textOf } from './lines.js';

/** The share of a page's height, at its top and at its foot, in which running heads stand. */
const MARGIN = 0.13;
const MOST_LINES = 6;
/** Odd and even pages may have heads of their own, and a cover none. */
const SHARE_OF_PAGES = 0.4;
/** In heights of the text, the distance at which a line stands apart from the next. */
const APART = 1.7;
/** Pages before the one that is numbered 1. */
const MOST_COVER_PAGES = 3;

const OF_TOTAL = String.raw`(?: ?(?:/|of|von|sur|de|di|van|af|av|z|из) ?(\d{1,4}))?`;
const PAGE_WORD = String.raw`(?<!\p{L})(?:page|seite|p[aá]gina|pag\.?|pg\.?|blz\.?|bladzijde|strona|strana|sida|side|sivu|стр\.?|第) ?:? ?`;
const NAMED_NUMBER = new RegExp(String.raw`${PAGE_WORD}(\d{1,4})${OF_TOTAL}(?: ?[页頁])?(?![.,:/]?\d)`, 'giu');
/** Set off from the rest of its line: “Zone 2” at the top of page 2 is a heading. */
const BARE_NUMBER = new RegExp(
  String.raw`(?<=^|[|·•–—-] )[-–—[( ]*(\d{1,4})${OF_TOTAL}[-–—\]) ]*(?=$| [|·•–—-])`,
  'giu',
);

export interface Page {
  lines: PrintedLine[];
  /** How far down the page a line stands, as it is shown: from 0 to 1. */
  depthOf: (line: PrintedLine) => number;
  height: number;
}

export interface Sections {
  heads: string[];
  /** What is left of each page. */
  bodies: PrintedLine[][];
  feet: string[];
}

interface Candidate {
  line: PrintedLine;
  page: number;
  /** The ways to read it: as it is, and without each number that may be the page's. */
  forms: { rest: string; key: string; isCertain: boolean }[];
}

/**
 * Takes page numbers out, and the lines that page after page repeats in its margins. Those are kept once, since
 * “Prices include VAT” is often printed nowhere else.
 */
export function splitRunningHeads(pages: Page[]): Sections {
  const running = new Set<PrintedLine>();
  const [heads = [], feet = []] = [true, false].map((isTop) => {
    const margins = pages.map((page, at) => candidatesOf(page, at + 1, pages.length, isTop));
    const pagesByKey = new Map<string, Set<number>>();
    for (const { forms, page } of margins.flat()) {
      for (const { key } of forms) pagesByKey.set(key, (pagesByKey.get(key) ?? new Set<number>()).add(page));
    }
    // A price that only some pages have in their margin is those pages' own.
    const isRepeated = ({ key, rest }: Candidate['forms'][number]): boolean => {
      const having = pagesByKey.get(key) ?? new Set();
      const isOnAllButCover = having.size + Number(!having.has(1)) === pages.length;
      return having.size >= Math.max(2, SHARE_OF_PAGES * pages.length) && (isOnAllButCover || !statesPrice(rest));
    };
    const kept = margins.flatMap((margin) => {
      const texts: string[] = [];
      for (const { line, forms } of margin) {
        const form = forms.find((one) => one.isCertain || isRepeated(one));
        if (!form) continue;
        running.add(line);
        texts.push(form.rest);
      }
      return isTop ? texts : texts.reverse();
    });
    return distinct(kept).filter((text) => text !== '');
  });
  return { heads, feet, bodies: pages.map(({ lines }) => lines.filter((line) => !running.has(line))) };
}

function candidatesOf({ lines, depthOf, height }: Page, page: number, pages: number, isTop: boolean): Candidate[] {
  const fromEdge = lines
    .map((line) => ({ line, distance: isTop ? depthOf(line) : 1 - depthOf(line) }))
    .sort((a, b) => a.distance - b.distance);
  const inMargin = fromEdge.slice(0, MOST_LINES).filter(({ distance }) => distance < MARGIN);
  // The body may begin inside the margin, but a running head stands clear of it.
  const lastApart = inMargin.findLastIndex(({ line, distance }, at) => {
    const next = fromEdge[at + 1]?.distance;
    return next === undefined ? false : (next - distance) * height > APART * (line[0]?.height ?? 0);
  });
  return inMargin.map(({ line }, at) => ({ line, page, forms: formsOf(textOf(line), page, pages, at <= lastApart) }));
}

function formsOf(text: string, page: number, pages: number, isApart: boolean): Candidate['forms'] {
  const numbered = (pattern: RegExp): Candidate['forms'] =>
    [...text.matchAll(pattern)].flatMap(({ 0: written, 1: number, 2: total, index }) => {
      const rest = normaliseLine(
        (text.slice(0, index) + text.slice(index + written.length)).replace(
          /^[\s|·•–—,-]+|[\s|·•–—,-]+$|\|\s*(?=\|)/g,
          '',
        ),
      );
      const offset = Number(number) - page;
      const isNamed = pattern === NAMED_NUMBER;
      const isCertain =
        offset === 0 && (Number(total) === pages || (isApart && rest === '') || (isNamed && (isApart || rest === '')));
      const mayCount = isApart && (isNamed || pages > MOST_COVER_PAGES || (offset <= 0 && offset >= -MOST_COVER_PAGES));
      return isCertain || mayCount ? { rest, key: `${offset} ${rest}`, isCertain } : [];
    });
  const whole = isApart ? [{ rest: text, key: `= ${text}`, isCertain: false }] : [];
  return [...numbered(NAMED_NUMBER), ...numbered(BARE_NUMBER), ...whole];
}
