import type { Edit, Figure } from '../core/comparison.js';
import type { Gap } from './align.js';
import { amountOf } from './amounts.js';
import { hasUnit, isFigure, squeeze, type Token } from './tokens.js';
import { LEAD_REACH, leadIn, type Line, type Run, tokensIn } from './words.js';

type Topic = Edit['topic'];

/** A word that changes this close to a price may change what the price means: `per month`, `per week`. */
const NEAR_PRICE_TOKENS = 3;

const STAMP_WORDS =
  /updat|modifi|revis|amended|effective|published|\bas of\b|\bversion|©|copyright|\bstand\b|aktualis|geändert|fassung|mise? à jour|vigueur|actualiza|vigencia|aktualiz|aggiorna|bijgewerkt|更新|生效|发布|改定/iu;
const DEADLINE_WORDS = /\b(?:until|till|through|ends?|expires?|before|bis|jusqu|hasta|do|prices?|fees?|rates?)\b/iu;
const DOCUMENT_TITLE = /\b(?:terms|policy|agreement)\b[^:]*$/iu;
const PRICE_WORDS = /\b(?:price|fee|cost|amount|preis|gebühr|prix|tarif|precio|cena|opłata)/iu;

/** What a line that was added or removed whole is about. */
export function topicOfLine(line: Line): Topic {
  const { tokens } = line;
  if (tokens.every(({ kind }) => kind === 'sign' || kind === 'reference')) return 'layout';
  if (tokens.some(({ kind }) => kind === 'money')) return 'money';
  const figures = tokens.filter(isFigure);
  const isStamp = line.text.length <= 2 * LEAD_REACH && STAMP_WORDS.test(line.text);
  if (isStamp && figures.length > 0 && figures.every((token) => isDateStamp(token, line))) return 'date_stamp';
  return figures.some(hasUnit) ? 'figure' : 'wording';
}

export function topicOfChange(before: Line, after: Line, runs: Run[], moved: Figure[]): Topic {
  const [removed, added] = [tokensIn(before, 'before', runs), tokensIn(after, 'after', runs)];
  if (substance(removed) === substance(added)) return 'layout';
  if (removed.every((token) => isDateStamp(token, before)) && added.every((token) => isDateStamp(token, after))) {
    return 'date_stamp';
  }
  const nearby = (line: Line, side: keyof Gap): Token[] =>
    runs.flatMap(({ [side]: { start, end } }) =>
      line.tokens.slice(Math.max(0, start - NEAR_PRICE_TOKENS), end + NEAR_PRICE_TOKENS),
    );
  const figures = moved.map(({ topic }) => topic);
  const isNearPrice = [...nearby(before, 'before'), ...nearby(after, 'after')].some(({ kind }) => kind === 'money');
  if (isNearPrice || figures.includes('money')) return 'money';
  const newOrGone = [...without(removed.filter(hasUnit), added), ...without(added.filter(hasUnit), removed)];
  return figures.includes('figure') || newOrGone.length > 0 ? 'figure' : 'wording';
}

export function topicOfFigure(to: Token, line: Line): Figure['topic'] {
  if (to.kind === 'money') return 'money';
  if (isDateStamp(to, line)) return 'date_stamp';
  const inSentence = leadIn(to, line).replace(/^.*[.!?] /, '');
  return to.kind === 'number' && PRICE_WORDS.test(inSentence) ? 'money' : 'figure';
}

/** `Last updated: 3 May` tells when the text changed. `Ends 3 May` is part of the offer. */
function isDateStamp(token: Token, line: Line): boolean {
  const isYearOrVersion = token.kind === 'number' && /(?:©|copyright|version:?)[ \d–-]*$/iu.test(leadIn(token, line));
  if (token.kind !== 'date' && token.kind !== 'time') return isYearOrVersion;
  const isAlone = line.tokens.length === 1 && line.above.length <= LEAD_REACH;
  if (isAlone && DOCUMENT_TITLE.test(line.above) && !DEADLINE_WORDS.test(line.above)) return true;
  const around = isAlone ? line.above : line.text.length <= 2 * LEAD_REACH ? line.text : leadIn(token, line);
  return STAMP_WORDS.test(around) && !DEADLINE_WORDS.test(around);
}

/** What is left without numbering, spacing and the style of quotes and dashes. */
function substance(tokens: Token[]): string {
  const kept = tokens.filter(({ kind }) => kind !== 'reference');
  const text = kept.map((token) => (isFigure(token) ? `<${token.text}>` : token.text)).join('');
  return squeeze(text)
    .replace(/[‘’‚“”„«»"]/g, "'")
    .replace(/[‐‑–—]/g, '-')
    .replaceAll('•', '');
}

/** Each amount once. */
function without(tokens: Token[], others: Token[]): Token[] {
  const byAmount = new Map(tokens.map((token) => [amountOf(token), token]));
  for (const other of others) byAmount.delete(amountOf(other));
  return [...byAmount.values()];
}
