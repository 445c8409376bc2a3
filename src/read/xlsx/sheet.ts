import { UnusableFile } from '../files/rejected.js';
import { type Cell, cellOf, hyperlinkIn, MAX_COLUMNS, type Row } from '../files/table.js';
import { type Attributes, isTrue, relationOf, walkPart } from '../office/xml.js';
import { marginText, type NumberFormat, numberText, StringBuilder, struck } from './values.js';

/** For a whole workbook. Empty cells left of a filled one count, as do those under a merged or linked range. */
const MAX_CELLS = 2_000_000;

const EMPTY: Cell = { text: '' };

/** What the sheets of a workbook share. */
export interface Book {
  strings: string[];
  formats: NumberFormat[];
  /** By cell style. Empty unless it is read as displayed. */
  struck: boolean[];
  from1904: boolean;
  asDisplayed: boolean;
  cellsUsed: number;
}

interface Place {
  row: number;
  column: number;
}

/** A sheet's rows, and what it prints at the head and foot of each page. */
export function readSheet(
  xml: string,
  book: Book,
  targetOf: (relationship: string) => string | undefined,
): { rows: Row[]; margins: string[] } {
  const margins: string[] = [];
  const grid = new Grid(book);
  const formulas: { place: Place; formula: string }[] = [];
  const hidden = new Hidden();
  const inline = new StringBuilder(book.asDisplayed);
  let place: Place = { row: 0, column: -1 };
  let cell = { attributes: {} as Attributes, value: '', formula: '' };

  walkPart(xml, {
    open(name, attributes) {
      inline.open(name, attributes);
      if (name === 'row') place = { row: Number(attributes.r) || place.row + 1, column: -1 };
      hidden.note(name, attributes, place.row);
      if (name === 'c') {
        place = placeOf(attributes.r ?? '') ?? { row: place.row, column: place.column + 1 };
        cell = { attributes, value: '', formula: '' };
      }
      if (name === 'mergeCell') grid.fillDown(attributes.ref ?? '');
      if (name === 'hyperlink') {
        const target = targetOf(relationOf(attributes));
        if (target) grid.link(attributes.ref ?? '', attributes.location ? `${target}#${attributes.location}` : target);
      }
    },
    close(name, text) {
      inline.close(name, text);
      if (/^(?:odd|even|first)(?:Header|Footer)$/.test(name)) margins.push(marginText(text));
      if (name === 'v') cell.value = text;
      if (name === 'f') cell.formula = text;
      if (name !== 'c') return;
      const shown = inline.take() || valueText(cell.value, cell.attributes, book);
      // A formula that no spreadsheet has calculated yet stays visible, so that its row is not taken for blank.
      const uncalculated = shown === '' && cell.formula !== '' && cell.attributes.t !== 'str';
      // The time of the last save is no part of a price list.
      const isClock = book.asDisplayed && /^(?:TODAY|NOW)\(\)$/i.test(cell.formula);
      const isStruck = book.struck[Number(cell.attributes.s ?? 0)] && !shown.includes('~~');
      grid.set(place, cellOf(uncalculated || isClock ? `=${cell.formula}` : isStruck ? struck(shown) : shown));
      if (/^HYPERLINK/i.test(cell.formula)) formulas.push({ place, formula: cell.formula });
    },
  });

  for (const { place, formula } of formulas) {
    const found = hyperlinkIn(formula, (reference) => grid.get(placeOf(reference))?.text);
    const shown = grid.get(place)?.text ?? '=';
    if (found) grid.set(place, { text: shown.startsWith('=') ? found.label : shown, link: found.link });
  }
  return { rows: book.asDisplayed ? hidden.leaveOut(grid.rows()) : grid.rows(), margins };
}

/** The rows and columns that a sheet hides. Those that are only folded or filtered away are one click from being seen. */
class Hidden {
  private readonly rows = new Set<number>();
  private readonly columns = new Array<boolean>(MAX_COLUMNS);
  private isFiltered = false;

