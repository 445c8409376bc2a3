import type { Edit, Figure } from '../core/comparison.js';

const TOPIC_ORDER: Edit['topic'][] = ['money', 'figure', 'wording', 'layout', 'date_stamp'];

/**
 * By topic, and within it in the order of the text. A card has room for a few edits only, so those with a figure
 * that moved come first, and mere capitals and commas last, with the tenth renaming of one product.
 */
export function rankEdits(edits: Edit[], withFigures: ReadonlySet<Edit>): Edit[] {
  const seen = new Set<string>();
  const weighed = edits
    .toSorted((a, b) => a.line - b.line)
    .map((edit) => {
      const [removed, added] = [wordsOf(edit, 'removed'), wordsOf(edit, 'added')];
      const change = `${removed}\n${added}`;
      const isSlight = edit.kind !== 'moved' && (removed === added || seen.has(change));
      seen.add(change);
      return { edit, rank: withFigures.has(edit) ? 0 : isSlight ? 2 : 1 };
    });
  return weighed.sort((a, b) => byTopic(a.edit, b.edit) || a.rank - b.rank).map(({ edit }) => edit);
}

/** Each pair once, and a price once for each place. Any other figure that moved in several places is given none. */
export function rankFigures(figures: Figure[]): Figure[] {
  const first = new Map<string, Figure>();
  for (const figure of figures.toSorted(byTopic)) {
    const { place, ...unplaced } = figure;
    const key = JSON.stringify([figure.before, figure.after, figure.topic === 'money' ? place : null]);
    const known = first.get(key);
    if (!known) first.set(key, figure);
    else if (known.place !== place) first.set(key, { ...unplaced, topic: known.topic });
  }
  return [...first.values()];
}

export function byTopic(a: Edit | Figure, b: Edit | Figure): number {
  return TOPIC_ORDER.indexOf(a.topic) - TOPIC_ORDER.indexOf(b.topic);
}

function wordsOf({ segments }: Edit, side: 'removed' | 'added'): string {
  const texts = segments
    .filter(({ kind }) => kind === side)
    .map(({ text }) => text.toLowerCase().replace(/[\s\p{P}]/gu, ''));
  return [...new Set(texts)].join('');
}
