import type { Edit, Figure } from '../core/comparison.js';
import type { Place } from '../core/reading.js';
import { type Gap, slice } from './align.js';
import { placeOfFigure } from './places.js';
import { isFigure, type Token } from './tokens.js';
import { type Line, type Run, tokensIn } from './words.js';

type Topic = Edit['topic'];

/** A word that changes this close to a price may change what the price means: `per month`, `per week`. */
const NEAR_PRICE_TOKENS = 3;
const STAMP_REACH = 45;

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
  const isStamp = line.text.length <= 2 * STAMP_REACH && STAMP_WORDS.test(line.text);
  if (isStamp && figures.length > 0 && figures.every((token) => isDateStamp(token, line))) return 'date_stamp';
  return figures.some(hasUnit) ? 'figure' : 'wording';
}

export function topicOfChange(before: Line, after: Line, runs: Run[]): Topic {
  const [removed, added] = [tokensIn(before, 'before', runs), tokensIn(after, 'after', runs)];
  if (substance(removed) === substance(added)) return 'layout';
  if (removed.every((token) => isDateStamp(token, before)) && added.every((token) => isDateStamp(token, after))) {
    return 'date_stamp';
  }
  const nearby = (line: Line, side: keyof Gap): Token[] =>
    runs.flatMap(({ [side]: { start, end } }) =>
      line.tokens.slice(Math.max(0, start - NEAR_PRICE_TOKENS), end + NEAR_PRICE_TOKENS),
    );
  const figures = movedFigures(before, after, runs).map(({ topic }) => topic);
  const isNearPrice = [...nearby(before, 'before'), ...nearby(after, 'after')].some(({ kind }) => kind === 'money');
  if (isNearPrice || figures.includes('money')) return 'money';
  const newOrGone = [...without(removed.filter(hasUnit), added), ...without(added.filter(hasUnit), removed)];
  return figures.includes('figure') || newOrGone.length > 0 ? 'figure' : 'wording';
}

/** The figures that took the place of others of their kind. */
export function movedFigures(before: Line, after: Line, runs: Run[], place?: Place): Figure[] {
  const figuresIn = (gap: Gap, isRewrite: boolean): Figure[] => {
    const [removed, added] = [slice(before.tokens, gap.before), slice(after.tokens, gap.after)];
    // Within rewritten prose, a bare number rarely stands for the one that was there before.
    const [gone, come] = [removed.filter(isRewrite ? hasUnit : isFigure), added.filter(isRewrite ? hasUnit : isFigure)];
    const isSingle = !isRewrite && gone.length === 1 && come.length === 1;
    const pairs = isSingle
      ? zip(gone, come)
      : [...new Set(gone.map(({ kind }) => kind))].flatMap((kind) =>
          counterparts(ofKind(gone, kind), ofKind(come, kind)),
        );
    return pairs
      .filter(([from, to]) => amountOf(from) !== amountOf(to) && isEndOfRange(from, before) === isEndOfRange(to, after))
      .map(([from, to]) => {
        const noun = to === added.at(-1) && from === removed.at(-1) ? countedNoun(from, to, after) : '';
        const topic = topicOfFigure(from, to, after);
        const where = place && topic !== 'date_stamp' && placeOfFigure(place, after.text, to.start);
        return { before: from.text + noun, after: to.text + noun, topic, ...(where && { place: where }) };
      });
  };
  return runs.flatMap((run) => {
    const tokens = [...tokensIn(before, 'before', [run]), ...tokensIn(after, 'after', [run])];
    const isRewrite = ofKind(tokens, 'word').length > 2;
    const figures = figuresIn(run, isRewrite);
    return figures.length > 0 ? figures : run.parts.flatMap((part) => figuresIn(part, isRewrite));
  });
}

/** One end of `14–21 days`, or of `1 1/2 years`, is no successor of `30 days`. */
function isEndOfRange(token: Token, line: Line): boolean {
  const following = line.text.slice(token.end, token.end + 8);
  return (
    /\d(?:[-–/]| – | to | bis )$/.test(leadIn(token, line)) || /^(?:[-–]| – | to | bis )\p{Sc}?\d/u.test(following)
  );
}

/** In their order, if as many have come as have gone. */
function counterparts(gone: Token[], come: Token[]): [Token, Token][] {
  const [left, right] = gone.length === come.length ? [gone, come] : [without(gone, come), without(come, gone)];
  return left.length === right.length ? zip(left, right) : [];
}

function zip(left: Token[], right: Token[]): [Token, Token][] {
  return left.flatMap((token, at): [Token, Token][] => (right[at] ? [[token, right[at]]] : []));
}

function topicOfFigure(from: Token, to: Token, line: Line): Figure['topic'] {
  if (from.kind === 'money' || to.kind === 'money') return 'money';
  if (isDateStamp(to, line)) return 'date_stamp';
  return to.kind === 'number' && PRICE_WORDS.test(leadIn(to, line)) ? 'money' : 'figure';
}

/** `5 → 3` says less than `5 devices → 3 devices`. */
function countedNoun(from: Token, to: Token, line: Line): string {
  if (from.kind !== 'number' || to.kind !== 'number') return '';
  return /^ \p{L}{4,30}(?!\p{L})/u.exec(line.text.slice(to.end, to.end + 32))?.[0] ?? '';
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
/** `three (3) months` is `3 months`. */
const amountOf = ({ text }: Token): string => squeeze(text.replace(/^\D*\((\d+)\)/, '$1')).toLowerCase();
const hasUnit = (token: Token): boolean => isFigure(token) && token.kind !== 'number';
const ofKind = (tokens: Token[], kind: Token['kind']): Token[] => tokens.filter((token) => token.kind === kind);

/** Each amount once. */
function without(tokens: Token[], others: Token[]): Token[] {
  const byAmount = new Map(tokens.map((token) => [amountOf(token), token]));
  for (const other of others) byAmount.delete(amountOf(other));
  return [...byAmount.values()];
}
