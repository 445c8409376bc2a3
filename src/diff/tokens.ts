import { COMMON_LANGUAGES, monthNames } from '../values/calendar-names.js';
import { LEADING_COUNT } from '../values/periods.js';
import type { Span } from './align.js';

const figureKinds = ['date', 'time', 'money', 'percent', 'duration', 'quantity', 'number'] as const;
const kinds = ['link', 'reference', ...figureKinds, 'word', 'sign'] as const;

/** The smallest thing that is marked. A figure is one token with its unit, so `30 days` changes as a whole. */
export interface Token extends Span {
  text: string;
  /** A `reference` is a place in the document: the number of a list item, or `Section 4.2`. */
  kind: (typeof kinds)[number];
}

const r = String.raw;
const oneOf = (words: string): string => `(?:${words.trim().split(/\s+/).join('|')})`;

/** Scripts that put no spaces between words are compared character by character. */
const UNSPACED = r`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ー]`;
const LETTER = r`(?:(?!${UNSPACED})[\p{L}\p{M}\p{N}])`;
const END = `(?!${LETTER})`;

const NUMBER = r`(?:(?<![^ (])[-−])?(?:\d{1,3}(?: \d{3}(?!\d)){1,4}|\p{Nd}{1,40})(?:[.,'’]\p{Nd}{1,40}){0,6}`;
const SPELLED = oneOf(`
  one two three four five six seven eight nine ten eleven twelve fourteen fifteen eighteen twenty thirty forty sixty
  ninety eine[mnrs]? zwei drei vier fünf sechs sieben acht zehn zwölf vierzehn dreißig une? deux trois quatre cinq
  sept huit dix douze quatorze quinze trente soixante dos tres cuatro cinco seis siete diez doce catorce quince treinta
  dwa dwóch trzy trzech siedmiu czternastu trzydziestu`);
const IN_WORDS = `(?:${SPELLED} (?=hundred))?(?:${LEADING_COUNT}){0,3}${SPELLED}`;
/** `30`, `thirty` or `thirty (30)`. */
const COUNT = r`(?:${IN_WORDS} \(\d{1,4}\)|\(\d{1,4}\)|${NUMBER}|${IN_WORDS}(?=[ -])|[一二两三四五六七八九十百]{1,4})`;
const CURRENCY_CODE = oneOf('EUR USD GBP CHF PLN CZK SEK NOK DKK HUF RON JPY CNY RMB CAD AUD NZD INR BRL MXN');
const CURRENCY_BEFORE = r`(?:(?:US|CA|AU|NZ|HK|[ACRS])?\p{Sc}|${CURRENCY_CODE}|Fr\.)`;
const CURRENCY_AFTER = r`(?:\p{Sc}|[美欧日]?元|円|(?:${CURRENCY_CODE}|${oneOf(`
  euros? dollars? dólares pounds? pence cents? francs? franken zł złotych złote kč kr`)})${END})`;
const SCALE = `(?: ?${oneOf(r`k m bn million(?:s|en)? billions? mio\.?`)}${END})?`;
const DAY_KIND = oneOf('business working calendar consecutive full');
const PERIOD = oneOf(`
  seconds? minut(?:es?|en|os?|y)? mins? hours? hrs? h days? nights? weeks? months? years? sekunden? stunden?
  (?:werk|kalender|arbeits)?tag(?:e[ns]?)? wochen? monat(?:e[ns]?)? jahr(?:e[ns]?)? heures? jours? semaines? mois ans?
  années? horas? d[ií]as? semanas? mes(?:es|[ei])? años? godzin[ya]? dni dzień tygodni[ea]? miesi[ąę]c[eya]? lata? roku?
  giorn[oi] ann[oi] dagen weken maanden jaar`);
const UNIT = oneOf('[kmgt]i?b [kmg]o [kmg]bit/s [kmg]bps bytes kwh? k?m [cm]m miles? k?g lbs? m?l °[cf]');
const TIME = r`(?:\d{1,2}(?::\d\d){0,2} ?[ap]\.?m${END}|\d{1,2}(?::\d\d){1,2}(?: Uhr)?|\d{1,2}h\d\d|\d{1,2} Uhr)${END}`;
const PART = oneOf(r`sections? clauses? articles? art\. paragraphs? chapters? abschnitt ziffer artikel §§?`);
const LIST_NUMBER = r`^(?:(?:(?:\d{1,2}|[a-z])\.){2,6}|\d{1,3}(?:\.\d{1,3}){0,5}[.)]|\(?(?:[a-z]|[ivx]{1,5}|\d{1,3})\)|(?:[a-z]|[ivx]{1,5})\.)(?= )`;

function datePattern(): string {
  const names = new Set(COMMON_LANGUAGES.flatMap(monthNames).map(([name]) => name));
  const month = r`(?:${[...names].join('|')})${END}`;
  const day = r`\d{1,2}(?:st|nd|rd|th|er|º)?`;
  const year = r`\.?,? (?:de )?\d{4}`;
  return `(?:${[
    r`\d{4}-\d\d-\d\d(?:T[\d:.]{5,18}(?:Z|[+-]\d\d:?\d\d)?)?`,
    r`\d{1,2}[./-]\d{1,2}[./-]\d{4}|\d{4}[./]\d{1,2}[./]\d{1,2}|\d{1,2}/\d{1,2}/\d\d|\d\d\.\d\d\.\d\d`,
    r`${day}\.? (?:of |de )?${month}(?:${year})?`,
    r`${month}(?:\.? ${day}${END}(?:${year})?|${year})`,
    r`(?:\d{4} ?年 ?)?\d{1,2} ?月 ?\d{1,2} ?日|\d{4} ?年 ?\d{1,2} ?月`,
  ].join('|')})(?:(?<=[月日])|${END})`;
}

