import type { FigureKind } from '../core/figure.js';
import { COMMON_LANGUAGES, monthNames } from './calendar-names.js';
import { fold, perLanguage, UNTIL } from './language.js';
import { currencyNames } from './money.js';
import { PERCENT, SCALE } from './numbers.js';
import { PERIOD } from './periods.js';

// A field says what it holds, so its readers take `3/5` for a date and `9` for a time. Running text does not, and these
// patterns pick out only what is a figure on its face. They run over folded text, and every repetition is bounded.

const r = String.raw;
const oneOf = (words: string[]): string =>
  `(?:${[...new Set(words)]
    .sort((a, b) => b.length - a.length)
    .map((word) => word.replace(/[$.]/g, '\\$&'))
    .join('|')})`;

const START = r`(?<![a-z\d]|\d[.,])`;
const END = r`(?![a-z\d])`;
export const NUMBER = r`(?:\d{1,3}(?:[ '’]\d{3}(?!\d)){1,4}|\d{1,15})(?:[.,]\d{1,10}){0,5}(?!\d)`;

/** Not every ISO code, since `TOP 10`, `ALL 3` and `PHP 8` are no amounts. */
const CODES = 'aed ars bgn brl clp cny czk dkk hkd huf ils inr isk jpy krw mxn nok nzd ron rub sek sgd thb uah zar';
const CURRENCY = oneOf([...currencyNames.map(fold), ...CODES.split(' ')]);
const SIGN_BEFORE = r`(?<![a-z])(?!ft|pound|pfund|dollar|dolar|franken|zl|kc|[円元ユ欧美ド])${CURRENCY}`;
const AMOUNT = r`${NUMBER}(?:[.,]?\^\d\d(?!,?\d|\))|[.,]-{1,2})?${SCALE}?`;
/** In `Plan 2 € 19.90` the sign belongs to what follows it. */
const SIGN_OF_NEXT = r`(?<![.,]\d+ ?\D{1,3}) \d+[.,]\d\d(?!\d| ?${CURRENCY})`;
const AMOUNTS = [
  r`${START}\d{1,6}(?:€\^?| zl )\d\d(?: gr)?(?![.,]?\d| ?[€%]|[a-z])`,
  r`${SIGN_BEFORE} ?(?:${AMOUNT}|\.\d\d(?!\d))(?: ?(?:usd|cad|aud|nzd|sgd|hkd|mxn)(?![a-z]| ?[\d$]))?`,
  r`${START}${AMOUNT} ?${CURRENCY}(?![a-z\d]|${SIGN_OF_NEXT})`,
  r`${START}\d{1,2}(?:[.,]\d{1,4})?(?:p(?!\.m)| ?(?:pence|cents?|ct|¢))${END}`,
];

const HALF = r` ?[ap]\.? ?m(?![a-z])`;
const CLOCK = r`\d{1,2}(?::\d\d){1,2}(?:${HALF}| ?uhr)?|\d{1,2}(?:\.\d\d)?(?:${HALF}| ?uhr| o'clock)|\d{1,2} ?h ?\d\d`;
/** Alone, `17h` is a period. */
const FRENCH_HOUR = r`\d{1,2} ?h(?=${UNTIL}\d{1,2} ?h)|(?<=\d ?h(?:\d\d)?${UNTIL})\d{1,2} ?h`;
const TIME = r`${START}(?<!\d:)(?:${CLOCK}|${FRENCH_HOUR})(?![a-z\d]|:\d)`;

const DAY = r`\d{1,2}(?:st|nd|rd|th|er|o)?`;
const YEAR = r`\.?,?[ -](?:del? )?(?:19|20)\d\d(?!\d)`;
const DEADLINE = r`(?<=\b(?:ends?|until|till|through|thru|by|expires?|from|on|bis|ab|vom|zum|am|au|du|hasta|el|do|od):? )`;
const NUMERIC_DATES = [
  r`(?:19|20)\d\d(?:-\d\d-\d\d|[./]\d\d?[./]\d\d?| ?年 ?\d\d? ?月 ?\d\d? ?日)|\d\d? ?月 ?\d\d? ?日`,
  r`\d\d?(?:\. ?\d\d?\. ?|/\d\d?/|-\d\d?-)(?:19|20)\d\d|\d\d?/\d\d?/\d\d|\d\d\.\d\d\.\d\d`,
];

/** Short names that are words somewhere (`3 out of 5`, `2 Gen`) count only in their own language, or before a year. */
function namedDates(language: string): string[] {
  const namesIn = (languages: string[]): string[] => languages.flatMap(monthNames).map(([name]) => fold(name));
  const all = namesIn([...COMMON_LANGUAGES, language]);
  const plain = [...all.filter((name) => name.length > 3), ...namesIn(['en', 'de', language]), 'sept'];
  const month = r`(?:${oneOf(plain)}|${oneOf(all)}(?=${YEAR}))(?![a-z])`;
  return [
    r`${DAY}\.?[ -]?(?:of |de )?${month}(?:${YEAR}|(?<=-[a-z]{3})-\d\d)?`,
    r`${month}\.? (?:the )?${DAY}(?![a-z\d]|[.,:]\d\d?(?!\d)| ?%)(?:${YEAR})?`,
  ];
}

/** In the order in which they get a passage: `3 May 2026` is a date before `2026 €` is an amount. */
export const figurePatterns = perLanguage((language): [FigureKind, RegExp][] => {
  const patterns: [FigureKind, string][] = [
    ['date', r`${START}(?<![$€£/])(?:${[...NUMERIC_DATES, ...namedDates(language)].join('|')})(?!\d|[./]\d)`],
    ['amount', AMOUNTS.join('|')],
    ['percentage', r`${START}${NUMBER} ?(?:${PERCENT})(?!\d[\da-f])`],
    ['time', TIME],
    ['period', `${START}${PERIOD}`],
    ['date', r`${DEADLINE}\d\d?(?:/\d\d?|\.\d\d?\.)(?![\d/])`],
  ];
  return patterns.map(([kind, pattern]) => [kind, new RegExp(pattern, 'gu')]);
});
