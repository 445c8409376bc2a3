// What happened on the versions that the members of a shared card have superseded. Their own cards would say it.
import type { ChainRecord } from '../../core/records.js';
import { nameOf } from '../../core/words.js';
import type { Context } from '../context.js';
import { type CandidateView, earlierObjections } from './candidates.js';
import { type OtherChange, undecidedAtEdits } from './other-changes.js';

/** Each takes a comparison, and a dialog has three seconds to open. */
const MOST_COMPARED = 30;

export interface Superseded {
  objections: { name: string; record: ChainRecord; view: CandidateView }[];
  /** Those that moved a price come first. */
  undecided: { name: string; change: OtherChange }[];
  /** How many sources may have had an undecided change too, and were not looked at. */
  notCompared: number;
}

export async function supersededBy(context: Context, views: CandidateView[]): Promise<Superseded> {
  const successors = views.filter(({ decidable, candidate }) => decidable && candidate.previous !== null);
  const edited = successors.filter(({ source }) => source.revision > 1);
  const found: Superseded = { objections: [], undecided: [], notCompared: Math.max(0, edited.length - MOST_COMPARED) };
  for (const view of successors)
    for (const record of await earlierObjections(context, view))
      found.objections.push({ name: nameOf(view.source.spec), record, view });
  for (const view of edited.slice(0, MOST_COMPARED))
    for (const change of await undecidedAtEdits(context, view))
      found.undecided.push({ name: nameOf(view.source.spec), change });
  found.undecided.sort((a, b) => Number(isOfPrice(b.change)) - Number(isOfPrice(a.change)));
  return found;
}

function isOfPrice({ comparison }: OtherChange): boolean {
  return comparison.edits[0]?.topic === 'money';
}
