import { RE2JS } from 're2js';
import type { Edit } from '../core/comparison.js';
import { distinct } from '../core/lists.js';
import { guardedFiguresIn, masked, noiseIn, overlap } from '../read/noise.js';
import { literal, MAX_PATTERN_SIZE } from '../read/patterns.js';
import { normaliseLine } from '../read/text/normalise.js';
import { findFigures } from '../values/figures.js';
import { linesOf } from './align.js';
import { type LinePart, partsOf, sideOf } from './line-parts.js';
import { guarded, numberGuards, varying } from './noise-patterns.js';
import { isFigure, type Token, tokenize } from './tokens.js';

/** How many words on each side of a change may tie a mask to its place. The fewest that suffice are taken. */
const CONTEXT_SIZES = [2, 4, 8, 16];
const CLAUSE_MARKS = new Set([',', ';', '.', '!', '?']);
/** A longer line is dropped by its beginning and its end. */
const MAX_LITERAL_LENGTH = 300;
const MAX_PATTERN_LENGTH = 2000;
const MAX_HIDDEN = 50;

const RISKS = { amount: 'price', percentage: 'percentage', period: 'period', date: 'date' } as const;
export type Risk = (typeof RISKS)[keyof typeof RISKS];

export interface NoisePattern {
  key: 'masks' | 'dropLines';
  pattern: string;
}

/** What a pattern takes out of a text, and what kinds of figure are among that. */
export interface Hidden {
  passages: string[];
  risks: Risk[];
}

export interface IgnoreProposal extends NoisePattern {
  /** What the pattern takes from other lines of the two texts. */
  alsoHides: string[];
  /** What is left of the edited line. If that is nothing, its removal would go unseen. */
  rest: string;
  /** What is among all that it hides, the edit itself included. */
  risks: Risk[];
}

/** A part of the line, and whether the editor has said that it is noise. */
interface Part extends LinePart {
  isNoise: boolean;
  holdsFigure: boolean;
}

/**
 * The narrowest pattern that silences the chosen parts of an edit, now and when the same places change again; null if
 * there is none. `chosen` are places in `partsOf(edit)`.
 */
export function proposeIgnore(
  edit: Edit,
  chosen: number[],
  texts: { before: string; after: string },
): IgnoreProposal | null {
  const parts = withChoice(partsOf(edit), chosen);
  const own = distinct([sideOf(parts, 'before'), sideOf(parts, 'after')]);
  const others = distinct([...linesOf(texts.before), ...linesOf(texts.after)]).filter((line) => !own.includes(line));
  const propose = (noise: NoisePattern): IgnoreProposal => ({
    ...noise,
    alsoHides: hiddenInLines(noise, others).passages,
    rest: noise.key === 'dropLines' ? '' : masked(sideOf(parts, 'after'), RE2JS.compile(noise.pattern)).trim(),
    risks: hiddenInLines(noise, [...own, ...others]).risks,
  });

  let best: IgnoreProposal | undefined;
  for (const pattern of edit.kind === 'changed' ? masksFor(parts) : []) {
    if (!silences(pattern, parts)) continue;
    const proposal = propose({ key: 'masks', pattern });
    if (!best || hidesLess(proposal, best)) best = proposal;
    if (best.alsoHides.length === 0) return best;
  }
  if (best || parts.some((part) => !part.isNoise && part.before !== part.after)) return best ?? null;
  const pattern = dropPatterns(parts).find(
    (each) => fits(each) && own.every((line) => noiseIn(line, RE2JS.compile(each)).length > 0),
  );
  return pattern === undefined ? null : propose({ key: 'dropLines', pattern });
}

/** A figure that leaves the watch weighs more than any other words that do. */
function hidesLess(one: IgnoreProposal, other: IgnoreProposal): boolean {
  return (one.risks.length - other.risks.length || one.alsoHides.length - other.alsoHides.length) < 0;
}

export function hiddenBy(noise: NoisePattern, text: string): Hidden {
  return hiddenInLines(noise, linesOf(text));
}

function hiddenInLines({ key, pattern }: NoisePattern, lines: string[]): Hidden {
  const program = RE2JS.compile(pattern);
  const found = lines.flatMap((line) => {
    const matches = noiseIn(line, program);
    const spans = key === 'dropLines' && matches.length > 0 ? [{ start: 0, end: line.length }] : matches;
    const figures = spans.length > 0 ? findFigures(line) : [];
    return spans.map((span) => ({
      passage: line.slice(span.start, span.end).trim(),
      kinds: figures.filter((figure) => overlap(figure, span)).map(({ kind }) => kind),
    }));
  });
  const kinds = new Set<string>(found.flatMap((each) => each.kinds));
  return {
    passages: distinct(found.map(({ passage }) => passage))
      .filter(Boolean)
      .slice(0, MAX_HIDDEN),
    risks: Object.entries(RISKS).flatMap(([kind, risk]) => (kinds.has(kind) ? risk : [])),
  };
}

