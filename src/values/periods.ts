/** A unit as ISO 8601 counts it, so that two weeks are 14 days and a year is 12 months. */
const UNITS = {
  second: [1, 'S'],
  minute: [60, 'S'],
  hour: [3600, 'S'],
  day: [86_400, 'S'],
  week: [604_800, 'S'],
  month: [1, 'M'],
  year: [12, 'M'],
} as const;
type Unit = keyof typeof UNITS;

/** Patterns over folded text. */
interface Words extends Record<Unit, string> {
  /** The words for `COUNTS`, in their order. */
  counts: string;
}

const COUNTS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 15, 18, 20, 24, 30, 60, 90];

const WORDS: Words[] = [
  {
    counts: `one two three four five six seven eight nine ten eleven twelve fourteen fifteen eighteen twenty
      twenty[-\\s]four thirty sixty ninety`,
    second: 'seconds?',
    minute: 'minutes?|mins?',
    hour: 'hours?|hrs?|h',
    day: '(?:(?:business|working|calendar|consecutive|full)[ -])?days?|nights?',
    week: 'weeks?|wks?',
    month: '(?:(?:calendar|consecutive|full) )?months?|mos?|mths?',
    year: 'years?|yrs?',
  },
  {
    counts: `ein(?:e[mnrs]?)? zwei drei vier funf sechs sieben acht neun zehn elf zwolf vierzehn funfzehn achtzehn zwanzig
      vierundzwanzig drei(?:ß|ss)ig sechzig neunzig`,
    second: 'sekunden?',
    minute: 'minuten?',
    hour: 'stunden?|std|stundig(?:e[mnrs]?)?',
    day: '(?:werk|kalender|arbeits)?tag(?:e[ns]?|ig(?:e[mnrs]?)?)?|nachten?',
    week: 'wochen?|wochig(?:e[mnrs]?)?',
    month: 'monat(?:e[ns]?|s|ig(?:e[mnrs]?)?)?',
    year: 'jahr(?:e[ns]?|ig(?:e[mnrs]?)?)?',
  },
  {
    counts: `une? deux trois quatre cinq six sept huit neuf dix onze douze quatorze quinze dix-huit vingt vingt-quatre
      trente soixante quatre-vingt-dix`,
    second: 'secondes?',
    minute: 'minutes?',
    hour: 'heures?',
    day: 'jours?|nuits?',
    week: 'semaines?',
    month: 'mois',
    year: 'ans|annees?|(?<=\\b(?:1|un) )an',
  },
  {
    counts: `una? dos tres cuatro cinco seis siete ocho nueve diez once doce catorce quince dieciocho veinte veinticuatro
      treinta sesenta noventa`,
    second: 'segundos?',
    minute: 'minutos?',
    hour: 'horas?',
    day: 'dias?|noches?',
    week: 'semanas?',
    month: 'mes(?:es)?',
    year: 'anos?',
  },
  {
    counts: `jed(?:en|n[ae]|nego) dw(?:a|ie|och) trz(?:y|ech) czter(?:y|ech) pie(?:c|ciu) szes(?:c|ciu) sied(?:em|miu)
      os(?:iem|miu) dziewie(?:c|ciu) dziesie(?:c|ciu) jedenas(?:cie|tu) dw[au]nas(?:cie|tu) czternas(?:cie|tu)
      pietnas(?:cie|tu) osiemnas(?:cie|tu) dwadziescia dwadziescia\\scztery trzydzies(?:ci|tu) szescdziesi(?:at|eciu)
      dziewiecdziesi(?:at|eciu)`,
    second: 'sekund[ay]?',
    minute: 'minut[ay]?',
    hour: 'godzin[aey]?|godz',
    day: 'dni(?:a|ach|ow[aey])?|dzien',
    week: 'tygodni(?:e|a|ach)?|tydzien',
    month: 'miesi[ae]c(?:e|y|a|ach)?|mies',
    year: 'lat(?:a|ach)?|(?<!\\d{4} )roku?',
  },
  // Italian, Dutch, Chinese and Japanese, with digits only.
  {
    counts: '',
    second: 'secondi|seconden|秒',
    minute: 'minuti|分钟',
    hour: 'ore|uur|小时|時間',
    day: 'giorn[oi]|(?:werk)?dagen|天|日間|个?工作日',
    week: 'settiman[ae]|weken|周|週間',
    month: 'mes[ei]|maand(?:en)?|[个個ヶか]月',
    year: 'ann[oi]|jaar|年間',
  },
];

const units = Object.keys(UNITS) as Unit[];
const countsOf = ({ counts }: Words): string[] => counts.split(/\s+/).filter(Boolean);
const unitsOf = (words: Words): string => units.map((unit) => words[unit]).join('|');
const DIGITS = String.raw`\d{1,3}(?:[.,]\d{3}|[.,]\d\d?|\d)?`;

/** What leads up to the last word of a longer number: `forty-five days` are not five. */
export const LEADING_COUNT = `(?:${`twenty thirty forty fifty sixty seventy eighty ninety hundred vingts? trente quarante cinquante soixante dix cent
  treinta cuarenta cincuenta sesenta setenta ochenta noventa ciento dwadzie[sś]cia trzydzie[sś]ci czterdzie[sś]ci`
  .split(/\s+/)
  .join('|')})[ -](?:(?:and|et|y)[ -])?`;

/** `30 days`, `30-day`, `thirty days` or `thirty (30) days`, in folded text. A count in words takes units of its language. */
export const PERIOD = `(?:${[
  String.raw`(?:(?:(?:${WORDS.flatMap(countsOf).join('|')}) )?\(${DIGITS}\)|(?<!\d \d/)${DIGITS}\+?)[ -]?(?:${WORDS.map(unitsOf).join('|')})`,
  ...WORDS.filter(({ counts }) => counts).map(
    (words) => `(?<!${LEADING_COUNT})(?:${countsOf(words).join('|')})[ -](?:${unitsOf(words)})`,
  ),
].join('|')})(?![a-z])`;

const unitPatterns = units.map((unit) => ({
  unit,
  pattern: new RegExp(`(?<![a-z])(?:${WORDS.map((words) => words[unit]).join('|')})$`),
}));
const countPatterns = WORDS.flatMap((words) =>
  countsOf(words).map((word, at) => ({ count: COUNTS[at], pattern: new RegExp(`^(?:${word})[ -]`) })),
);

/** What `PERIOD` matched, as `P14D`, `P12M` or `PT5400S`. */
export function readPeriod(folded: string): string[] {
  const digits = /\d[\d.,]*/.exec(folded)?.[0].replace(/[.,](?=\d{3})/, '');
  const spelled = countPatterns.flatMap(({ count, pattern }) => (count && pattern.test(folded) ? [count] : []));
  const count = digits === undefined ? Math.max(...spelled) : Number(digits.replace(',', '.'));
  const unit = unitPatterns.find(({ pattern }) => pattern.test(folded))?.unit;
  if (!unit || !Number.isFinite(count)) return [];

  const [size, base] = UNITS[unit];
  const total = Math.round(count * size * 100) / 100;
  if (base === 'M') return [`P${total}M`];
  return [total % UNITS.day[0] === 0 ? `P${total / UNITS.day[0]}D` : `PT${total}S`];
}
