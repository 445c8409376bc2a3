import { monthNames } from './calendar-names.js';
import { fold, inLanguages, perLanguage, UNTIL } from './language.js';

interface Day {
  year: number | null;
  month: number;
  day: number;
}

/** A date in the text, with each day that it can mean. */
interface Mention {
  start: number;
  end: number;
  days: Day[];
}

const r = String.raw;
const DAY = r`\d{1,2}(?:st|nd|rd|th|er|o|\.)?`;
const YEAR = r`(?:\.?,?[ -](?:del? )?(?<year>\d{4}|(?<=-[a-z]+-)\d\d)(?!\d)(?: ?r\.)?)?`;
const ROMAN = 'i ii iii iv v vi vii viii ix x xi xii'.split(' ');
const ONLY_UNTIL = new RegExp(`^${UNTIL}$`);
const DAY_UNTIL = new RegExp(r`(?<![\d.:/-])(\d{1,2})(?:st|nd|rd|th|er|\.)?${UNTIL}$`);
const UNTIL_DAY = new RegExp(r`^${UNTIL}(\d{1,2})(?:st|nd|rd|th)?(?![\d:])(?:,? (\d{4}))?`);

const grammarOf = perLanguage((language) => {
  const months = new Map(monthNames(language).map(([name, number]) => [fold(name), number]));
  for (const [name, number] of [...months]) {
    const short = name.slice(0, 3);
    if ([...months].every(([other, same]) => !other.startsWith(short) || same === number)) months.set(short, number);
  }
  months.set('sept', 9);
  if (language.startsWith('pl')) ROMAN.forEach((numeral, at) => months.set(numeral, at + 1));
  const month = r`(?<![a-z])(?<month>${[...months.keys()].join('|')})(?![a-z])`;
  const forms = [
    r`(?<!\d)(?<year>\d{4})(?:[./-]| ?年 ?)(?<month>\d{1,2})(?:[./-]| ?月 ?)(?<day>\d{1,2})(?!\d)日?`,
    r`(?<![\d-])--(?<month>\d\d)-(?<day>\d\d)(?!\d)`,
    r`(?<!\d)(?<month>\d{1,2}) ?月 ?(?<day>\d{1,2}) ?日`,
    r`(?<!\d)(?<first>\d{1,2})(?<mark>[./-]) ?(?<second>\d{1,2})\k<mark> ?(?<year>\d{4}|\d\d)(?!\d)`,
    r`(?<!\d)(?<day>${DAY})[ -]?(?:of |de )?${month}${YEAR}`,
    r`${month}\.? (?:the )?(?<day>${DAY})(?!\d)${YEAR}`,
    r`(?<![\d./])(?<first>\d{1,2})(?<mark>/|\.(?=\d{1,2}\.))(?<second>\d{1,2})\.?(?![\d/])`,
  ];
  return { months, forms: forms.map((form) => new RegExp(form, 'gu')) };
});

const isMonthFirst = perLanguage((language) => {
  const types = new Intl.DateTimeFormat(language).formatToParts(0).map(({ type }) => type);
  return types.indexOf('month') < types.indexOf('day');
});

/** `2026-05-03`; `--05-03` without a year; `2026-05-01/2026-05-31` for a range. */
export function readDates(written: string, locale: Intl.Locale | null): string[] {
  const text = fold(written);
  return inLanguages(locale, (language) => {
    const mentions = mentionsIn(text, language, locale);
    if (mentions.some(({ days }) => days.length === 0)) return [];
    return rangeOf(text, mentions) ?? mentions.flatMap(({ days }) => days.map(format));
  });
}

function mentionsIn(text: string, language: string, locale: Intl.Locale | null): Mention[] {
  const { months, forms } = grammarOf(language);
  const mentions: Mention[] = [];
  for (const match of forms.flatMap((form) => [...text.matchAll(form)])) {
    const [start, end] = [match.index, match.index + match[0].length];
    if (mentions.some((other) => start < other.end && other.start < end)) continue;
    const { year: digits, month = '', day = '', first, second, mark = '' } = match.groups ?? {};
    const year = digits === undefined ? null : Number(digits.padStart(4, '20'));
    const days = first
      ? eitherOrder({ year, day: Number(first), month: Number(second) }, mark, locale)
      : [{ year, month: months.get(month) ?? Number(month), day: parseInt(day) }].filter(exists);
    mentions.push({ start, end, days });
  }
  // Another language may know the month that this one has passed over.
  const unread = [...text.matchAll(/\d{4}/g)].some(
    ({ index }) => !mentions.some((m) => m.start <= index && index < m.end),
  );
  return unread && !UNTIL_DAY.test(text.slice(mentions[0]?.end)) ? [] : mentions.sort((a, b) => a.start - b.start);
}

/** `03/05/2026` is in May in London and in March in New York, so plain English does not settle it. */
function eitherOrder(dayFirst: Day, mark: string, locale: Intl.Locale | null): Day[] {
  const monthFirst = { ...dayFirst, day: dayFirst.month, month: dayFirst.day };
  const possible = [dayFirst, monthFirst].filter(exists);
  if (possible.length < 2) return possible;
  if (!locale || (locale.language === 'en' && !locale.region)) return mark === '.' ? [dayFirst] : possible;
  if (!isMonthFirst(locale.baseName)) return [dayFirst];
  return locale.region === 'US' && mark !== '.' ? [monthFirst] : possible;
}

/** `1 May to 3 June 2026`, `1–31 May` or `May 1–31`, whose ends share what only one of them says. */
function rangeOf(text: string, [first, second, ...others]: Mention[]): string[] | null {
  if (!first || others.length > 0) return null;
  let ends: [Day, Day][];
  if (second) {
    const between = text.slice(first.end, second.start);
    if (between !== '/' && !ONLY_UNTIL.test(between)) return null;
    ends = first.days.flatMap((from) => second.days.map((to): [Day, Day] => [from, to]));
  } else {
    const [, fromDay] = DAY_UNTIL.exec(text.slice(0, first.start)) ?? [];
    const [, toDay, year] = UNTIL_DAY.exec(text.slice(first.end)) ?? [];
    if (fromDay) ends = first.days.map((to) => [{ ...to, day: Number(fromDay) }, to]);
    else if (!toDay || first.days[0]?.year !== null) return null;
    else ends = first.days.map((from) => [from, { ...from, day: Number(toDay), year: year ? Number(year) : null }]);
  }
  return ends.flatMap(([from, to]) => {
    const start = { ...from, year: from.year ?? (to.year && to.year - (from.month > to.month ? 1 : 0)) };
    return exists(start) && exists(to) ? [`${format(start)}/${format(to)}`] : [];
  });
}

function exists({ year, month, day }: Day): boolean {
  const leapYear = 2024;
  const date = new Date(Date.UTC(year ?? leapYear, month - 1, day));
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
}

function format({ year, month, day }: Day): string {
  const pad = (number: number, length: number): string => String(number).padStart(length, '0');
  return `${year === null ? '-' : pad(year, 4)}-${pad(month, 2)}-${pad(day, 2)}`;
}

/** A side that names no year is compared by its day and month alone. */
export function sameDate(left: string, right: string): boolean {
  const [ends, others] = [left.split('/'), right.split('/')];
  const same = (a: string, b = ''): boolean =>
    a.startsWith('--') || b.startsWith('--') ? a.slice(-5) === b.slice(-5) : a === b;
  return ends.length === others.length && ends.every((end, at) => same(end, others[at]));
}
