import type { Places } from './reading.js';

/** A run of words within an edit. */
export interface Segment {
  kind: 'same' | 'removed' | 'added';
  text: string;
}

/** One line that differs, whole, with the changed words marked. */
export interface Edit {
  kind: 'changed' | 'added' | 'removed' | 'moved';
  segments: Segment[];
  /** Its place in the new text, from 1; for a removed line, the place where it stood. */
  line: number;
  /** For a removed line, its place in the old text. */
  wasLine?: number;
  /** Its place by the markup, or else the nearest line above it that looks like a heading. */
  under: string | null;
  /** Where the old line stood, if that is another place, and it has moved or had other figures. */
  wasUnder?: string | undefined;
  /** The words of the link to the document that it is in. Absent on the page itself. */
  document?: string;
  /** Cards show money first and date stamps last. */
  topic: 'money' | 'figure' | 'wording' | 'layout' | 'date_stamp';
}

/** A figure that moved, such as `30 days` → `14 days`. */
export interface Figure {
  before: string;
  after: string;
  topic: 'money' | 'figure' | 'date_stamp';
  /** What it is the figure of, where the markup says: `Connect · per month`. */
  place?: string;
  /** Where it is one end of a range, or part of another whole, both sides whole: `2-3 days` and `3-5 days`. */
  range?: { before: string; after: string };
}

/** The places of both texts' lines, as far as they are known. */
export type BothPlaces = Partial<Record<'before' | 'after', Places | null | undefined>>;

/** The difference between two texts, for people. */
export interface Comparison {
  /** Most important first. */
  edits: Edit[];
  /** Most important first. Each pair comes once, but a price once for each place. */
  figures: Figure[];
  /** Whether a price went that is none of those. */
  otherPrices: boolean;
  /** Likewise, a percentage or a period. */
  otherTerms: boolean;
  linesAdded: number;
  linesRemoved: number;
  wordsAdded: number;
  wordsRemoved: number;
  /** The same for any two comparisons that make the same edits to the same lines. */
  signature: string;
  /** True if a full comparison was too costly, so that more is marked than changed. */
  coarse: boolean;
}

/** Lines that went at one place have the same `line`. */
export function inTextOrder(edits: Edit[]): Edit[] {
  return edits.toSorted((a, b) => a.line - b.line || (a.wasLine ?? Number.MAX_VALUE) - (b.wasLine ?? Number.MAX_VALUE));
}

/** An edit's line as it was, without what was `added`; or as it is, without what was `removed`. */
export function lineWithout(left: Segment['kind'], { segments }: Edit): string {
  return segments.flatMap(({ kind, text }) => (kind === left ? [] : text)).join('');
}
