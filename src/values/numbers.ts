import { perLanguage } from './language.js';

/** Digits with whatever separators, to be made sense of by `readNumeral`. */
export const NUMERAL = String.raw`(?:\d{1,3}(?:[ '’]\d{3}(?!\d))+|\d+|(?<![\p{L}\d.,])[.,]\d+)(?:[.,]\d+)*`;
/** Not the m of `m²` or `25 m/m`. */
export const SCALE = String.raw`(?:(?! m/) ?(?:k|m(?![²³\d]|\^[23])|bn|thousand|tys\.?|million(?:s|en)?|millones|millón|mio\.?|mln|billion|mrd\.?|mld)(?!\p{L}))`;
/** Not the dash of `10-20`, `10 -20` or `Basic-5`. */
export const MINUS = String.raw`(?<!\p{L}|[\d%\p{Sc}] ?)[-−–]`;
export const PERCENT = String.raw`%|per ?cent|prozent|pour ?cent|por ciento|procent|proc\.`;

const NUMBER = new RegExp(`(${MINUS})?(${NUMERAL})(e[+-]?\\d{1,2}(?!\\d)|(?! ?m(?!\\p{L}))${SCALE})?`, 'giu');
const PERCENT_SIGN = new RegExp(`^ ?(?:${PERCENT})`, 'i');
const RANGE_START = /^ ?(?:[-–—]|to|bis|à|a|do) ?\d/i;

const decimalMarkOf = perLanguage((language) =>
  new Intl.NumberFormat(language).format(1.5).includes(',') ? ',' : '.',
);

export function readNumbers(text: string, locale: Intl.Locale | null): string[] {
  return [...text.matchAll(NUMBER)].flatMap((match) => valuesOf(match, locale));
}

/** The numbers that have a percent sign, or all of them if none has. */
export function readPercents(text: string, locale: Intl.Locale | null): string[] {
  const matches = [...text.matchAll(NUMBER)];
  const rest = (match: RegExpExecArray): string => text.slice(match.index + match[0].length);
  const signed = matches.filter((match) => PERCENT_SIGN.test(rest(match)) || RANGE_START.test(rest(match)));
  const hasSign = signed.some((match) => PERCENT_SIGN.test(rest(match)));
  if (!hasSign && /[\p{L}\p{Sc}‰]/u.test(text)) return [];
  return (hasSign ? signed : matches).flatMap((match) => valuesOf(match, locale)).map((value) => `${value}%`);
}

function valuesOf([, minus, numeral = '', scale]: RegExpExecArray, locale: Intl.Locale | null): string[] {
  return readNumeral(numeral, locale, { negative: minus !== undefined, exponent: exponentOf(scale) });
}

export function exponentOf(scale: string | undefined): number {
  if (scale === undefined) return 0;
  if (/^e/i.test(scale)) return Number(scale.slice(1));
  return /^ ?[kt]/i.test(scale) ? 3 : /b|mrd|mld/i.test(scale) ? 9 : 6;
}

/** Every value that the digits can have: two for `1,299`, unless the language says what a comma means. */
export function readNumeral(
  numeral: string,
  locale: Intl.Locale | null,
  { negative, exponent }: { negative: boolean; exponent: number },
): string[] {
  const readings = ['.', ','].flatMap((mark) => {
    const [whole = '', fraction = '', ...more] = numeral.split(mark);
    const isGrouped = /^[1-9]\d{0,2}(?:(\D)\d{3}(?:\1\d{3})*|(?:,\d\d)+,\d{3})$/.test(whole);
    if (more.length > 0 || /\D/.test(fraction) || (/\D/.test(whole) && !isGrouped)) return [];
    return [{ mark, value: decimal(whole.replace(/\D/g, ''), fraction, exponent) }];
  });
  const own = readings.filter(({ mark }) => locale && mark === decimalMarkOf(locale.baseName));
  return (own.length > 0 ? own : readings).map(({ value }) => (negative && value !== '0' ? `-${value}` : value));
}

/** Works on digits, so nothing is rounded. */
function decimal(whole: string, fraction: string, exponent: number): string {
  const padding = '0'.repeat(Math.abs(exponent));
  const digits = padding + whole + fraction + padding;
  const point = padding.length + whole.length + exponent;
  const [integer, decimals] = [digits.slice(0, point).replace(/^0+/, ''), digits.slice(point).replace(/0+$/, '')];
  // 1.299 is written 1.2990, which no language reads as a thousand.
  const guard = decimals.length === 3 && integer.length >= 1 && integer.length <= 3 ? '0' : '';
  return (integer || '0') + (decimals && `.${decimals}${guard}`);
}
