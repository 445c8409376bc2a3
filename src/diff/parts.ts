import type { Comparison } from '../core/comparison.js';
import { partsOf, type TextPart } from '../core/documents.js';
import { fingerprint } from '../core/fingerprint.js';
import { pairUp } from '../core/lists.js';
import { byTopic, rankFigures } from './ranking.js';

/** The line of its whole text at which each side begins. */
type Offsets = Record<'before' | 'after', number>;
type Compare = (before: string, after: string, offsets?: Offsets) => Comparison;

const WHOLE: Offsets = { before: 0, after: 0 };

/** The shares of their words that two documents must have in common, tried from the most to the least. */
const LIKENESS = [0.8, 0.6, 0.4];

/** Compares the page with the page, and each document with the one whose place it has, wherever that stood. */
export function compareParts(before: string, after: string, compare: Compare): Comparison {
  const [old, fresh] = [partsOf(before), partsOf(after)];
  if (old.length + fresh.length === 2) return compare(before, after, WHOLE);

  const pairs = pairParts(old, fresh);
  const paired = new Set(pairs.values());
  const end = after.split('\n').length;
  const comparisons = [
    ...fresh.map((part) => {
      const was = pairs.get(part);
      if (!was) return within(part, part.offset - 1, compare('', withHeading(part)));
      const offsets = { before: was.offset, after: part.offset };
      return was.text === part.text ? null : within(part, part.offset, compare(was.text, part.text, offsets));
    }),
    ...old.map((part) => (paired.has(part) ? null : within(part, end, compare(withHeading(part), '')))),
  ].filter((comparison) => comparison !== null);
  // Only headings differ, or the order of the documents.
  return comparisons.length === 0 ? compare(before, after, WHOLE) : joined(comparisons);
}

function pairParts(old: TextPart[], fresh: TextPart[]): Map<TextPart, TextPart> {
  const words = new Map([...old, ...fresh].map((part) => [part, new Set(part.text.toLowerCase().match(/\p{L}+/gu))]));
  const likeness = (one: TextPart, other: TextPart): number => {
    const [these = new Set<string>(), those = new Set<string>()] = [words.get(one), words.get(other)];
    return [...these].filter((word) => those.has(word)).length / Math.max(these.size, those.size);
  };
  const sameAddress = (a: TextPart, b: TextPart): boolean =>
    Boolean(a.heading?.address) && a.heading?.address === b.heading?.address;
  const sameWords = (a: TextPart, b: TextPart): boolean => a.heading?.words === b.heading?.words;
  // Several links may have one address in the text, or all say “Download”.
  const mostAlikeFirst = (test: (a: TextPart, b: TextPart) => boolean): (typeof test)[] => [
    (a, b) => test(a, b) && a.text === b.text,
    ...LIKENESS.map((least) => (a: TextPart, b: TextPart) => test(a, b) && likeness(a, b) >= least),
  ];
  return pairUp(old, fresh, [
    (a, b) => !a.heading && !b.heading,
    ...mostAlikeFirst(sameAddress),
    sameAddress,
    ...mostAlikeFirst(sameWords),
    sameWords,
    ...mostAlikeFirst(() => true),
  ]);
}

function withHeading({ heading, text }: TextPart): string {
  return `${heading?.line ?? ''}\n${text}`;
}

function within({ heading }: TextPart, offset: number, comparison: Comparison): Comparison {
  const document = heading && { document: heading.words || (heading.address ?? '') };
  return { ...comparison, edits: comparison.edits.map((edit) => ({ ...edit, line: edit.line + offset, ...document })) };
}

function joined(comparisons: Comparison[]): Comparison {
  const sum = (count: (comparison: Comparison) => number): number =>
    comparisons.reduce((total, comparison) => total + count(comparison), 0);
  const signatures = comparisons.map(({ signature }) => signature).sort();
  return {
    edits: comparisons.flatMap(({ edits }) => edits).sort(byTopic),
    figures: rankFigures(comparisons.flatMap(({ figures }) => figures)),
    otherPrices: comparisons.some(({ otherPrices }) => otherPrices),
    otherTerms: comparisons.some(({ otherTerms }) => otherTerms),
    linesAdded: sum(({ linesAdded }) => linesAdded),
    linesRemoved: sum(({ linesRemoved }) => linesRemoved),
    wordsAdded: sum(({ wordsAdded }) => wordsAdded),
    wordsRemoved: sum(({ wordsRemoved }) => wordsRemoved),
    signature: signatures.reduce((all, signature) => fingerprint(all + signature)),
    coarse: comparisons.some(({ coarse }) => coarse),
  };
}
