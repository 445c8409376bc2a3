import { distinct, groupBy } from '../core/lists.js';
import type { Place, Places } from '../core/reading.js';
import { statesPrice } from '../read/text/tables.js';
import type { PlacedLine } from './counterparts.js';
import { headingsAbove } from './headings.js';
import { isUnitIn, labelKey, placeAt, placeInWords, type RowPlace } from './places.js';
import { unwrapped } from './sentences.js';
import type { Line } from './words.js';

/** Where the lines of a text stand: by its markup, or by their looks where that names no place. */
export class Layout {
  /** For each line, the nearest one above it that looks like a heading. */
  readonly headings: (string | null)[];
  private readonly heads: (string[] | undefined)[];
  private readonly names: Set<string>;
  readonly sharesName = this.likenessBy((line) => line.split('|', 1)[0] ?? '');
  /** Whether another line in its place has the same words, so that only the order tells them apart. */
  readonly hasTwin = this.likenessBy((line) => line.replace(/\d[\d.,]*/g, '#'));

  /** The text is the part of a longer one that begins at `offset`. */
  constructor(
    readonly lines: string[],
    private readonly places: Places | null | undefined,
    private readonly offset = 0,
  ) {
    this.headings = headingsAbove(lines, (index) => this.placeOf(index));
    this.heads = headsAbove(lines);
    const own = (places ?? []).filter(({ line }) => line >= offset && line < offset + lines.length);
    const paths = own.flatMap(({ path }) => path.map((_, at) => path.slice(0, at + 1)));
    this.names = new Set(distinct(paths.map((path) => placeInWords({ path }))));
  }

  /** Whether the markup names that place, or one within it. */
  has(name: string): boolean {
    return this.names.has(name);
  }

  placeOf(index: number): Place {
    return placeAt(this.places, index + this.offset);
  }

  /** For naming a figure in the line. */
  private rowPlaceOf(index: number): RowPlace {
    const place = this.placeOf(index);
    return this.lines[index]?.includes('|') ? { ...place, sharesName: this.sharesName(index) } : place;
  }

  private under(index: number): string | null {
    return this.names.size > 0 ? placeInWords(this.placeOf(index)) : (this.headings[index] ?? null);
  }

  /** The same, to stand above the line. */
  captionOf(index: number): string | null {
    if (this.names.size > 0) return this.markedCaptionOf(index);
    // A heading stands beside the one before it, unless it follows that at once.
    const isSibling = this.headings[index + 1] === this.lines[index] && this.headings[index] !== this.lines[index - 1];
    return isSibling ? null : this.under(index);
  }

  /** By the markup alone. */
  markedCaptionOf(index: number): string | null {
    return placeInWords({ path: this.namesOver(index) });
  }

  /** Less a unit that the line has itself, which is that of one of its figures and not of all. */
  private namesOver(index: number): string[] {
    return this.placeOf(index).path.filter((name) => !isUnitIn(name, this.lines[index] ?? ''));
  }

  /** Gives the test whether another line in the same place has the same `part`. The lines are grouped at its first use. */
  private likenessBy(part: (line: string) => string): (index: number) => boolean {
    const keyOf = (at: number): string => `${placeInWords(this.placeOf(at)) ?? ''}\n${part(this.lines[at] ?? '')}`;
    let alike: Map<string, number[]> | undefined;
    return (index) => {
      alike ??= groupBy(this.lines.keys(), keyOf);
      return (alike.get(keyOf(index))?.length ?? 0) > 1;
    };
  }

  /** The place of a line, if it has a name that `other` lacks. */
  placeUnlike(index: number, other: Place): string | null {
    const path = this.namesOver(index);
    return path.every((name) => other.path.includes(name)) ? null : placeInWords({ path });
  }

  /** A heading that was guessed is trusted only over a bare value, which has no words of its own to go by. */
  placed(line: Line, isBare: boolean): PlacedLine {
    const title = this.names.size > 0 || isBare ? this.under(line.index) : null;
    return {
      ...line,
      unwrapped: unwrapped(line, this.lines),
      place: this.rowPlaceOf(line.index),
      columns: this.columnsOf(line.index),
      title: title === null ? undefined : labelKey(title),
    };
  }

  /** The heads of the table that the line is a row of. */
  columnsOf(index: number): string[] | undefined {
    return this.placeOf(index).columns ?? this.heads[index];
  }
}

/** For each line, the cells of its table's first row, if that can be a row of heads. */
function headsAbove(lines: string[]): (string[] | undefined)[] {
  let heads: string[] | undefined;
  return lines.map((line, at) => {
    if (!line.includes('|')) return undefined;
    if (lines[at - 1]?.includes('|')) return heads;
    const cells = line.split('|').map((cell) => cell.trim());
    heads = statesPrice(line) ? undefined : cells;
    return undefined;
  });
}
