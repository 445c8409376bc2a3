// Which places of a claim had a change's new figures before it came, and so took nothing over from it.
import { type Assessment, UNASSESSED } from '../../core/assessment.js';
import type { Change } from '../../core/figure.js';
import { isOfEra } from '../../core/review/state.js';
import type { StatingAnyway } from '../../values/outdated.js';
import type { SourceState } from './source-state.js';

/** An undo may bring a change of an earlier era back. */
const MOST_PAST_CHANGES = 50;

const NONE: StatingAnyway = { outdated: [], others: [] };

/**
 * Noted once, when a change is first held against a claim. A claim that is newer than the change said nothing before it,
 * and of a change that an undo opens it is too late to tell.
 */
export function notesOnChanges(
  before: Assessment,
  { own: { review }, wentBack }: SourceState,
  changes: Change[],
  statingAnyway: (open: Change) => StatingAnyway,
): Pick<Assessment, 'saidBefore' | 'outdatedBefore'> {
  const changeOf = (id: string): Change | undefined => changes.find((change) => change.id === id);
  const known = Object.entries(before.saidBefore ?? {});
  const said = [
    ...known.filter(([id, places]) => places.length > 0 && !isOfEra(id, review)).slice(-MOST_PAST_CHANGES),
    ...known.filter(([id]) => id === review.open?.id || changeOf(id)),
  ];
  const outdated = Object.entries(before.outdatedBefore ?? {}).filter(([id]) => {
    const change = changeOf(id);
    return change !== undefined && change.status !== 'accepted';
  });

  if (review.open && before.saidBefore?.[review.open.id] === undefined) {
    const { id } = review.open;
    const open = changeOf(id);
    const found = before === UNASSESSED || wentBack ? NONE : open && statingAnyway(open);
    if (found) said.push([id, found.others]);
    if (found?.outdated.length) outdated.push([id, found.outdated]);
  }
  return {
    saidBefore: Object.fromEntries(said),
    ...(outdated.length > 0 && { outdatedBefore: Object.fromEntries(outdated) }),
  };
}
