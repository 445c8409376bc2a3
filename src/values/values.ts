import type { Field } from '../core/rule.js';
import { readDates, sameDate } from './dates.js';
import { localeOf } from './language.js';
import { readMoney, sameMoney } from './money.js';
import { readNumbers, readPercents } from './numbers.js';
import { readTimes } from './times.js';
import { readWeekdays } from './weekdays.js';

export const MAX_VALUE_LENGTH = 500;

interface FieldType {
  read(text: string, locale: Intl.Locale | null): string[];
  same?(left: string, right: string): boolean;
  /** Completes "write it like …". */
  example: string;
}

export const types: Record<Field['type'], FieldType> = {
  text: { read: (text) => [text], same: (a, b) => wordingOf(a) === wordingOf(b), example: 'plain words' },
  number: { read: readNumbers, example: '1299 or 9.99' },
  money: { read: readMoney, same: sameMoney, example: '1299 EUR or 9.99 USD' },
  percent: { read: readPercents, example: '12.5%' },
  date: { read: readDates, same: sameDate, example: '2026-05-03' },
  time: { read: readTimes, example: '17:30 or 09:00-17:00' },
  weekdays: { read: readWeekdays, example: 'Mon-Fri or Sat,Sun' },
};

/** Without case and spacing, except for a space that keeps two numbers apart. */
function wordingOf(text: string): string {
  return text.toLowerCase().replace(/(?<!\d) | (?!\d)/g, '');
}

export function tidy(text: string): string {
  return text
    .normalize('NFC')
    .replace(/[\0\u00ad\u200b\u200e\u200f]/g, '')
    .replace(/\s+/g, ' ')
    .trim();
}

/** Each canonical value that the text can mean: none if it is not of the type, several if it is ambiguous. */
export function valuesOf(type: Field['type'], written: string, language: string | undefined): string[] {
  const text = tidy(written);
  if (text === '' || text.length > MAX_VALUE_LENGTH) return [];
  return mostSpecific(type, types[type].read(text, localeOf(language)));
}

export function sameValue(type: Field['type'], left: string, right: string): boolean {
  return types[type].same?.(left, right) ?? left === right;
}

/** Of values that agree, the one that says most stays: `5 EUR` rather than `5`. */
export function mostSpecific(type: Field['type'], values: string[]): string[] {
  const unique = [...new Set(values)];
  const isCovered = (value: string, at: number): boolean =>
    unique.some(
      (other, place) =>
        (other.length > value.length || (other.length === value.length && place < at)) && sameValue(type, value, other),
    );
  return unique.filter((value, at) => !isCovered(value, at));
}

export function isListed({ type, oneOf }: Field, value: string, language: string | undefined): boolean {
  if (!oneOf) return true;
  return oneOf.some((entry) => valuesOf(type, entry, language).some((listed) => sameValue(type, value, listed)));
}
