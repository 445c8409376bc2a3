import type { ContentArea } from '../area/content-area.js';
import { linesOf } from '../html/lines.js';
import { opening } from '../text/normalise.js';

export interface LeftOut {
  /** In an editor's words: "menu", "site footer", "cookie notice". */
  what: string;
  characters: number;
  opening: string;
}

const OPENING_LENGTH = 100;

/** What the automatic content area dropped: one entry for each kind, the largest first. */
export function leftOutOf(area: ContentArea): LeftOut[] {
  const texts = new Map<string, string[]>();
  for (const [node, what] of area.leftOut) {
    const text = linesOf([node]).join(' · ');
    if (text === '') continue;
    if (!texts.has(what)) texts.set(what, []);
    texts.get(what)?.push(text);
  }
  return [...texts]
    .map(([what, parts]) => {
      const text = parts.join(' · ');
      return { what, characters: text.replaceAll(' · ', ' ').length, opening: opening(text, OPENING_LENGTH) };
    })
    .sort((a, b) => b.characters - a.characters);
}
