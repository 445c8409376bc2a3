// Where in a text a figure stands, which tells it from an equal figure of another plan.
import type { FigureValue } from '../core/figure.js';
import { fingerprint } from '../core/fingerprint.js';
import type { Places } from '../core/reading.js';
import { sameFigure } from '../values/figures.js';
import { standingFigures, valueOf } from '../values/statements.js';
import { Layout } from './layout.js';
import { isConjunction } from './tokens.js';

export interface PassageLine {
  text: string;
  under: string | null;
}

/** A figure, with its place and the words that lead up to it, if there are enough of them to know it by. */
export interface Stated {
  figure: FigureValue;
  lead: string | null;
  spot: string;
  /** The last words since the previous figure, which say what it is for, or empty. */
  label: string;
}

const LEADING_WORDS = /(?:\p{L}+ ){3}$/u;
const LEAD_REACH = 60;

/** Gives the spots at which a text states a figure. It reads only the lines that have the figure's first digits. */
export function spotsIn(
  text: string,
  places: Places | null | undefined,
  language: string | undefined,
): (figure: FigureValue) => string[] {
  const layout = new Layout(text.split('\n'), places);
  return (figure) => {
    const [digits = ''] = /[1-9]\d*/.exec(figure.text) ?? [];
    const lines = layout.lines.flatMap((line, at) =>
      line.includes(digits) ? { text: line, under: layout.captionOf(at) } : [],
    );
    return statedIn(lines, null, language).flatMap((one) => (sameFigure(one.figure, figure) ? one.spot : []));
  };
}

export function statedIn(lines: PassageLine[], under: string | null, language: string | undefined): Stated[] {
  return lines.flatMap(({ text: line, under: own }) => {
    const [row] = line.split('|', 1);
    let cell = 1;
    return standingFigures(line, language).map((found, at, all) => {
      const previous = all[at - 1];
      const reach = Math.max(0, found.start - LEAD_REACH);
      const [lead] = LEADING_WORDS.exec(line.slice(reach, found.start)) ?? [];
      cell += line.slice(previous?.start ?? 0, found.start).split('|').length - 1;
      const words = lastWordsOf(line.slice(Math.max(reach, previous?.end ?? 0), found.start));
      return {
        figure: valueOf(found),
        lead: lead === undefined ? null : `${under ?? ''}\n${lead.toLowerCase()}`,
        spot: spotOf(own, cell > 1 ? [row, cell] : words),
        label: cell > 1 ? '' : words.filter((word) => !isConjunction(word)).join(' '),
      };
    });
  });
}

/** The place of a line; and in it a row and a cell, or else the last words between the previous figure and this one. */
function spotOf(under: string | null, within: (string | number | undefined)[]): string {
  return fingerprint(JSON.stringify([under, within])).slice(0, 8);
}

/** Stands for just these spots, where they are too many to keep. */
export function asOneSpot(spots: string[]): string {
  return spotOf(null, spots.toSorted());
}

function lastWordsOf(text: string): string[] {
  return (
    text
      .toLowerCase()
      .match(/[\p{L}\d]+/gu)
      ?.slice(-3) ?? []
  );
}
