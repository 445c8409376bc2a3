import { RE2JS } from 're2js';
import type { Edit, Segment } from '../core/comparison.js';
import { literal, MAX_PATTERN_SIZE } from '../read/patterns.js';
import { normaliseLine } from '../read/text/normalise.js';
import { linesOf } from './align.js';
import { loosened, varying } from './noise-patterns.js';
import { isFigure, type Token, tokenize } from './tokens.js';

/** How many words on each side of a change may tie a mask to its place. The fewest that suffice are taken. */
const CONTEXT_SIZES = [2, 4, 8, 16];
/** A longer line is dropped by its beginning and its end. */
const MAX_LITERAL_LENGTH = 300;
const MAX_PATTERN_LENGTH = 2000;
const MAX_ALSO_HIDDEN = 50;

type Risk = 'price' | 'date' | 'duration';
const RISKS: [Risk, Token['kind']][] = [
  ['price', 'money'],
  ['date', 'date'],
  ['duration', 'duration'],
];

export interface IgnoreProposal {
  key: 'masks' | 'dropLines';
  pattern: string;
  /** What the pattern takes from other lines of the two texts. */
  alsoHides: string[];
  /** What is among all that it hides, the edit itself included. */
  risks: Risk[];
}

/** The narrowest pattern that silences an edit, now and when the same place changes again. */
export function proposeIgnore(edit: Edit, texts: { before: string; after: string }): IgnoreProposal {
  const [before, after] = [sideOf(edit.segments, 'removed'), sideOf(edit.segments, 'added')];
  const own = [before, after].filter((line) => line !== '');
  const others = [...new Set([...linesOf(texts.before), ...linesOf(texts.after)])].filter((l) => !own.includes(l));

  const propose = (key: IgnoreProposal['key'], pattern: string): IgnoreProposal => {
    const program = RE2JS.compile(pattern);
    const hiddenIn = (lines: string[]): string[] =>
      lines.filter((line) => program.test(line)).flatMap((line) => (key === 'masks' ? matches(program, line) : line));
    const alsoHides = [...new Set(hiddenIn(others))];
    const kinds = new Set([...hiddenIn(own), ...alsoHides].flatMap(tokenize).map(({ kind }) => kind));
    const risks = RISKS.filter(([, kind]) => kinds.has(kind)).map(([risk]) => risk);
    return { key, pattern, alsoHides: alsoHides.slice(0, MAX_ALSO_HIDDEN), risks };
  };

  let best: IgnoreProposal | undefined;
  for (const pattern of edit.kind === 'changed' ? masksFor(edit.segments) : []) {
    if (!silences(pattern, before, after)) continue;
    const proposal = propose('masks', pattern);
    if (proposal.alsoHides.length === 0) return proposal;
    if (proposal.alsoHides.length < (best?.alsoHides.length ?? Infinity)) best = proposal;
  }
  return best ?? propose('dropLines', dropPattern(own));
}

function sideOf(segments: Segment[], side: 'removed' | 'added'): string {
  return segments.reduce((line, { kind, text }) => (kind === side || kind === 'same' ? line + text : line), '');
}

/** A mask takes its context out of the text too, so those that leave other figures alone come first. */
function masksFor(segments: Segment[]): Set<string> {
  const masks = [false, true].flatMap((overFigures) =>
    CONTEXT_SIZES.map((size) => maskFor(segments, size, overFigures)),
  );
  return new Set(masks);
}

/** One alternative for each place in the line that changes. */
function maskFor(segments: Segment[], size: number, overFigures: boolean): string {
  const reach = (tokens: Token[]): number => {
    let [count, words] = [0, 0];
    for (const token of tokens) {
      if (words === size || count === 3 * size || (isFigure(token) && !overFigures)) break;
      if (token.kind !== 'sign') words++;
      count++;
    }
    return count;
  };
  const parts = segments.map(({ kind, text }, at) => {
    const [previous, next] = [segments[at - 1], segments[at + 1]];
    if (kind === 'removed') return varying(text, next?.kind === 'added' ? next.text : '');
    if (kind === 'added') return previous?.kind === 'removed' ? '' : varying('', text);

    const tokens = tokenize(text);
    const [head, tail] = [previous ? reach(tokens) : 0, next ? reach(tokens.toReversed()) : 0];
    const plural = (part: string): string =>
      // One visitor, two visitors.
      previous && /\d$/.test(previous.text) ? literal(part).replace(/^( [a-z]{2,}?)s?\b/, '$1s?') : literal(part);
    if (head + tail >= tokens.length) return `${previous ? '' : '^'}${plural(text)}${next ? '' : '$'}`;
    const closing = plural(text.slice(0, tokens[head - 1]?.end ?? tokens[0]?.start));
    const opening = literal(text.slice(tokens[tokens.length - tail]?.start ?? tokens.at(-1)?.end));
    return [...(previous ? [closing] : []), ...(next ? [opening] : [])].join('|');
  });
  const anchor = (segment: Segment | undefined, sign: string): string => (segment?.kind === 'same' ? '' : sign);
  return anchor(segments[0], '^') + parts.join('') + anchor(segments.at(-1), '$');
}

function silences(pattern: string, before: string, after: string): boolean {
  // Without any fixed word, `^.+?$` would silence the whole page.
  if (pattern.length > MAX_PATTERN_LENGTH || /^\^(?:\.|\\S|\\pL|\[\^[^\]]*\])\+\?\$$/.test(pattern)) return false;
  const program = RE2JS.compile(pattern);
  const masked = (line: string): string => normaliseLine(program.matcher(line).replaceAll(''));
  return program.programSize() <= MAX_PATTERN_SIZE && masked(before) === masked(after);
}

function matches(program: RE2JS, line: string): string[] {
  const found: string[] = [];
  for (const matcher = program.matcher(line); matcher.find();) found.push(matcher.group(0)?.trim() ?? '');
  return found.filter((text) => text !== '');
}

/** Counters, dates and times in the line may vary. Prices and periods stay fixed, so that a new one is seen. */
function dropPattern(lines: string[]): string {
  const forms = lines.map((line) => {
    const characters = Array.from(line);
    if (characters.length > MAX_LITERAL_LENGTH) {
      const ends = [characters.slice(0, MAX_LITERAL_LENGTH / 2), characters.slice(-MAX_LITERAL_LENGTH / 2)];
      return ends.map((end) => literal(end.join(''))).join('.*');
    }
    const isAge = /\b(?:ago|vor|il y a|hace|temu)\b/i.test(line);
    const loose = loosened(line, ({ kind }) => ['number', 'date', 'time', isAge && 'duration'].includes(kind));
    const isSafe = /\p{L}{2}/u.test(line) && loose.length <= MAX_LITERAL_LENGTH && RE2JS.compile(loose).matches(line);
    return isSafe ? loose : literal(line);
  });
  return forms.map((form) => `^${form}$`).join('|');
}
