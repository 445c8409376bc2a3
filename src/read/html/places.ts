import { type AnyNode, type Element, isTag } from 'domhandler';
import type { Place, PlacedLine } from '../../core/reading.js';
import { clip } from '../../core/words.js';
import { NOWHERE } from '../text/placed-lines.js';
import { MAX_PRICE_LINE, priceOf, unitsIn } from '../text/units.js';
import { headingAround, headingsOver, type Range, rangesOf } from './headings.js';
import type { PageLine } from './line-writer.js';
import { textOf } from './lines.js';
import { tableHeads } from './table-heads.js';
import { ancestorsOf, neighbourOf } from './tree.js';

const MAX_NAME_LENGTH = 60;
/** A longer box is more than a card. */
const MAX_CARD_LINES = 60;
const MAX_UNIT_WORDS = 4;
const ITEM: Place = { path: [], isItem: true };
const PLAIN: Place = { path: [], isPlain: true };

const price = /\p{Sc} ?\d|\d(?:[.,]-)? ?(?:\p{Sc}|%|[A-Z]{3}\b|kr\b|zł|Kč|元|円)|\b[A-Z]{3} ?\d|^\d+[.,]\d\d$/u;

const HAS_OWN_NAME = /^\P{N}*?(?:\p{L}{2}[^\p{L}\p{N}]+\p{L}{2}|\p{L}:)/u;

/** What is stuck onto a card, above its name. */
const badge =
  /^(?:(?:most |our )?(?:popular|recommended)|best[ -]?(?:value|seller|deal)|new|sale|beliebt\w*|empfohlen|neu|(?:le plus )?populaire|recommandé|(?:más )?popular|recomendado)!?$/i;

/** Where each line stands: under which heading, in which price card, and under which heads of a table. */
export function withPlaces(lines: PageLine[]): PlacedLine[] {
  const ranges = rangesOf(lines);
  const marked = lines.map(({ block }) => headingAround(block));
  // The page's own title is above everything, so it tells no line from another.
  const pageTitle = marked.find((title) => title?.name === 'h1');
  const titles = lines.map(({ text }, at) => (isPrice(text) ? undefined : marked[at]));
  const isTitle = titles.map((title) => title !== undefined && title !== pageTitle);
  const over = headingsOver(titles, ranges).map((at) => (at !== undefined && isTitle[at] ? at : undefined));
  const sections = lines.map(({ text }, at): Place | null => (isTitle[at] ? { path: [shortName(text)] } : null));
  const cards = new PriceCards(lines, ranges, isTitle, over);
  const headsOf = tableHeads();

  const placeOf = ({ text, block, cells }: PageLine, at: number): Place => {
    const above = sections[over[at] ?? -1] ?? NOWHERE;
    if (cells) {
      const { path, columns } = headsOf(cells);
      return { path: [...above.path, ...path.map(shortName)], ...(columns && { columns: columns.map(shortName) }) };
    }
    if (isPrice(text)) return { path: cards.pathOf(at, above.path).map(shortName) };
    if (titles[at]) return NOWHERE;
    if (block?.name === 'li' && above === NOWHERE) return ITEM;
    if (isPlainParagraph(block) && above === NOWHERE) return PLAIN;
    return block?.name === 'dd' ? { path: termOf(block, above.path).map(shortName) } : above;
  };
  return lines.map((line, at) => ({ text: line.text, place: placeOf(line, at) }));
}

const shortName = (name: string): string => clip(name, MAX_NAME_LENGTH);
const isPrice = (text: string): boolean => text.length <= MAX_PRICE_LINE && price.test(text);
const wordsIn = (text: string): number => text.split(' ').length;
const isBare = (text: string): boolean => !/\p{L}{5}|:/u.test(text);

function isPlainParagraph(block: Element | null): boolean {
  return block?.name === 'p' && Object.keys(block.attribs).length === 0 && !block.children.some(isTag);
}

/** A definition stands under its term. */
function termOf(block: Element | null, path: string[]): string[] {
  const term = block?.name === 'dd' ? neighbourOf(block, 'prev') : null;
  return term?.name === 'dt' ? [...path, textOf(term)] : path;
}

/** Finds the title of a price: a card is one of several like boxes, and has its title above or below the price. */
class PriceCards {
  constructor(
    private readonly lines: PageLine[],
    private readonly ranges: Map<AnyNode, Range>,
    private readonly isTitle: boolean[],
    private readonly over: (number | undefined)[],
  ) {}

  pathOf(at: number, section: string[]): string[] {
    const block = this.lines[at]?.block ?? null;
    const label = this.unitOf(at);
    const names = this.namesAround(at, section);
    return [...new Set([...termOf(block, names), ...label])];
  }

  private namesAround(at: number, section: string[]): string[] {
    const block = this.lines[at]?.block;
    let opening: string[] = [];
    for (const box of block ? [block, ...ancestorsOf(block)] : []) {
      const range = this.ranges.get(box);
      if (!range || range.last - range.first > MAX_CARD_LINES) break;
      const isCard = this.isOneOfSeveral(box);
      const title = this.titleIn(range, at, isCard);
      if (title !== undefined) return [title, ...opening];
      // In a list, a price with words of its own is an item like the first.
      const isItem = block?.parent === box && block.name === 'li' && HAS_OWN_NAME.test(this.lines[at]?.text ?? '');
      if (isCard && !isItem && range.first < at) opening = [...this.labelAt(range.first), ...opening.slice(-1)];
    }
    return [...section, ...opening];
  }

  /** The heading over a line, if it is within the box; or else, in a card, the first one below the line. */
  private titleIn({ first, last }: Range, at: number, isCard: boolean): string | undefined {
    const over = this.over[at] ?? -1;
    if (over >= first) return this.lines[over]?.text;
    const below = isCard ? this.isTitle.slice(at, last + 1).indexOf(true) : -1;
    return below < 0 ? undefined : this.lines[at + below]?.text;
  }

  /** A card without a heading opens with its name. */
  private labelAt(at: number): string[] {
    const text = this.lines[at]?.text ?? '';
    if (badge.test(text) && !badge.test(this.lines[at + 1]?.text ?? '')) return this.labelAt(at + 1);
    return text.length <= MAX_NAME_LENGTH && /\p{L}{2}/u.test(text) && !isPrice(text) ? [text] : [];
  }

  /** "per month", beside the price or on the next line. A line with two units has a price for each. */
  private unitOf(at: number): string[] {
    const [own = '', next = ''] = [at, at + 1].map((line) => this.lines[line]?.text);
    const [inLine, other] = unitsIn(own);
    if (inLine) return !other && priceOf(inLine, own) ? [inLine.name] : [];
    // “Pro plan” and “Monthly invoices” only begin like a unit. With a capital, it is one just under a bare price.
    const standsAlone =
      /^\p{Lu}/u.test(next) && (this.isTitle[at + 1] || !isBare(own) || wordsIn(next) > MAX_UNIT_WORDS);
    const [following] = isPrice(next) || standsAlone || /[.!?]$/.test(own) ? [] : unitsIn(next);
    return following?.start === 0 ? [following.name] : [];
  }

  private isOneOfSeveral(box: Element): boolean {
    return (['prev', 'next'] as const).some((side) => {
      const other = neighbourOf(box, side);
      const range = other?.name === box.name ? this.ranges.get(other) : undefined;
      if (!range || range.last === range.first || range.last - range.first > MAX_CARD_LINES) return false;
      return this.lines.slice(range.first, range.last + 1).some(({ text }) => isPrice(text));
    });
  }
}
