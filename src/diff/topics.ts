import type { Edit, Figure } from '../core/comparison.js';
import { distinct, groupBy } from '../core/lists.js';
import { findFigures, sameFigure } from '../values/figures.js';
import type { Gap } from './align.js';
import { counterparts, isName, type PlacedLine } from './counterparts.js';
import { placeOfFigure, type RowPlace } from './places.js';
import { isReworded } from './reworded.js';
import { shiftedFigures } from './shifted.js';
import { hasUnit, isFigure, type Token } from './tokens.js';
import { type Line, type Run, tokensIn } from './words.js';

type Topic = Edit['topic'];

/** A word that changes this close to a price may change what the price means: `per month`, `per week`. */
const NEAR_PRICE_TOKENS = 3;
const STAMP_REACH = 45;

const STAMP_WORDS =
  /updat|modifi|revis|amended|effective|published|\bas of\b|\bversion|©|copyright|\bstand\b|aktualis|geändert|fassung|mise? à jour|vigueur|actualiza|vigencia|aktualiz|aggiorna|bijgewerkt|更新|生效|发布|改定/iu;
const DEADLINE_WORDS = /\b(?:until|till|through|ends?|expires?|before|bis|jusqu|hasta|do|prices?|fees?|rates?)\b/iu;
const DOCUMENT_TITLE = /\b(?:terms|policy|agreement)\b[^:]*$/iu;
const NO_NOUNS = /^ (?:after|before|between|during|from|only|that|until|when|with|within|without)$/i;
const PLAIN_DAYS = /(?<!business|working|calendar|consecutive|full)[ -](?:day|week)s?$/i;
const PRICE_WORDS = /\b(?:price|fee|cost|amount|preis|gebühr|prix|tarif|precio|cena|opłata)/iu;

