import { NO_FIGURE } from '../read/noise.js';
import { literal } from '../read/patterns.js';
import { isFigure, type Token, tokenize } from './tokens.js';

const r = String.raw;
const DIGITS = /\d+(?:[.,'’]\d+| \d{3}(?!\d))*/;
const ANY_NUMBER = r`\d+(?:[.,'’]\d+| \d{3})*`;
const GUARD = `(?P<${NO_FIGURE}>`;

/** Lets a part of a pattern match no amount, percentage or period. The whole then goes through `numberGuards`. */
export const guarded = (part: string): string => `${GUARD}${part})`;

/** No two groups may have the same name. */
export function numberGuards(pattern: string): string {
  let count = 0;
  return pattern.replaceAll(GUARD, () => `(?P<${NO_FIGURE}${++count}>`);
}

/** Matches both texts, with any other value in the place of each figure. With `anyWords`, other words too. */
export function varying(before: string, after: string, anyWords: boolean): string {
  const [left, right] = [loosened(before), loosened(after)];
  if (left === right) return left;
  if (before === '' || after === '') return `(?:${left}${right})?`;
  const both = [before, after];
  if (!anyWords || both.every((text) => tokenize(text).every(isFigure))) return `(?:${left}|${right})`;
  if (both.every((text) => /^\p{L}+$/u.test(text))) return r`\pL+?`;
  if (both.every((text) => !/[ \p{Sc}%]/u.test(text))) return r`[^ \p{Sc}%]+?`;
  // Among words, a figure that turns up in a new place is news.
  const words = r`[^\d\p{Sc}%]+?`;
  return `(?:${[...[left, right].filter((_form, side) => /[\d\p{Sc}%]/u.test(both[side] ?? '')), words].join('|')})`;
}

/** The text, in which each figure may take any other value of its form. */
function loosened(text: string): string {
  let [pattern, at] = ['', 0];
  for (const token of tokenize(text).filter(isFigure)) {
    pattern += literal(text.slice(at, token.start)) + formOf(token);
    at = token.end;
  }
  return pattern + literal(text.slice(at));
}

function formOf({ kind, text }: Token): string {
  if (kind === 'number') return `${/^\D/.test(text) ? '[-−]?' : ''}${ANY_NUMBER}[kK]?`;
  if (kind !== 'date' && kind !== 'time' && kind !== 'duration') {
    return text.split(DIGITS).map(literal).join(ANY_NUMBER);
  }
  // May turns into June, am into pm, and minutes into an hour.
  return text.replace(/\d+(?:st|nd|rd|th|er)?|[\p{sc=Latin}]+|[^]/gu, (part) => {
    if (/^\d/.test(part)) return /\D/.test(part) ? r`\d+[a-z]*` : r`\d+`;
    return /\p{sc=Latin}/u.test(part) ? r`\pL+` : literal(part);
  });
}
