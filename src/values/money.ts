import { exponentOf, MINUS, NUMERAL, readNumbers, readNumeral, SCALE } from './numbers.js';

/** Signs that several currencies share stay as they are, and agree with each of those. */
const SHARED_SIGNS: Record<string, string[]> = {
  $: ['USD', 'CAD', 'AUD', 'NZD', 'SGD', 'HKD', 'MXN', 'ARS', 'CLP', 'COP'],
  '¥': ['JPY', 'CNY'],
  kr: ['SEK', 'NOK', 'DKK', 'ISK'],
};

const NAMES: Record<string, string> = {
  EUR: '€ euro euros eur ユーロ 欧元',
  GBP: '£ pound pounds pfund gbp',
  USD: 'us$ $us u$s us-dollar usd 美元',
  CAD: 'c$ ca$ $ca cad',
  AUD: 'a$ au$ aud',
  NZD: 'nz$',
  HKD: 'hk$',
  SGD: 's$',
  MXN: 'mx$',
  BRL: 'r$',
  CHF: 'fr. sfr. franken chf',
  PLN: 'zł zl złoty złote złotych pln',
  CZK: 'kč',
  HUF: 'ft',
  INR: '₹',
  KRW: '₩',
  TRY: '₺',
  UAH: '₴',
  RUB: '₽',
  ILS: '₪',
  VND: '₫',
  PHP: '₱',
  THB: '฿',
  NGN: '₦',
  JPY: '円',
  CNY: '元 rmb',
  $: '$ dollar dollars dólar dólares dolarów ドル',
  '¥': '¥ ￥',
  kr: 'kr kr.',
};

/** Hundredths, with the currency that they tell. */
const CENTS: Record<string, string> = { p: 'GBP', pence: 'GBP', gr: 'PLN', '¢': '$', ct: '', cent: '', cents: '' };
const FREE = /^(?:free(?: of charge)?|kostenlos|kostenfrei|gratis|gratuite?|gratuito|bezpłatn\p{L}+|za darmo)[.!]?$/iu;

const currencyByName = new Map(
  Object.entries(NAMES).flatMap(([code, names]) => names.split(' ').map((name) => [name, code] as const)),
);
export const currencyNames = [...currencyByName.keys()];
const codes = Intl.supportedValuesOf('currency');
const anyOf = (names: string[]): string =>
  names
    .sort((a, b) => b.length - a.length)
    .map((name) => name.replace(/[$.]/g, '\\$&'))
    .join('|');

const CURRENCY = anyOf([...currencyNames, ...codes]);
const AMOUNT = new RegExp(
  String.raw`(?<minus>${MINUS})?(?:(?<!\p{sc=Latin})(?<before>${CURRENCY}) ?(?<innerMinus>[-−])?)?` +
    String.raw`(?<numeral>${NUMERAL})(?:[.,][-–—]{1,2})?(?<scale>${SCALE})?` +
    String.raw`(?: ?(?<after>${CURRENCY}|(?!p\.[a-z]\b|(?<= )p/[am]\b)(?:${anyOf(Object.keys(CENTS))}))(?![\p{sc=Latin}\d]))?`,
  'giu',
);

/** Amounts such as `1299 EUR`. Numbers without a currency count only where no amount has one, or in a range. */
export function readMoney(written: string, locale: Intl.Locale | null): string[] {
  if (FREE.test(written)) return ['0'];
  // The French `9€99` and the Polish `9 zł 99 gr`.
  const text = withRaisedDigits(written).replace(
    /(?<![\d.,])(\d+) ?(€|zł) ?(\d\d)(?: gr)?(?![\d.,]| ?[€%\p{L}])/gu,
    '$1,$3 $2',
  );
  const matches = [...text.matchAll(AMOUNT)];
  const hasCurrency = (match: RegExpExecArray | undefined): boolean => currenciesOf(match).length > 0;
  if (!matches.some(hasCurrency)) return /[\p{L}\p{Sc}%]/u.test(text) ? [] : readNumbers(written, locale);

  const isRange = (from: RegExpExecArray | undefined, to: RegExpExecArray | undefined): boolean =>
    !!from && !!to && /^ ?(?:[-–—/]|to|bis|à|a|do) ?$/i.test(text.slice(from.index + from[0].length, to.index));
  return matches.flatMap((match, at) => {
    const [previous, next] = [matches[at - 1], matches[at + 1]];
    const source = hasCurrency(match) ? match : isRange(match, next) ? next : isRange(previous, match) && previous;
    if (!source) return [];
    const { minus, innerMinus, numeral = '', scale } = match.groups ?? {};
    const exponent = centsOf(match) !== undefined ? -2 : exponentOf(scale);
    const amounts = readNumeral(numeral, locale, { negative: (minus ?? innerMinus) !== undefined, exponent });
    return currenciesOf(source).flatMap((currency) => amounts.map((amount) => `${amount} ${currency}`.trim()));
  });
}

/** Two raised digits after a whole amount are its cents, as in `$9^99`. Any others point to a footnote. */
function withRaisedDigits(text: string): string {
  return text
    .replace(
      /(?<![\d.,])(\d+|\d{1,3}(?:([.,])\d{3})+)[.,]?(€?)\^(\d\d)(?![\d,)])/g,
      (_, whole: string, group: string | undefined, sign: string, cents: string) =>
        `${whole}${group === '.' ? ',' : '.'}${cents}${sign}`,
    )
    .replace(/(?<!m)\^\d+(?:,\d+)*\)?|(?<=\d)[¹²³⁴⁵⁶⁷⁸⁹]+/g, '');
}

/** Codes count in capitals only: "all", "top" and "try" are words. */
function currencyNamed(name = ''): string | undefined {
  return currencyByName.get(name.toLowerCase()) ?? (codes.includes(name) ? name : undefined);
}

/** The currency of an amount in hundredths. After a currency's own sign, as in `£25p/m`, a p is "per". */
function centsOf(match: RegExpExecArray | undefined): string | undefined {
  const { before, after = '' } = match?.groups ?? {};
  return currencyNamed(before) === undefined ? CENTS[after.toLowerCase()] : undefined;
}

function currenciesOf(match: RegExpExecArray | undefined): string[] {
  const { before, after } = match?.groups ?? {};
  const named = [currencyNamed(before), currencyNamed(after) ?? centsOf(match)].filter((name) => name !== undefined);
  // `$5 CAD` names one currency.
  return named.filter((sign) => !named.some((code) => SHARED_SIGNS[sign]?.includes(code)));
}

/** A side that names no currency is compared by its amount alone. */
export function sameMoney(left: string, right: string): boolean {
  const [[amount, a], [otherAmount, b]] = [left.split(' '), right.split(' ')];
  if (amount !== otherAmount) return false;
  return !a || !b || a === b || !!SHARED_SIGNS[a]?.includes(b) || !!SHARED_SIGNS[b]?.includes(a);
}
