import type { Place } from '../core/reading.js';
import { isValue } from './loose.js';

const MAX_HEADING_LENGTH = 90;
const MAX_HEADING_WORDS = 12;
/** More short lines in a row than this are a list or an address. */
const MAX_STACKED_HEADINGS = 2;

const NUMBER = /^(?:(?:\p{L}{3,9}|§) )?(?:\d{1,2}(?:\.\d{1,2})*[.):]?|[A-Z]\.|[IVX]+\.) (?:[-–] )?/u;

/** For each place in a text, the nearest line above it that looks like a heading. */
export function headingsAbove(lines: string[], placeOf: (index: number) => Place): (string | null)[] {
  const isTitle = lines.map((line, at) => looksLikeTitle(line) && !placeOf(at).isItem);
  let heading: string | null = null;
  let stacked = 0;
  return lines.map((line, at) => {
    const above = heading;
    stacked = isTitle[at] ? stacked + 1 : 0;
    if (stacked === 0) return above;
    const isListed = stacked > MAX_STACKED_HEADINGS || lines[at - stacked]?.endsWith(':') === true;
    const standsOut = NUMBER.test(line) || (/\p{Lu}{4}/u.test(line) && !/\p{Ll}/u.test(line));
    const startsList = isTitle[at + 1] && isTitle[at + 2] && !line.endsWith(':');
    const isSetApart = !placeOf(at).isPlain || line.endsWith(':') || isValue(lines[at + 1] ?? '');
    if (standsOut || (isSetApart && !isListed && !startsList)) heading = line;
    return above;
  });
}

/** Short, and not a sentence, a bullet, a table row, or a line with a value or a count. */
function looksLikeTitle(line: string): boolean {
  if (line.length > MAX_HEADING_LENGTH) return false;
  const words = line.replace(NUMBER, '');
  return (
    /^[\p{Lu}\p{Lo}¿]/u.test(words) &&
    words.split(' ').length <= (words.endsWith(':') ? MAX_HEADING_WORDS / 2 : MAX_HEADING_WORDS) &&
    !/[.,;!。；，]$| \| |[@\p{Sc}]|:\/\/|\d{3}|: |\d \p{Ll}/u.test(words)
  );
}
