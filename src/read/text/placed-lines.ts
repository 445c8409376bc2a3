import { isDeepStrictEqual } from 'node:util';
import type { Place, PlacedLine, Places } from '../../core/reading.js';

/** A text has at most this many places. Its further lines have none. */
const MAX_PLACES = 2000;
export const NOWHERE: Place = { path: [] };

/** A line as a format gives it: with its place, if the format has any. */
export type Line = string | PlacedLine;

export function placed(line: Line): PlacedLine {
  return typeof line === 'string' ? { text: line } : line;
}

export function joinLines(lines: PlacedLine[]): string {
  return lines.map(({ text }) => text).join('\n');
}

/** An entry for each line whose place is not that of the line before. */
export function placesOf(lines: PlacedLine[]): Places {
  const places: Places = [];
  let last = NOWHERE;
  for (const [line, { place = NOWHERE }] of lines.entries()) {
    if (place === last || isDeepStrictEqual(place, last)) continue;
    if (places.length === MAX_PLACES) return [...places, { line, ...NOWHERE }];
    places.push({ line, ...place });
    last = place;
  }
  return places;
}