function tokenPattern(): RegExp {
  const date = datePattern();
  const patterns: Record<Token['kind'], string> = {
    link: r`(?:https?://|mailto:|www\.|(?<![^ (<\[])\.{0,2}/(?=[\w%])(?![\w:-]{1,40}>))[^\s<>"\]）。，]{0,2000}[^\s<>"\]）。，).,;:]|[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,5}`,
    reference: r`(?!${date})${LIST_NUMBER}|(?:${PART} ?(?:[a-z]\.)?|[a-z]\.(?<!\w..))\d{1,3}(?:\.\d{1,3}){0,5}${END}(?:(?<=^\S{3,12})\.)?`,
    date,
    time: TIME,
    money: r`\d{1,6}€\d\d(?![.,]?\d)${END}|${CURRENCY_BEFORE} ?${NUMBER}${SCALE}|${NUMBER}(?:[.,][-–])?${SCALE} ?${CURRENCY_AFTER}`,
    percent: r`${NUMBER} ?(?:[%％‰]|${oneOf('percent prozent procent')}${END})`,
    duration: r`${COUNT}(?:[ -]?(?:${DAY_KIND} )?${PERIOD}${END}| ?(?:[个個ヶか]月|个?工作日|小时|時間|分钟|[日週年]間?|周岁?|[天岁歳]))`,
    quantity: `${NUMBER} ?${UNIT}${END}`,
    number: `${NUMBER}k?${END}`,
    word: r`${LETTER}{1,200}(?:['’]${LETTER}{1,200})?|\p{sc=Katakana}[\p{sc=Katakana}ー]{0,30}|${UNSPACED}\p{M}{0,5}`,
    sign: r`\p{RI}{2}|\S(?:[\p{M}\p{Emoji_Modifier}]|\u200d\S){0,12}`,
  };
  return new RegExp(kinds.map((kind) => `(${patterns[kind]})`).join('|'), 'giu');
}

/** `4.2 Refunds` at the start of a sentence, or `12 (Indemnity)`: only the capital tells these from figures. */
const NUMBERING =
  /(?<=^|[.:;!?)”"] |^\d{1,2}\. [^.\d]{1,60} )\d{1,2}(?:\.[1-3]?\d){1,5} [\p{Lu}\p{Lo}“"]|\d{1,2}(?:\.\d{1,2}){0,5} \(\p{Lu}\p{Ll}/uy;

let pattern: RegExp | undefined;

/** Everything in the line but its spaces. */
export function tokenize(line: string): Token[] {
  pattern ??= tokenPattern();
  const tokens: Token[] = [];
  for (let match = pattern.exec(line); match; match = pattern.exec(line)) {
    const [text] = match;
    const kind = kinds[match.indexOf(text, 1) - 1] ?? 'sign';
    NUMBERING.lastIndex = match.index;
    const isNumbering = kind === 'number' && NUMBERING.test(line);
    tokens.push({ text, kind: isNumbering ? 'reference' : kind, start: match.index, end: match.index + text.length });
  }
  return tokens;
}

export function isFigure({ kind }: Token): boolean {
  return (figureKinds as readonly string[]).includes(kind);
}

export const SENTENCE_ENDS = new Set(['.', '!', '?', ';', '|', '。']);

/** Words that come and go without changing what a figure is for. */
const FILLERS = new Set('a an the per each every only just now nur jetzt seulement'.split(' '));

export function isFiller(word: string): boolean {
  return FILLERS.has(word.toLowerCase());
}

export function isConjunction(word: string): boolean {
  return /^(?:and|or|und|oder|et|ou)$/.test(word);
}

export function isYear({ text }: Token): boolean {
  return /^20\d\d$/.test(text);
}

export function hasUnit(token: Token): boolean {
  return isFigure(token) && token.kind !== 'number';
}

/** The same for two lines that differ only in the tokens that are left out. */
export function wordsWithout(tokens: Token[], isLeftOut: (token: Token) => boolean): string {
  return tokens.map((token) => (isLeftOut(token) ? '' : token.text)).join(' ');
}

/** Without what the reader marked as struck out. */
export function unstruck(tokens: Token[]): Token[] {
  let tildes = 0;
  return tokens.filter(({ text }, at) => {
    const isMark = text === '~' && [tokens[at - 1]?.text, tokens[at + 1]?.text].includes('~');
    if (isMark) tildes += 1;
    return !isMark && tildes % 4 === 0;
  });
}

/** Those before the first that is an end. */
export function upTo(isEnd: (token: Token) => boolean, tokens: Token[]): Token[] {
  const end = tokens.findIndex(isEnd);
  return end < 0 ? tokens : tokens.slice(0, end);
}

export function squeeze(text: string): string {
  return text.replace(/\s/g, '');
}
