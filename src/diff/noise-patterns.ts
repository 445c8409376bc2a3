import { literal } from '../read/patterns.js';
import { isFigure, type Token, tokenize } from './tokens.js';

const r = String.raw;
const DIGITS = /\d+(?:[.,'’]\d+| \d{3}(?!\d))*/;
const ANY_NUMBER = r`\d+(?:[.,'’]\d+| \d{3})*`;

/** The text, in which the chosen figures may take any other value of their form. */
export function loosened(text: string, isLoose: (token: Token) => boolean): string {
  let [pattern, at] = ['', 0];
  for (const token of tokenize(text).filter(isLoose)) {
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

/** Matches both texts, and what is likely to stand in their place on later loads. */
export function varying(before: string, after: string): string {
  const [left, right] = [loosened(before, isFigure), loosened(after, isFigure)];
  if (left === right) return left;
  if (before === '' || after === '') return `(?:${left}${right})?`;
  const both = [before, after];
  if (both.every((text) => tokenize(text).every(isFigure))) return `(?:${left}|${right})`;
  if (both.every((text) => /^\p{L}+$/u.test(text))) return r`\pL+?`;
  if (both.every((text) => !text.includes(' '))) return r`\S+?`;
  // Where only words have changed so far, a figure that turns up is news.
  return both.some((text) => /[\d\p{Sc}]/u.test(text)) ? '.+?' : r`[^\d\p{Sc}]+?`;
}
