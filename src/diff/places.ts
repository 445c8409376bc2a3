import { distinct } from '../core/lists.js';
import type { Place, Places } from '../core/reading.js';
import { clip } from '../core/words.js';
import { statesPrice } from '../read/text/tables.js';
import { priceOf, unitsIn } from '../read/text/units.js';
import type { Token } from './tokens.js';

const BETWEEN = ' · ';
const MAX_NAMES = 3;
/** Longer than a label with its colon and bullet, so that a line which is cut here has none at its start. */
const MAX_REACH = 50;
const LABEL = /(?:^(?:[-•] )?|[.;] )([^.;:|~<]{1,40}): $/u;

/** What may stand before the figure that a cell is about: a word such as “from”, and the lower end of its range. */
const OPENS_CELL =
  /^\s{0,5}(?:(?:from|only|up to|about|ab|nur|bis zu|ca\.|dès|desde) )?(?:\S{0,12}\d\S{0,3} ?(?:[-–]|to|bis) ?)?\P{L}?$/iu;
const MAX_CELL = 40;
const YEARS = /\b20\d\d\b/g;

/** The place of a line, counted from 0. */
export function placeAt(places: Places | null | undefined, line: number): Place {
  let [low, high] = [0, places?.length ?? 0];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((places?.[middle]?.line ?? 0) <= line) low = middle + 1;
    else high = middle;
  }
  return places?.[low - 1] ?? { path: [] };
}

/** The same for a label that is only dated or numbered anew: "Prices 2026" and "Prices 2027" head the same list. */
export function labelKey(label: string): string {
  return label.replace(/ ?\b20\d\d\b|^\d+(?:\.\d+)*[.)] |^\d+(?:\.\d+)+ (?=\p{Lu}\p{Ll})/gu, '').toLowerCase();
}

export function placeInWords({ path }: Place): string | null {
  return path.length > 0 ? path.join(BETWEEN) : null;
}

/** `sharesName`: another row has the same first cell. */
export type RowPlace = Place & { sharesName?: boolean };

/** The place of a figure in a line: in a table's row, with the row's name and its column's head. */
export function placeOfFigure(
  { path, columns, sharesName }: RowPlace,
  line: string,
  { start: offset, kind }: Token,
): string | null {
  const cells = line.split('|');
  const cell = line.slice(0, offset).split('|').length - 1;
  const name = nameOfRow(cells);
  const isInName = name === cells[cell]?.trim();
  const rowHead = name === '' ? cells.slice(0, cell).find(isName)?.trim() : isInName ? undefined : name;
  const further = sharesName
    ? cells
        .slice(1, cell)
        .filter(isName)
        .map((one) => one.trim())
    : [];
  // A cell with a bar in it would shift the heads of those after it.
  const heads =
    columns?.length === cells.length
      ? [rowHead, ...further, columns[cell]].map((head) => (isBarePrice(head ?? '') ? undefined : head))
      : [];
  const own = path.filter((name) => !isOthersUnit(name, line, offset));
  const label = cells.length === 1 ? labelBefore(line, offset) : undefined;
  const names = distinct(label ? withLabel(own, label, line) : [...own, ...heads]).filter(Boolean);
  const place = placeInWords({ path: names.slice(-MAX_NAMES) });
  // “€29 (€290 a year)” under “Monthly”.
  const lead = line.slice(line.lastIndexOf('|', offset) + 1, offset).replace(/~~.*?~~/g, '');
  const isOfCell = lead.trim() === columns?.[cell] || OPENS_CELL.test(lead);
  const isBesidePrice = kind !== 'money' && kind !== 'percent' && statesPrice(cells[cell] ?? '');
  const isAside = heads.length > 0 && !isInName && (!isOfCell || isBesidePrice);
  return place !== null && isAside ? `${place}, in “${clip(cells[cell]?.trim() ?? '', MAX_CELL)}”` : place;
}

/** An old price was not the price of the year that its label has now. */
export function withFormerYear(place: string, former: string | null): string {
  const years = distinct(former?.match(YEARS) ?? []).filter((year) => !place.includes(year));
  return years.length > 0 && place.search(YEARS) >= 0 ? `${place} (was ${years.join(', ')})` : place;
}

/** A label stands between the headings and the unit, unless it has that unit itself. */
function withLabel(path: string[], label: string, line: string): string[] {
  const units = path.filter((name) => isUnitIn(name, line));
  return [...path.filter((name) => !units.includes(name)), label, ...units.filter((unit) => !label.includes(unit))];
}

/** The `Child seat` of `Child seat: €8`. */
function labelBefore(line: string, offset: number): string | undefined {
  const label = LABEL.exec(line.slice(0, offset).slice(-MAX_REACH))?.[1];
  return label !== undefined && isName(label) ? label : undefined;
}

/** The first cell. A price is no name, and a running number only with the cell after it. */
export function nameOfRow(cells: string[]): string | undefined {
  const [first = '', second = ''] = cells.map((cell) => cell.trim());
  if (isBarePrice(first)) return cells.find(isName)?.trim();
  return /^\d{1,3}\.?$/.test(first) && isName(second) ? `${first} ${second}` : first;
}

const isName = (cell: string): boolean => /\p{L}/u.test(cell) && !statesPrice(cell);

export const isBarePrice = (cell: string): boolean =>
  !/\p{L}{4}/u.test(cell) && statesPrice(cell) && /^\s*\P{L}/u.test(cell);

/** Whether a name of the place was taken from the line itself, as `per month` from `$9/month`. */
export function isUnitIn(name: string, line: string): boolean {
  return unitsIn(line).some((unit) => unit.name === name);
}

function isOthersUnit(name: string, line: string, offset: number): boolean {
  const unit = line.includes('|') ? undefined : unitsIn(line).find((one) => one.name === name);
  const price = unit && priceOf(unit, line);
  return unit !== undefined && !(price && price.start <= offset && offset < price.end);
}
