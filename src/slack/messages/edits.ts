import type { RichTextBlockElement } from '@slack/types';
import { type Comparison, type Edit, type Figure, lineWithout, type Segment } from '../../core/comparison.js';
import { groupBy } from '../../core/lists.js';
import type { Nature } from '../../core/review/state.js';
import { clip, counted } from '../../core/words.js';
import type { OtherChange } from '../../flows/views/other-changes.js';
import { bold, type Inline, italic, joined, paragraph, quote, struck } from '../blocks/text.js';

/** How much of an edit is shown, in characters. */
export interface Room {
  /** Of the unchanged text on each side of a change. */
  around: number;
  /** Of one run of changed words. */
  run: number;
  /** Of the whole line. */
  line: number;
}

export const ON_A_CARD: Room = { around: 45, run: 220, line: 520 };
const ALONE_ON_A_CARD: Room = { ...ON_A_CARD, run: 500, line: 900 };
export const IN_FULL: Room = { around: 400, run: Infinity, line: Infinity };

const labels = { added: 'Added', removed: 'Removed', moved: 'Moved', changed: null };

/** Edits that follow each other as one quotation. `cut` says that changed words are missing. */
export function excerpt(passage: Edit[], room: Room): { block: RichTextBlockElement; cut: boolean } {
  const [first] = passage;
  const place = first
    ? [
        labels[first.kind],
        first.document && `In “${clip(first.document, 50)}”`,
        first.under && clip(first.under, 60),
        first.wasUnder && `the old text stood under “${clip(first.wasUnder, 60)}”`,
      ]
        .filter(Boolean)
        .join(' · ')
    : '';
  const shown = passage.map((edit) => marked(edit, room));
  const parts = [place !== '' && [italic(place)], ...shown.map(({ inlines }) => inlines)];
  return { block: quote(...joined(parts, '\n')), cut: shown.some(({ cut }) => cut) };
}

/** Lines that were added or removed together, such as a new section, read as one passage. */
function passagesOf(edits: Edit[]): Edit[][] {
  const passages: Edit[][] = [];
  for (const edit of edits) {
    const last = passages.at(-1)?.at(-1);
    if (last && follows(edit, last)) passages.at(-1)?.push(edit);
    else passages.push([edit]);
  }
  return passages;
}

function follows(edit: Edit, last: Edit): boolean {
  if (edit.kind === 'changed' || last.kind !== edit.kind || last.document !== edit.document) return false;
  return last.wasUnder === edit.wasUnder && (edit.wasLine ?? edit.line) - (last.wasLine ?? last.line) === 1;
}

/** Removed words struck out, and added ones bold. */
function marked(edit: Edit, room: Room): { inlines: Inline[]; cut: boolean } {
  const inlines: Inline[] = [];
  let used = 0;
  let cut = false;

  for (const [index, segment] of edit.segments.entries()) {
    if (used >= room.line) {
      inlines.push(' …');
      cut ||= edit.segments.slice(index).some(({ kind }) => kind !== 'same');
      break;
    }
    const text = segment.kind === 'same' ? surroundings(edit, index, room) : clip(segment.text, room.run);
    cut ||= segment.kind !== 'same' && text !== segment.text;
    used += text.length + 20;
    const followsRemoval =
      segment.kind === 'added' && /\S$/.test(removedBefore(edit.segments, index)) && /^\S/.test(text);
    inlines.push(followsRemoval && ' ', { same: text, removed: struck(text), added: bold(text) }[segment.kind]);
    if (segment.kind !== 'same' && text !== segment.text) inlines.push(' ');
  }
  return { inlines, cut };
}

function removedBefore(segments: Segment[], index: number): string {
  const before = segments[index - 1];
  return before?.kind === 'removed' ? before.text : '';
}

/** The words of an unchanged run that stand next to a change. */
function surroundings({ segments }: Edit, index: number, { around, run }: Room): string {
  const text = segments[index]?.text ?? '';
  if (segments.length === 1) return clip(text, Math.min(run, 3 * around));
  const [first, last] = [index === 0, index === segments.length - 1];
  if (text.length <= (first || last ? 1.3 : 2.3) * around) return text;
  const head = text.slice(0, around).replace(/\s\S{0,20}$|[\ud800-\udbff]$/, '');
  const tail = text.slice(-around).replace(/^\S{0,20}\s|^[\udc00-\udfff]/, '');
  if (first) return `…${tail}`;
  return last ? `${head}…` : `${head} … ${tail}`;
}

/** The first edits, and a sentence on the size of the change that says if this is not all. */
export function editsOf(
  comparison: Comparison,
  most: number,
): { quotes: RichTextBlockElement[]; size: string; partial: boolean } {
  const { edits, wordsAdded, wordsRemoved, coarse } = comparison;
  const shown = edits.slice(0, most);
  const passages = passagesOf(shown).map((passage) =>
    excerpt(passage, edits.length <= 2 && most > 2 ? ALONE_ON_A_CARD : ON_A_CARD),
  );
  const partial = shown.length < edits.length || edits.length === 0 || passages.some(({ cut }) => cut);
  const words = [
    wordsAdded > 0 && `${counted(wordsAdded, 'word')} added`,
    wordsRemoved > 0 && `${counted(wordsRemoved, 'word')} removed`,
  ].filter(Boolean);
  const size = [
    `${edits.length === 0 ? 'Changed' : counted(edits.length, 'edit')}${words.length > 0 ? `: ${words.join(', ')}` : ''}.`,
    coarse && 'Too much changed to compare word by word.',
    partial &&
      (shown.length < edits.length
        ? `Only ${shown.length} ${shown.length === 1 ? 'is' : 'are'} shown here.`
        : 'Only part is shown here.'),
  ];
  // Slack runs quotations together unless something stands between them.
  const quotes = passages.flatMap(({ block }, index) => (index === 0 ? [block] : [paragraph(' '), block]));
  return { quotes, size: size.filter(Boolean).join(' '), partial };
}

