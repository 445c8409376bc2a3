import { type AnyNode, Element } from 'domhandler';
import type { Place, PlacedLine } from '../../core/reading.js';
import { clip } from '../../core/words.js';
import type { PageLine } from './line-writer.js';
import { textOf } from './lines.js';
import { tableHeads } from './table-heads.js';
import { headings } from './tags.js';
import { ancestorsOf, neighbourOf } from './tree.js';

const MAX_NAME_LENGTH = 60;
/** A longer line is a sentence that mentions a price, and a longer box is more than a card. */
const [MAX_PRICE_LINE, MAX_CARD_LINES] = [60, 60];

const price = /\p{Sc} ?\d|\d(?:[.,]-)? ?(?:\p{Sc}|%|[A-Z]{3}\b|kr\b|zł|Kč|元|円)|\b[A-Z]{3} ?\d|^\d+[.,]\d\d$/u;
const unit =
  /(?:\/ ?|(?<!\p{L})(?:per|pro|par|por|al|im) )\p{L}[\p{L} /]{0,30}|(?<!\p{L})(?:a (?:day|week|month|year)|(?:billed )?(?:monthly|yearly|annually)|monatlich|jährlich)(?!\p{L})/iu;

interface Range {
  first: number;
  last: number;
}

/** Where each line stands: under which heading, in which price card, and under which heads of a table. */
export function withPlaces(lines: PageLine[]): PlacedLine[] {
  const titles = lines.map(({ block }) => headingAround(block));
  const headsOf = tableHeads();
  // The page's own title is above everything, so it tells no line from another.
  const pageTitle = titles.find((title) => title?.name === 'h1');
  const cards = new PriceCards(
    lines,
    titles.map((title) => title !== undefined && title !== pageTitle),
  );
  let section: Place = { path: [] };

  const placeOf = ({ text, block, cells }: PageLine, at: number): Place => {
    const above = section;
    const title = titles[at];
    if (cells) {
      const { path, columns } = headsOf(cells);
      return { path: [...above.path, ...path.map(shortName)], ...(columns && { columns: columns.map(shortName) }) };
    }
    if (isPrice(text)) return { path: cards.pathOf(at, above.path).map(shortName) };
    if (title) {
      section = { path: title === pageTitle ? [] : [shortName(text)] };
      return { path: [] };
    }
    return block?.name === 'dd' ? { path: termOf(block, above.path).map(shortName) } : above;
  };
  return lines.map((line, at) => ({ text: line.text, place: placeOf(line, at) }));
}

const shortName = (name: string): string => clip(name, MAX_NAME_LENGTH);
const isPrice = (text: string): boolean => text.length <= MAX_PRICE_LINE && price.test(text);

function headingAround(block: Element | null): Element | undefined {
  const isHeading = (node: AnyNode | null | undefined): node is Element =>
    node instanceof Element && (headings.has(node.name) || node.name === 'caption' || node.attribs.role === 'heading');
  return [block, block?.parent].find(isHeading);
}

/** A definition stands under its term. */
function termOf(block: Element | null, path: string[]): string[] {
  const term = block?.name === 'dd' ? neighbourOf(block, 'prev') : null;
  return term?.name === 'dt' ? [...path, textOf(term)] : path;
}

/** Finds the title of a price: a card is one of several like boxes, and has its title above or below the price. */
class PriceCards {
  private ranges: Map<Element, Range> | undefined;

  constructor(
    private readonly lines: PageLine[],
    private readonly isTitle: boolean[],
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
      const range = this.rangeOf(box);
      if (!range || range.last - range.first > MAX_CARD_LINES) break;
      const isCard = this.isOneOfSeveral(box);
      const title = this.titleIn(at, -1, range.first) ?? (isCard ? this.titleIn(at, 1, range.last) : undefined);
      if (title !== undefined) return [title, ...opening];
      if (isCard && range.first < at) opening = [...this.labelAt(range.first), ...opening.slice(-1)];
    }
    return [...section, ...opening];
  }

  /** The nearest heading from a line in one direction, as far as `end`. */
  private titleIn(from: number, step: 1 | -1, end: number): string | undefined {
    for (let at = from + step; (end - at) * step >= 0; at += step) {
      const text = this.lines[at]?.text ?? '';
      if (this.isTitle[at] && !isPrice(text)) return text;
    }
    return undefined;
  }

  /** A card without a heading opens with its name. */
  private labelAt(at: number): string[] {
    const text = this.lines[at]?.text ?? '';
    return text.length <= MAX_NAME_LENGTH && /\p{L}{2}/u.test(text) && !isPrice(text) ? [text] : [];
  }

  /** "per month", after the price or on the next line. */
  private unitOf(at: number): string[] {
    const [own = '', next = ''] = [at, at + 1].map((line) => this.lines[line]?.text);
    const following = unit.exec(next);
    const found = unit.exec(own) ?? (following?.index === 0 && next.length <= MAX_NAME_LENGTH ? following : null);
    return found ? [found[0].trim().replace(/^\/ ?/, 'per ')] : [];
  }

  private isOneOfSeveral(box: Element): boolean {
    return (['prev', 'next'] as const).some((side) => {
      const other = neighbourOf(box, side);
      const range = other?.name === box.name ? this.rangeOf(other) : undefined;
      if (!range || range.last === range.first || range.last - range.first > MAX_CARD_LINES) return false;
      return this.lines.slice(range.first, range.last + 1).some(({ text }) => isPrice(text));
    });
  }

  private rangeOf(box: Element): Range | undefined {
    if (!this.ranges) {
      this.ranges = new Map();
      for (const [at, { block }] of this.lines.entries()) {
        for (let around: AnyNode | null = block; around instanceof Element; around = around.parent) {
          const range = this.ranges.get(around);
          if (range) range.last = at;
          else this.ranges.set(around, { first: at, last: at });
        }
      }
    }
    return this.ranges.get(box);
  }
}
