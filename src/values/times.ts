import { fold, UNTIL } from './language.js';

const r = String.raw;
const HALF_DAY = 12 * 60;

const CLOCK = r`(?<![\d.:/])(\d{1,2})(?:(?:[:.]| ?h ?)(\d\d)(?::00)?)?(?!\d|[.:/]\d)(?: ?([ap])\.? ?m(?![a-z])\.?| ?(uhr|h|horas|heures?|uur|o'clock)(?![a-z]))?`;
/** A time or a range of two, in folded text. */
export const TIMES = new RegExp(`${CLOCK}(?:${UNTIL}${CLOCK})?`, 'g');
const BETWEEN = /\b(between|zwischen|entre|miedzy) (.{1,20}?) (?:and|und|et|y|a) /g;

const PHRASES: [RegExp, string][] = [
  [
    /24\/7|24 ?h ?\/ ?24|(?:a?round the clock|all day|ganztagig|rund um die uhr|calodobowo|todo el dia)/g,
    '00:00-24:00',
  ],
  [/(?:12 )?\b(?:noon|midday|(?<!apres-)midi|mediodia)\b/g, '12pm'],
  [/(?:12 )?\b(?:midnight|mitternacht|minuit|medianoche|polnocy?)\b/g, '00:00'],
  [/(?<=\d|uhr|h) (?:in the morning|morgens|du matin|de la manana|rano)/g, ' am'],
  [
    /(?<=\d|uhr|h) (?:in the (?:afternoon|evening)|abends|nachmittags|du soir|de l.apres-midi|de la (?:tarde|noche)|wieczorem|po poludniu)/g,
    ' pm',
  ],
  [/ ?(?:uhr|h) (?=[ap]m)/g, ' '],
  [BETWEEN, '$2-'],
];

interface Clock {
  hour: string;
  minute: string | undefined;
  half: string | undefined;
  unit: string | undefined;
}

/** `17:30`, `09:00-17:00`, or several ranges with commas between. Without am or pm, the clock has 24 hours. */
export function readTimes(written: string): string[] {
  const text = PHRASES.reduce((result, [phrase, clock]) => result.replace(phrase, clock), fold(written));
  const found = [...text.matchAll(TIMES)].flatMap(([whole, ...parts]) => {
    const [from, to] = [clockOf(parts), clockOf(parts.slice(4))];
    if (from && to) return [readRange(from, to)];
    if (!from || (/^\d+$/.test(whole) && whole !== text)) return [];
    const minutes = minutesOf(from, from.half);
    return [minutes === null ? [] : [format(minutes)]];
  });
  if (found.some((readings) => readings.length === 0)) return [];
  const all = found.flat();
  // Morning and afternoon hours are one value; two single times are two.
  return all.length === found.length && all.length > 1 && all.every((value) => value.includes('-'))
    ? [[...new Set(all)].sort().join(',')]
    : all;
}

function clockOf([hour, minute, half, unit]: (string | undefined)[]): Clock | null {
  return hour === undefined ? null : { hour, minute, half, unit };
}

function readRange(from: Clock, to: Clock): string[] {
  const isOpen = ({ hour, half, unit }: Clock): boolean => !half && !unit && /^(?:[1-9]|1[0-2])$/.test(hour);
  let start = minutesOf(from, from.half ?? (isOpen(from) ? to.half : undefined));
  const end = minutesOf(to, to.half);
  if (start === null || end === null) return [];
  // `2–5pm` starts in the afternoon, `9–5pm` in the morning.
  if (isOpen(from) && to.half && start >= end) start = (start + HALF_DAY) % (2 * HALF_DAY);
  const range = (until: number): string => `${format(start)}-${format(until === 0 ? 2 * HALF_DAY : until)}`;
  // `9–5` may end at five in the afternoon or in the morning.
  const mayEndLater = isOpen(to) && end <= start && end + HALF_DAY > start && (isOpen(from) || from.half !== undefined);
  return mayEndLater ? [range(end + HALF_DAY), range(end)] : [range(end)];
}

function minutesOf(clock: Clock, half: string | undefined): number | null {
  const [hour, minute] = [Number(clock.hour), Number(clock.minute ?? 0)];
  if (minute > 59 || hour * 60 + minute > 2 * HALF_DAY || (half === 'a' && hour > 12)) return null;
  return (half && hour <= 12 ? (hour % 12) + (half === 'p' ? 12 : 0) : hour) * 60 + minute;
}

function format(minutes: number): string {
  return [Math.floor(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, '0')).join(':');
}