const MOST_FIGURES = 4;

const isPrice = ({ topic }: Figure): boolean => topic === 'money';

/** The parts of a whole, such as the ends of a range, make one arrow. */
function arrowsOf({ figures }: Comparison): Figure[] {
  const whole = figures.map((figure) => ({ ...figure, ...figure.range }));
  return [...groupBy(whole, ({ before, after, place }) => JSON.stringify([before, after, place])).values()].flatMap(
    (alike) => alike.slice(0, 1),
  );
}

/** Whether a card counts some of the arrows without showing them. */
export function hasMoreFigures(comparison: Comparison): boolean {
  return arrowsOf(comparison).length > MOST_FIGURES;
}

export function figuresOf(comparison: Comparison, most = MOST_FIGURES): Inline[] | null {
  const { otherPrices, otherTerms } = comparison;
  const figures = arrowsOf(comparison);
  const shown = figures.slice(0, most).map(({ before, after, topic, place }): Inline[] => {
    const moved = `${clip(before, 40)} → ${clip(after, 40)}`;
    return [place !== undefined && `${clip(place, 100)}: `, topic === 'date_stamp' ? moved : bold(moved)];
  });
  const more = figures.length - shown.length;
  const rest = [
    more > 0 && [`and ${counted(more, 'more figure')}`],
    otherPrices && [`${figures.some(isPrice) ? 'Other prices' : 'Prices'} changed or went too.`],
    otherTerms && !otherPrices && ['Other figures changed or went too.'],
  ];
  return shown.length === 0 ? null : joined([...shown, ...rest], '\n');
}

/** A change in a few words, for a notification or an aside. */
export function gistOf(comparison: Comparison): string {
  const moves = movesOf(leadingFigures(comparison));
  if (moves === '') return counted(Math.max(comparison.edits.length, 1), 'edit');
  return `${moves}${comparison.otherPrices ? `, and ${comparison.figures.some(isPrice) ? 'other ' : ''}prices` : ''}`;
}

function leadingFigures(comparison: Comparison): Figure[] {
  const [figures, { edits }] = [arrowsOf(comparison), comparison];
  const weighty = figures.filter(({ topic }) => topic !== 'date_stamp');
  const told = weighty.length > 0 || edits.some(({ topic }) => topic !== 'date_stamp') ? weighty : figures;
  return [...new Map(told.map((figure) => [movesOf([figure]), figure])).values()].slice(0, 2);
}

function movesOf(figures: Figure[]): string {
  return figures.map(({ before, after }) => `${clip(before, 40)} → ${clip(after, 40)}`).join(', ');
}

export function sincePreviousLine(comparison: Comparison, nature: Nature): Inline[] {
  const since = nature === 'first' ? 'the text that was read before' : 'the previous changed text';
  return [bold(`Since ${since}: `), `${sampleOf(comparison)}.`];
}

/** An edit of ours may have taken the partner's change off the card. */
export function undecidedLine(change: OtherChange): Inline[] {
  return otherChangeLine(`Undecided when the source was edited${change.isRepeat ? ' again' : ''}`, change);
}

/** It stays on a closed card, since the page may have come from that text and not from the reference. */
export function variantLine(change: OtherChange): Inline[] {
  return otherChangeLine('Against another accepted text', change);
}

function otherChangeLine(label: string, { comparison, isMixed }: OtherChange): Inline[] {
  return [bold(`${label}: `), `${sampleOf(comparison)}.`, isMixed && ' Some or all of that may be our own doing.'];
}

const MAX_SAMPLED_LINE = 160;

const cutsBrackets = (text: string): boolean => /[()]/.test(text.replace(/\([^()]*\)/g, ''));

const wordsIn = (text: string): string[] => text.match(/[\p{L}\p{N}\p{Sc}%]+(?:[.,]\d+)*%?/gu) ?? [];

/** The leading figures, or else the weightiest edit in its own words; and whether that is all. */
export function sampleOf(comparison: Comparison): string {
  const [first, ...others] = comparison.edits;
  if (!first) return gistOf(comparison);
  const changed = ({ segments }: Edit): Segment[] => segments.filter(({ kind }) => kind !== 'same');
  const figures = leadingFigures(comparison);
  if (figures.length > 0) {
    const isNamed = ({ kind, text }: Segment): boolean => {
      const named = figures.map((figure) => figure[kind === 'removed' ? 'before' : 'after']);
      // Figures with only signs between them are marked as one.
      const known = new Set(named.flatMap(wordsIn));
      const words = wordsIn(text);
      return (
        named.some((figure) => figure.includes(text.trim())) ||
        (words.length > 1 && words.every((word) => known.has(word)))
      );
    };
    const isAll = comparison.edits.every((edit) => edit.kind === 'changed' && changed(edit).every(isNamed));
    return `${movesOf(figures)}${isAll ? '' : ', and more'}`;
  }
  const words = changed(first);
  const line = lineWithout('removed', first);
  if (first.kind === 'changed' && line.length <= MAX_SAMPLED_LINE && words.some(({ text }) => cutsBrackets(text)))
    return `a line became “${line}”${others.length > 0 ? ', and more' : ''}`;
  const told =
    words
      .slice(0, 2)
      .map(({ kind, text }) => `“${clip(text.trim(), 80)}” ${kind}`)
      .join(', ') || 'a line moved';
  return `${told}${others.length > 0 || words.length > 2 ? ', and more' : ''}`;
}
