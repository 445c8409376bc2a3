import { z } from 'zod';
import { jsonIn } from '../shapes.js';

const NAMED_INTERVALS = new Map(
  Object.entries({ hourly: '1h', daily: '1d', weekly: '1w', fortnightly: '2w', monthly: '30d' }),
);
const exactList = z.array(z.string());

/** A cell such as `["a, b", " c"]` says exactly what plain text cannot. */
export function exactEntries(text: string): string[] | null {
  return text.startsWith('["') ? (exactList.safeParse(jsonIn(text)).data ?? null) : null;
}

// Each reader below passes on what it does not understand, for the source's schema to refuse by name.

export function entriesIn(text: string, separator: RegExp): string[] {
  return text
    .split(separator)
    .map((entry) => entry.trim())
    .filter((entry) => entry !== '');
}

export function intervalIn(text: string): string {
  const words = text.toLowerCase().replace(/^every\s+/, '');
  if (words === 'hour' || words === 'day' || words === 'week') return `1${words.charAt(0)}`;
  return NAMED_INTERVALS.get(words) ?? (words === text.toLowerCase() ? text : words);
}

/** `6:00`, `06:00:00`, `6 pm`, or the fraction of a day that Excel stores. */
export function timeIn(text: string): string {
  const clock = (minutes: number): string =>
    [Math.floor(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, '0')).join(':');
  if (/^0([.,]\d+)?$/.test(text)) return clock(Math.round(Number(text.replace(',', '.')) * 24 * 60));

  const [, hour, minute, half] = /^(\d\d?)(?::([0-5]\d)(?::00(?:\.0+)?)?)?\s*(?:([ap])\.?m\.?)?$/i.exec(text) ?? [];
  if (hour === undefined || (half === undefined ? minute === undefined : Number(hour) > 12)) return text;
  const hours = half === undefined ? Number(hour) : (Number(hour) % 12) + (half.toLowerCase() === 'p' ? 12 : 0);
  return clock(hours * 60 + Number(minute ?? 0));
}

/** `14`, `14.0`, `1.40E+01` or `14 days`. `1.000` stays text, since it may be one or a thousand. */
export function countIn(text: string): number | string {
  const [, number] =
    /^(\d{1,15}(?:[.,]00?)?|\d(?:[.,]\d+)?e\+?\d\d?)\s*(?:d|days?)?$/i.exec(text.normalize('NFKC')) ?? [];
  return number === undefined ? text : Number(number.replace(',', '.'));
}

export function yesOrNoIn(text: string): boolean | string {
  if (/^(true|yes|y|x|1|on|wahr|ja|vrai|oui)$/i.test(text)) return true;
  return /^(false|no|n|0|off|falsch|nein|faux|non)$/i.test(text) ? false : text;
}

let tagsByName: Map<string, string> | undefined;

/** `de`, `en_GB`, `German` or `Deutsch`. */
export function languageIn(text: string): string {
  if (/^[a-z]{2,3}([-_]|$)/i.test(text)) return text.replaceAll('_', '-');
  tagsByName ??= languageNames();
  return tagsByName.get(text.toLowerCase()) ?? text;
}

function languageNames(): Map<string, string> {
  const letters = Array.from('abcdefghijklmnopqrstuvwxyz');
  const tags = Intl.DisplayNames.supportedLocalesOf(letters.flatMap((a) => letters.map((b) => a + b)));
  const nameOf = (tag: string, reader: string): string =>
    new Intl.DisplayNames(reader, { type: 'language' }).of(tag) ?? tag;
  return new Map(tags.flatMap((tag) => ['en', tag].map((reader) => [nameOf(tag, reader).toLowerCase(), tag] as const)));
}

/** The id in `<@U123|ann>`, `<#C123>` or `@U123`. */
export function slackIdIn(text: string): string {
  return /^<?(?:[@#]|!subteam\^)([A-Z][A-Z\d]+)(?:\|[^>]*)?>?$/.exec(text)?.[1] ?? text;
}