  note(name: string, { hidden, outlineLevel = '0', min, max }: Attributes, row: number): void {
    if (name === 'filterColumn') this.isFiltered = true;
    if (!isTrue(hidden) || outlineLevel !== '0') return;
    if (name === 'row') this.rows.add(row);
    if (name === 'col') this.columns.fill(true, Number(min) - 1, Number(max));
  }

  leaveOut(rows: Row[]): Row[] {
    return rows
      .filter(({ number }) => this.isFiltered || !this.rows.has(number))
      .map(({ number, cells }) => ({ number, cells: cells.filter((_, column) => !this.columns[column]) }));
  }
}

function valueText(stored: string, { t: type = 'n', s: style = '0' }: Attributes, book: Book): string {
  if (stored === '') return '';
  if (type === 's') return book.strings[Number(stored)] ?? '';
  if (type === 'b') return stored === '1' ? 'TRUE' : 'FALSE';
  return type === 'n' ? numberText(stored, book.formats[Number(style)] ?? null, book) : stored;
}

function placeOf(reference: string): Place | null {
  const [, letters, row] = /^([A-Z]{1,3})(\d{1,7})$/i.exec(reference) ?? [];
  if (letters === undefined) return null;
  const column = Array.from(letters).reduce((sum, letter) => sum * 26 + parseInt(letter, 36) - 9, 0) - 1;
  return { row: Number(row), column };
}

class Grid {
  private readonly cellsByRow = new Map<number, Cell[]>();
  private lastRow = 0;

  constructor(private readonly book: Book) {}

  get(place: Place | null): Cell | undefined {
    return place ? this.cellsByRow.get(place.row)?.[place.column] : undefined;
  }

  set({ row, column }: Place, cell: Cell): void {
    if (cell.text === '') return;
    if (column >= MAX_COLUMNS)
      throw new UnusableFile('too_complex', `Row ${row} has more than ${MAX_COLUMNS} columns.`);
    const cells = this.cellsByRow.get(row) ?? [];
    this.spend(Math.max(column + 1 - cells.length, 0));
    while (cells.length < column) cells.push(EMPTY);
    cells[column] = cell;
    this.cellsByRow.set(row, cells);
    this.lastRow = Math.max(this.lastRow, row);
  }

  /** A link on an empty cell is a leftover that nobody can see, so it is not kept. */
  link(range: string, link: string): void {
    for (const place of this.placesIn(range)) this.set(place, { text: this.get(place)?.text ?? '', link });
  }

  /** A cell merged over several rows, such as a partner's name, holds for each of them that is not blank. */
  fillDown(range: string): void {
    const [first, ...others] = this.placesIn(range);
    const cell = this.get(first ?? null);
    if (!first || !cell) return;
    for (const place of others)
      if (place.column === first.column && this.cellsByRow.has(place.row)) this.set(place, cell);
  }

  rows(): Row[] {
    return [...this.cellsByRow].map(([number, cells]) => ({ number, cells })).sort((a, b) => a.number - b.number);
  }

  private *placesIn(range: string): Generator<Place> {
    const [from, to = from] = range.split(':', 2).map(placeOf);
    if (!from || !to) return;
    for (let row = from.row; row <= Math.min(to.row, this.lastRow); row++) {
      const lastColumn = Math.max(Math.min(to.column, MAX_COLUMNS - 1), from.column);
      this.spend(lastColumn - from.column + 1);
      for (let column = from.column; column <= lastColumn; column++) yield { row, column };
    }
  }

  private spend(cells: number): void {
    this.book.cellsUsed += cells;
    if (this.book.cellsUsed > MAX_CELLS) {
      throw new UnusableFile('too_complex', `The workbook has more than ${MAX_CELLS.toLocaleString('en')} cells.`);
    }
  }
}
