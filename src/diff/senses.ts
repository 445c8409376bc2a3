// What a figure stands for, as far as the words around it tell.
import type { FigureValue } from '../core/figure.js';
import { fingerprint } from '../core/fingerprint.js';
import { standingFigures, valueOf } from '../values/statements.js';
import type { Layout } from './layout.js';
import { labelKey } from './places.js';

const BETWEEN_SENTENCES = /(?<=[.!?]) (?=\p{Lu})/u;

/** The figures of the old text that the new one does not have among the same words, and under the same heads. */
export function figuresOfOtherSense(old: Layout, fresh: Layout, language: string | undefined): FigureValue[] {
  const [before, after] = [linesByKey(old), linesByKey(fresh)];
  const ownOf = (layout: Layout, own: Map<string, number>, others: Map<string, number>): [string, FigureValue][] =>
    [...own].flatMap(([key, at]) => (others.has(key) ? [] : sensesIn(layout, at, language)));
  const kept = new Map(ownOf(fresh, after, before));
  return ownOf(old, before, after).flatMap(([sense, figure]) => (kept.has(sense) ? [] : figure));
}

function linesByKey(layout: Layout): Map<string, number> {
  return new Map(
    layout.lines.map((line, at) => [JSON.stringify([line, titleOf(layout, at), layout.columnsOf(at)]), at]),
  );
}

const titleOf = (layout: Layout, at: number): string => labelKey(layout.captionOf(at) ?? '');

function sensesIn(layout: Layout, at: number, language: string | undefined): [string, FigureValue][] {
  const cells = (layout.lines[at] ?? '').split('|');
  return cells.flatMap((cell, column) =>
    cell.split(BETWEEN_SENTENCES).flatMap((sentence) => {
      const figures = standingFigures(sentence, language);
      const words = [...figures, undefined].map((next, n) => sentence.slice(figures[n - 1]?.end, next?.start).trim());
      const heads = [titleOf(layout, at), column > 0 && cells[0], layout.columnsOf(at)?.[column]];
      const place = fingerprint(JSON.stringify([heads, words]));
      return figures.map((found, n): [string, FigureValue] => [`${place} ${n} ${found.text}`, valueOf(found)]);
    }),
  );
}
