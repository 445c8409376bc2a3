import { groupBy } from '../../core/lists.js';
import { clip } from '../../core/words.js';
import type { ContentArea } from '../area/content-area.js';
import { linesOf } from '../html/lines.js';

export interface LeftOut {
  /** In an editor's words: "menu", "site footer", "cookie notice". */
  what: string;
  characters: number;
  opening: string;
}

const OPENING_LENGTH = 100;

/** What the automatic content area dropped: one entry for each kind, the largest first. */
export function leftOutOf(area: ContentArea): LeftOut[] {
  const pieces = [...area.leftOut]
    .map(([node, what]) => ({ what, lines: linesOf([node]) }))
    .filter(({ lines }) => lines.length > 0);
  return [...groupBy(pieces, ({ what }) => what)]
    .map(([what, alike]) => {
      const text = alike.flatMap(({ lines }) => lines).join(' · ');
      return { what, characters: text.replaceAll(' · ', ' ').length, opening: clip(text, OPENING_LENGTH) };
    })
    .sort((a, b) => b.characters - a.characters);
}
