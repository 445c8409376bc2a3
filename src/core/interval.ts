import { DAY, HOUR, MINUTE } from './time.js';

export const MIN_INTERVAL = 5 * MINUTE;
export const MAX_INTERVAL = 366 * DAY;

const units = [
  { ms: 7 * DAY, names: ['w', 'week', 'weeks'] },
  { ms: DAY, names: ['d', 'day', 'days'] },
  { ms: HOUR, names: ['h', 'hour', 'hours'] },
  { ms: MINUTE, names: ['m', 'min', 'minute', 'minutes'] },
] as const;

/** Reads `30m`, `6h`, `1d` or `2 weeks` as milliseconds. */
export function parseInterval(text: string): number | null {
  const [, count, name] = /^(\d{1,7})\s*([a-z]+)$/.exec(text.trim().toLowerCase()) ?? [];
  const unit = units.find(({ names }) => names.some((known) => known === name));
  return unit ? Number(count) * unit.ms : null;
}

export function formatInterval(ms: number): string {
  const unit = units.find((candidate) => ms % candidate.ms === 0) ?? units[3];
  return `${Math.round(ms / unit.ms)}${unit.names[0]}`;
}

/** The interval of a source, which was validated when it was given. */
export function intervalOf({ every }: { every: string }): number {
  return parseInterval(every) ?? DAY;
}
