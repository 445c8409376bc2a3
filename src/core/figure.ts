import type { Candidate } from './review/state.js';

export type FigureKind = 'amount' | 'percentage' | 'period' | 'date' | 'time';

/** An amount, a percentage, a period, a date or a time, known by its value. */
export interface FigureValue {
  kind: FigureKind;
  /** As it is written. The bare end of a range has the other end's unit: `3 days` for the 3 of `3–5 days`. */
  text: string;
  /** Each canonical value that it can mean. `1,299 €` has two, unless the language is known. */
  values: string[];
}

/** A figure in running text, which it fills from `start` up to `end`. */
export interface FoundFigure extends FigureValue {
  start: number;
  end: number;
}

/** A figure that an edit removed or struck out, and what took its place, if that can be told. */
export interface Move {
  was: FigureValue;
  now: FigureValue | null;
  /** The spots in the text at which it went, where those are known. They tell it from an equal figure of another plan. */
  at?: string[];
  /** The other text has the figure too, in another place. */
  elsewhere?: true | undefined;
  /** It was made in a part that an edit of the source has since taken out of the watch. */
  unwatched?: true;
}

/** What a change does to figures, and what taking it back would do. */
export interface Moves {
  forward: Move[];
  backward: Move[];
  /** Left out of `backward`, since another accepted text had the figure in its place already. */
  ofVariants?: Move[];
  /** Where the two texts were read in different ways: all that the later one has anew, if only by entering the watch. */
  entered?: Move[] | undefined;
  /** The figures that it left in the text among other words or under other heads, or that left the watch with it. */
  reworded?: FigureValue[] | undefined;
}

export const NO_MOVES: Moves = { forward: [], backward: [] };

/** A figure that we publish, with the sentence that it stands in. */
export interface Statement {
  figure: FigureValue;
  quote: string;
  /** Only a browser shows it. */
  scripted?: true;
}

/** A change of a source's text, with what it does to figures. */
export interface Change extends Pick<Candidate, 'id' | 'subject' | 'era' | 'version' | 'status' | 'closedAt'> {
  /** Whether it was accepted with "our data must be updated". */
  needsUpdate: boolean;
  moves: Moves;
}