/** What a line that was added or removed whole is about. */
export function topicOfLine(line: Line): Topic {
  const { tokens } = line;
  if (tokens.every(({ kind }) => kind === 'sign' || kind === 'reference')) return 'layout';
  if (tokens.some(({ kind }) => kind === 'money')) return 'money';
  const figures = tokens.filter(isFigure);
  const isStamp = line.text.length <= 2 * STAMP_REACH && STAMP_WORDS.test(line.text);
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

/** The figures that took the place of others of their kind. */
export function movedFigures(before: PlacedLine, after: PlacedLine, place: RowPlace): Figure[] {
  const pairs = counterparts(before, after);
  const shifted = shiftedFigures(before, after, pairs);
  return pairs
    .filter(([from, to]) => !shifted.has(from) && !shifted.has(to))
    .filter(([from, to]) => amountOf(from) !== amountOf(to) && !mayBeSamePrice(from, to))
    .filter(([from, to]) => signBefore(from, before) === signBefore(to, after))
    .filter(([from, to]) => !isReworded([before, from], [after, to]))
    .map(([from, to]) => {
      const noun = nameBefore(to, after) === '' ? countedNoun(to, after) : '';
      const topic = topicOfFigure(to, after);
      const range = { before: withOtherEnd(from, before), after: withOtherEnd(to, after) };
      const where = topic !== 'date_stamp' && placeOfFigure(place, after.text, to.start);
      return {
        before: nameBefore(from, before) + from.text + noun,
        after: nameBefore(to, after) + to.text + noun,
        topic,
        ...(where && { place: where }),
        ...((range.before !== from.text || range.after !== to.text) && { range }),
      };
    });
}

/** Whether a figure of these kinds left the lines that is not among those that `moved`. */
export function hasUnnamed(kinds: Token['kind'][], removed: Line[], added: Line[], moved: Figure[]): boolean {
  const figuresIn = (lines: Line[]): Token[] =>
    lines.flatMap(({ tokens }) => tokens.filter(({ kind }) => kinds.includes(kind)));
  const [from, to] = [groupBy(moved, ({ before }) => before), groupBy(moved, ({ after }) => after)];
  const withoutArrow = (alike: Token[], arrows: Map<string, Figure[]>): number =>
    alike.length - distinct(alike.map(({ text }) => text)).flatMap((text) => arrows.get(text) ?? []).length;
  // “50 cents” names no currency, and may be “€0.50”.
  const bareAmountOf = (token: Token): string => amountOf(token).replace(/ .*/, '');
  const come = groupBy(figuresIn(added), bareAmountOf);
  const equalsOf = (gone: Token): Token[] =>
    (come.get(bareAmountOf(gone)) ?? []).filter((one) => amountOf(one) === amountOf(gone) || mayBeSamePrice(gone, one));
  return [...groupBy(figuresIn(removed), amountOf).values()].some(
    (alike) => withoutArrow(alike, from) > Math.max(0, withoutArrow(alike.slice(0, 1).flatMap(equalsOf), to)),
  );
}

function topicOfFigure(to: Token, line: Line): Figure['topic'] {
  if (to.kind === 'money') return 'money';
  if (isDateStamp(to, line)) return 'date_stamp';
  const inSentence = leadIn(to, line).replace(/^.*[.!?] /, '');
  return to.kind === 'number' && PRICE_WORDS.test(inSentence) ? 'money' : 'figure';
}

/** `3-5 days` for its `5 days`. With spaces, a dash may as well stand between a name and its price. */
function withOtherEnd(figure: Token, { tokens, text }: Line): string {
  const at = tokens.indexOf(figure);
  const isRange = (first?: Token, last?: Token): boolean =>
    first !== undefined &&
    last !== undefined &&
    isFigure(first) &&
    isFigure(last) &&
    /^(?:[-–]| to | bis )$/.test(text.slice(first.end, last.start));
  const [first, last] = [tokens[at - 2], tokens[at + 2]];
  return text.slice(
    isRange(first, figure) ? first?.start : figure.start,
    isRange(figure, last) ? last?.end : figure.end,
  );
}

/** The sign that is no part of a figure's token. An arrow would drop it, and make a rise of `+€5` → `-€8`. */
function signBefore(figure: Token, line: Line): string | undefined {
  return /(?<![^ (])[-+−–]$/.exec(leadIn(figure, line))?.[0].replace(/[−–]/, '-');
}

/** The 500 of `Fibre 500` is no quantity. */
function nameBefore(number: Token, line: Line): string {
  const [word = ''] = number.kind === 'number' ? (/(?<!\p{L})\p{L}{2,21} $/u.exec(leadIn(number, line)) ?? []) : [];
  return isName(word.trim()) ? word : '';
}

/** `5 → 3` says less than `5 devices → 3 devices`. */
function countedNoun(to: Token, line: Line): string {
  if (to.kind !== 'number') return '';
  const [noun = ''] = /^ \p{L}{4,30}(?!\p{L})/u.exec(line.text.slice(to.end, to.end + 32)) ?? [];
  return NO_NOUNS.test(noun) ? '' : noun;
}

/** `Last updated: 3 May` tells when the text changed. `Ends 3 May` is part of the offer. */
function isDateStamp(token: Token, line: Line): boolean {
  const isYearOrVersion = token.kind === 'number' && /(?:©|copyright|version:?)[ \d–-]*$/iu.test(leadIn(token, line));
  if (token.kind !== 'date' && token.kind !== 'time') return isYearOrVersion;
  const isAlone = line.tokens.length === 1 && line.above.length <= STAMP_REACH;
  if (isAlone && DOCUMENT_TITLE.test(line.above) && !DEADLINE_WORDS.test(line.above)) return true;
  const around = isAlone ? line.above : line.text.length <= 2 * STAMP_REACH ? line.text : leadIn(token, line);
  return STAMP_WORDS.test(around) && !DEADLINE_WORDS.test(around);
}

function leadIn({ start }: Token, { text }: Line): string {
  return text.slice(Math.max(0, start - STAMP_REACH), start);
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

const squeeze = (text: string): string => text.replace(/\s/g, '');

/** `three (3) months` is `3 months`, `12 months` is `one year`, and `1.5%` is `1.50%`. */
function amountOf({ kind, text: written }: Token): string {
  const text = written.replace(/^\D*\((\d+)\)/, '$1');
  const [figure] = kind === 'number' ? [] : findFigures(text);
  const value = figure?.text === text && figure.values.length === 1 ? figure.values.join() : null;
  // The value of a count of days does not say whether they are working days.
  if (value !== null && (kind !== 'duration' || /^P\d+M$/.test(value) || PLAIN_DAYS.test(text))) return value;
  return squeeze(text).toLowerCase();
}

/** `€1,200` can be read in two ways, and `1200 EUR` is one of them. */
function mayBeSamePrice(from: Token, to: Token): boolean {
  const [[was], [now]] = from.kind === 'money' ? [findFigures(from.text), findFigures(to.text)] : [[], []];
  return was?.text === from.text && now?.text === to.text && sameFigure(was, now);
}

/** Each amount once. */
function without(tokens: Token[], others: Token[]): Token[] {
  const byAmount = new Map(tokens.map((token) => [amountOf(token), token]));
  for (const other of others) byAmount.delete(amountOf(other));
  return [...byAmount.values()];
}
