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
