// The pages of a shared card have the same edits, but not always under the same headings and columns.
import type { Comparison } from '../../core/comparison.js';
import { distinct } from '../../core/lists.js';
import { clip, counted, nameOf, someOf } from '../../core/words.js';
import type { Member, SharedCardView } from '../../flows/views/shared-card.js';
import type { Absent, Inline } from '../blocks/text.js';

const MOST_PAGES = 3;

/** Says where the edits stand on the pages that differ in that from the one whose edits are shown. */
export function placeLines({ compared: [first, ...others], all }: SharedCardView): (Inline[] | Absent)[] {
  if (!first?.comparison) return [];
  const shown = placesIn(first.comparison);
  const differing = others.flatMap((member) => {
    const places = member.comparison ? placesIn(member.comparison) : [];
    const own = places.flatMap((place, at) => (place === shown[at] ? [] : inWords(place)));
    return own.length > 0 ? `On ${nameIn(member)}: ${someOf(distinct(own), 2)}.` : [];
  });
  const notCompared = all.length - 1 - others.length;
  const lost = others.filter(({ comparison }) => !comparison).length;
  const isPlaced = shown.some((place) => place !== null);
  if (differing.length === 0 && (notCompared + lost === 0 || !isPlaced)) return [];
  const sentences = [
    isPlaced ? `Those places are ${nameIn(first)}’s.` : 'Not all pages have it in the same place.',
    ...differing.slice(0, MOST_PAGES),
    differing.length > MOST_PAGES &&
      `It stands elsewhere on ${counted(differing.length - MOST_PAGES, 'more page')} too.`,
    notCompared > 0 && `The places on ${counted(notCompared, 'page')} were not compared.`,
    lost > 0 && `The places on ${counted(lost, 'page')} are not known, since a text is no longer kept.`,
  ];
  return [[sentences.filter(Boolean).join(' ')]];
}

/** A figure's place has its row and column too. */
function placesIn({ figures, edits }: Comparison): (string | null)[] {
  return [...edits.map(({ under }) => under), ...figures.map(({ place }) => place ?? null)];
}

const inWords = (place: string | null): string => (place === null ? 'under no heading' : `“${clip(place, 80)}”`);

const nameIn = ({ source }: Member): string => clip(nameOf(source.spec), 50);