function withChoice(parts: LinePart[], chosen: number[]): Part[] {
  const sides = (['before', 'after'] as const).map((side) => {
    const figures = guardedFiguresIn(sideOf(parts, side));
    let end = 0;
    return parts.map((part) => {
      const span = { start: end, end: (end += part[side].length) };
      return figures.some((figure) => overlap(figure, span));
    });
  });
  return parts.map((part, at) => ({
    ...part,
    isNoise: part.varies && chosen.includes(at),
    holdsFigure: sides.some((side) => side[at]),
  }));
}

/** Only where the editor has chosen a figure may another take its place, and then only one of its form. */
function wildcardFor({ before, after, holdsFigure }: Part, anyWords: boolean): string {
  return holdsFigure ? varying(before, after, false) : guarded(varying(before, after, anyWords));
}

type ContextEnd = (next: Token, last: Token | undefined) => boolean;

/** A mask takes its context out of the text too, so those that leave other clauses and figures alone come first. */
function masksFor(parts: Part[]): string[] {
  const limits: ContextEnd[] = [
    (next, last) => isFigure(next) || CLAUSE_MARKS.has(last?.text ?? ''),
    isFigure,
    () => false,
  ];
  // No guard keeps a chosen figure's wildcard from the figures of lines that come later. Only more words can.
  const sizes = parts.some(({ isNoise, holdsFigure }) => isNoise && holdsFigure)
    ? CONTEXT_SIZES.slice(-1)
    : CONTEXT_SIZES;
  return distinct(limits.flatMap((endsContext) => sizes.map((size) => maskFor(parts, size, endsContext))));
}

/** One alternative for each run of noise, with the words beside it. Null if one would be tied to no word. */
function maskFor(parts: Part[], size: number, endsContext: ContextEnd): string | null {
  const reach = (tokens: Token[]): number => {
    let [count, words] = [0, 0];
    for (const token of tokens) {
      if (words === size || count === 3 * size || endsContext(token, tokens[count - 1])) break;
      if (token.kind !== 'sign') words++;
      count++;
    }
    return count;
  };
  const runs: { pattern: string; context: string }[] = [];
  let run = { pattern: '^', context: '' };
  const extend = (text: string, pattern = literal(text)): void => {
    run = { pattern: run.pattern + pattern, context: run.context + text };
  };
  parts.forEach((part, at) => {
    if (part.isNoise) {
      extend('', wildcardFor(part, true));
      return;
    }
    const [previous, next] = [parts[at - 1], parts[at + 1]];
    const text = part.varies ? '' : part.after;
    const tokens = tokenize(text);
    const [head, tail] = [previous?.isNoise ? reach(tokens) : 0, next?.isNoise ? reach(tokens.toReversed()) : 0];
    // One visitor, two visitors.
    const afterNoise = (some: string): string =>
      previous && /\d$/.test(previous.after) ? literal(some).replace(/^( [a-z]{2,}?)s?\b/, '$1s?') : literal(some);
    const isBetweenNoise = [previous, next].every((other) => other?.isNoise ?? true);
    if (!part.varies && isBetweenNoise && head + tail >= tokens.length) {
      extend(text, afterNoise(text));
      return;
    }

    if (previous?.isNoise) {
      const closing = text.slice(0, tokens[head - 1]?.end ?? tokens[0]?.start);
      extend(closing, afterNoise(closing));
      runs.push(run);
    }
    run = { pattern: '', context: '' };
    if (next?.isNoise) extend(text.slice(tokens[tokens.length - tail]?.start ?? tokens.at(-1)?.end));
  });
  if (run.pattern !== '') runs.push({ ...run, pattern: `${run.pattern}$` });
  const areTied = runs.length > 0 && runs.every(({ context }) => /\p{L}/u.test(context));
  return areTied ? numberGuards(runs.map(({ pattern }) => pattern).join('|')) : null;
}

/** Whether the noise goes, and every other change in the line still shows. */
function silences(pattern: string, parts: Part[]): boolean {
  if (!fits(pattern)) return false;
  const program = RE2JS.compile(pattern);
  const read = (isOld: (part: Part) => boolean): string =>
    normaliseLine(masked(parts.map((part) => (isOld(part) ? part.before : part.after)).join(''), program));
  const now = read(() => false);
  const kept = parts.filter(({ varies, isNoise }) => varies && !isNoise);
  return read(({ isNoise }) => isNoise) === now && kept.every((one) => read((part) => part === one) !== now);
}

function fits(pattern: string): boolean {
  return pattern.length <= MAX_PATTERN_LENGTH && RE2JS.compile(pattern).programSize() <= MAX_PATTERN_SIZE;
}

/** The whole line, in which only the noise may vary; or else its beginning and its end. */
function dropPatterns(parts: Part[]): string[] {
  const whole = parts.map((part) => (part.isNoise ? wildcardFor(part, false) : literal(part.after))).join('');
  const byEnds = distinct([sideOf(parts, 'before'), sideOf(parts, 'after')]).map((line) => {
    const characters = Array.from(line);
    if (characters.length <= MAX_LITERAL_LENGTH) return literal(line);
    const ends = [characters.slice(0, MAX_LITERAL_LENGTH / 2), characters.slice(-MAX_LITERAL_LENGTH / 2)];
    return ends.map((end) => literal(end.join(''))).join(guarded('.*'));
  });
  return [[whole], byEnds].map((forms) => numberGuards(forms.map((form) => `^${form}$`).join('|')));
}
