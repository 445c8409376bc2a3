import type { Segment } from '../core/comparison.js';
import { align, type Budget, type Gap, gapsBetween, slice, type Span } from './align.js';
import { hasUnit, type Token } from './tokens.js';

/** Unchanged words between two changes are marked with them, if there are this few and the changes are longer. */
const MAX_BRIDGED_TOKENS = 3;

export interface Line {
  /** From 0. */
  index: number;
  text: string;
  /** The line before it, which may be its label. */
  above: string;
  tokens: Token[];
}

/** Tokens that are marked together. */
export interface Run extends Gap {
  /** The stretches of it that really differ. */
  parts: Gap[];
}

/** The runs of tokens that differ between two forms of a line. */
export function changedRuns(before: Line, after: Line, budget: Budget): Run[] {
  const texts = ({ tokens }: Line): string[] => tokens.map(({ text }) => text);
  const matches = align(texts(before), texts(after), budget);
  const runs: Run[] = [];
  for (const gap of gapsBetween(matches, before.tokens.length, after.tokens.length)) {
    let run: Run = { ...gap, parts: [gap] };
    for (let last = runs.at(-1); last && isChanceMatch(last, run, before); last = runs.at(-1)) {
      runs.pop();
      run = {
        before: { start: last.before.start, end: run.before.end },
        after: { start: last.after.start, end: run.after.end },
        parts: last.parts.concat(run.parts),
      };
    }
    runs.push(run);
  }
  return runs;
}

/** A rewritten sentence shares an "of the" with the old one. Left unmarked, those would shred it. */
function isChanceMatch(left: Gap, right: Gap, before: Line): boolean {
  const between = before.tokens.slice(left.before.end, right.before.start);
  if (between.length > MAX_BRIDGED_TOKENS) return false;
  const size = ({ before, after }: Gap): number => Math.max(before.end - before.start, after.end - after.start);
  const [smaller, larger] = [Math.min(size(left), size(right)), Math.max(size(left), size(right))];
  // The bar between two cells stays, so that each shows its own change; and a figure that stayed must not seem to go.
  if (between.some((token) => token.text === '|' || hasUnit(token))) return false;
  // Words that were only cut, or only put in, are no rewriting.
  if (isEmptyIn('before', left, right) || isEmptyIn('after', left, right)) return false;
  const words = between.filter(({ kind }) => kind !== 'sign').length;
  return words < smaller || (words === smaller && 4 * words < larger);
}

const isEmptyIn = (side: keyof Gap, ...gaps: Gap[]): boolean =>
  gaps.every(({ [side]: { start, end } }) => start === end);

/** The line with its runs marked. Its segments spell out both forms exactly, spaces included. */
export function segmentsOf(before: Line, after: Line, runs: Gap[]): Segment[] {
  const segments: Segment[] = [];
  const add = (kind: Segment['kind'], text: string): void => {
    const last = segments.at(-1);
    if (last?.kind === kind) last.text += text;
    else if (text !== '') segments.push({ kind, text });
  };
  const addStretch = (removed: string, added: string): void => {
    const lead = removed.startsWith(' ') && added.startsWith(' ') ? 1 : 0;
    const trail = removed.endsWith(' ') && added.endsWith(' ') && Math.min(removed.length, added.length) > lead;
    if (removed === added) {
      add('same', added);
      return;
    }
    add('same', added.slice(0, lead));
    add('removed', removed.slice(lead, trail ? -1 : undefined));
    add('added', added.slice(lead, trail ? -1 : undefined));
    add('same', trail ? ' ' : '');
  };

  let [left, right, next] = [0, 0, 0];
  for (;;) {
    const run = runs[next]?.before.start === left ? runs[next++] : undefined;
    const [leftEnd, rightEnd] = run ? [run.before.end, run.after.end] : [left, right];
    addStretch(stretch(before, { start: left, end: leftEnd }), stretch(after, { start: right, end: rightEnd }));
    const shared = after.tokens[rightEnd];
    if (!shared) return segments;
    add('same', shared.text);
    [left, right] = [leftEnd + 1, rightEnd + 1];
  }
}

/** The text of some tokens, with the spaces on both sides. */
function stretch({ text, tokens }: Line, { start, end }: Span): string {
  return text.slice(tokens[start - 1]?.end ?? 0, tokens[end]?.start);
}

export function tokensIn(line: Line, side: keyof Gap, runs: Gap[]): Token[] {
  return runs.flatMap((run) => slice(line.tokens, run[side]));
}

export const LEAD_REACH = 45;

/** The characters just before a token. */
export function leadIn({ start }: Token, { text }: Line): string {
  return text.slice(Math.max(0, start - LEAD_REACH), start);
}
