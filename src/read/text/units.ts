// "per month": what a price is the price of.
import { findFigures } from '../../values/figures.js';

const UNITS =
  /(?:\/ ?|(?<!\p{L})(?:per|pro|par|por|al|im) )\p{L}[\p{L} /]{0,30}|(?<!\p{L})(?:a (?:day|week|month|year)|(?:billed )?(?:monthly|yearly|annually)|monatlich|jährlich)(?!\p{L})/giu;

/** “Per minute and texts €1” goes on to another thing, and “per person and night” does not. */
const NEXT_ITEM =
  / (?:and|or|but|plus|und|oder|et|ou) (?!(?:par )?(?:night|day|week|month|year|nacht|tag|woche|monat|jahr|nuit|jour|mois) *$).*/iu;

/** The words that may stand between a price and a unit that follows it. After other words, the unit may be another matter's. */
const TRAILING =
  /^(?:net(?:to)?|gross|brutto|(?:in|ex)[ck]l|zzgl|vat|mwst|tax|ttc|ht|usd|eur|gbp|only|each|extra|off|flat|fee|per|user|seat|person)$/i;
/** What may stand between a price and its unit: two words at most, and no other figure or sentence. */
const NEXT_TO = /^(?![^]*[.;!?] )[^\p{L}\d]*(?:\p{L}+(?!\p{L})[^\p{L}\d]*){0,2}$/u;

/** In “€100, per person €20” the unit is the second price's. */
const PAUSE = /[,·•(]| [-–—/] /;

/** “No monthly fee”, “plus monthly fees”, “for Pro members”: what leads up to words that are not this price's unit. */
const NOT_ITS_UNIT = /(?<!\p{L})(?:not?|non|nicht|kein\p{L}*|pas|plus|and|with(?:out)?|for|instead of)\s*$/iu;
/** “A year ago”, “a week before”. */
const POINT_IN_TIME = /^ (?:ago|later|earlier|before|after|ahead|from now)(?!\p{L})/iu;

/** A longer line is a sentence that mentions a price. */
export const MAX_PRICE_LINE = 60;

export interface Unit {
  name: string;
  start: number;
  end: number;
}

export function unitsIn(line: string): Unit[] {
  if (line.length > MAX_PRICE_LINE) return [];
  return [...line.matchAll(UNITS)]
    .filter(({ index }) => !isRate(line, index))
    .map(({ 0: run, index }) => {
      const text = run.replace(NEXT_ITEM, '');
      return { name: text.trim().replace(/^\/ ?/, 'per '), start: index, end: index + text.length };
    });
}

/** The stroke of `250 Mbit/s` belongs to that quantity, and the one of `9 EUR/month` to the price. */
function isRate(line: string, at: number): boolean {
  return (
    line[at] === '/' &&
    /(?<![\p{Sc}\d.,])\d[\d.,]* ?\p{L}+$/u.test(line.slice(0, at)) &&
    !findFigures(line).some(({ end }) => end === at)
  );
}

/** The price that a unit follows, or else the one that it leads up to. In `€19 a month, plus €30`, that is €19 alone. */
export function priceOf(unit: Unit, line: string): { start: number; end: number } | undefined {
  if (NOT_ITS_UNIT.test(line.slice(0, unit.start)) || POINT_IN_TIME.test(line.slice(unit.end))) return undefined;
  const prices = findFigures(line).filter(({ kind }) => kind === 'amount' || kind === 'percentage');
  const gapTo = ({ start, end }: { start: number; end: number }): string =>
    end <= unit.start ? line.slice(end, unit.start) : line.slice(unit.end, start);
  const mayTrail = (gap: string): boolean => (gap.match(/\p{L}+/gu) ?? []).every((word) => TRAILING.test(word));
  const beside = prices.filter(
    (price) =>
      NEXT_TO.test(gapTo(price)) && (price.end <= unit.start ? mayTrail(gapTo(price)) : price.start > unit.start),
  );
  return beside.find((price) => !PAUSE.test(gapTo(price))) ?? beside[0];
}
