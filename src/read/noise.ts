import type { RE2JS } from 're2js';
import { findFigures } from '../values/figures.js';

/** A match does not count where a group with a name such as `noFigure1` touches an amount, a percentage or a period. */
export const NO_FIGURE = 'noFigure';

export interface Span {
  start: number;
  end: number;
}

/** A word that names a currency or a percentage counts by itself, since its number may be spelled out. */
export function guardedFiguresIn(line: string): Span[] {
  const figures = findFigures(line).filter(({ kind }) => kind !== 'date' && kind !== 'time');
  const units = [...line.matchAll(/\p{L}{3,12}/gu)]
    .filter(([word]) => findFigures(`1 ${word}`).some(({ kind }) => kind === 'amount' || kind === 'percentage'))
    .map(({ 0: word, index }) => ({ start: index, end: index + word.length }));
  return [...figures, ...units];
}

export const overlap = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

/** Where a pattern of `masks` or `dropLines` matches a line. */
export function noiseIn(line: string, pattern: RE2JS): Span[] {
  if (!pattern.test(line)) return [];
  const guards = Object.keys(pattern.namedGroups()).filter((name) => name.startsWith(NO_FIGURE));
  const figures = guards.length > 0 ? guardedFiguresIn(line) : [];
  const spans: Span[] = [];
  for (const matcher = pattern.matcher(line); matcher.find();) {
    const guarded = guards.map((name) => ({ start: matcher.start(name), end: matcher.end(name) }));
    if (!guarded.some((span) => figures.some((figure) => overlap(span, figure))))
      spans.push({ start: matcher.start(), end: matcher.end() });
  }
  return spans;
}

export function masked(line: string, mask: RE2JS): string {
  let [rest, at] = ['', 0];
  for (const { start, end } of noiseIn(line, mask)) [rest, at] = [rest + line.slice(at, start), end];
  return rest + line.slice(at);
}
