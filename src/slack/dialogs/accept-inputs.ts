import { z } from 'zod';
import { fingerprint } from '../../core/fingerprint.js';
import { distinct } from '../../core/lists.js';
import { Refusal } from '../../core/refusal.js';
import { allowsVariant, type IntentInput, intentSchema, needsImpact } from '../../core/review/decide.js';
import type { Subject } from '../../core/stored.js';
import { validate } from '../../core/validate.js';
import type { Context } from '../../flows/context.js';
import type { Precondition } from '../../flows/decide.js';
import type { CandidateView } from '../../flows/views/candidates.js';
import { type ClaimStatus, claimStatusesOn, type QueryContext, wrongThrough } from '../../flows/views/claims.js';
import { choice, input, textInput } from '../blocks/inputs.js';
import { type Blocks, option, small } from '../blocks/layout.js';
import { lines, rich } from '../blocks/text.js';
import type { Form } from '../interaction/form.js';
import { findingsOf, outdatedLines, unreadPageLines } from '../messages/claim-lines.js';

export function impactInputs(note?: string): Blocks {
  const impacts = [
    option('No impact on our data', 'none'),
    option('Our data must be updated', 'update', 'Stays in the queue until you click “Data updated”'),
  ];
  return [
    choice('impact', 'What does it mean for us?', impacts, { value: note === undefined ? undefined : 'none' }),
    textInput('note', 'Note', {
      multiline: true,
      optional: true,
      value: note,
      hint: 'Needed for “No impact”: say why.',
    }),
  ];
}

/** The claims on these subjects' sources, and what "no impact" on their open changes would wave through. */
async function atStake(
  context: QueryContext,
  subjects: Subject[],
): Promise<Record<'claims' | 'wrong', ClaimStatus[]> & { open: string[] }> {
  const changed = subjects.filter(({ review }) => review.reference !== null && !review.open?.ruleOnly);
  const claims =
    changed.length > 0
      ? await claimStatusesOn(
          context,
          changed.map(({ source }) => source),
        )
      : [];
  const open = distinct(changed.map(({ review }) => review.open?.id));
  // A claim that has ended may be given a new last day.
  return { claims, open, wrong: wrongThrough(claims, open, { evenEnded: true }) };
}

function digestOf(wrong: ClaimStatus[]): string {
  return fingerprint(
    findingsOf(wrong)
      .map(({ id }) => id)
      .sort()
      .join(),
  ).slice(0, 16);
}

/** `entries` is for the dialog to remember. */
export async function outdatedBy(context: Context, subjects: Subject[]): Promise<{ blocks: Blocks; entries: string }> {
  const { claims, open, wrong } = await atStake(context, subjects);
  const earlier = distinct(claims.flatMap(({ outdated }) => outdated.map(({ candidate }) => candidate))).filter(
    (id) => !open.includes(id),
  );
  const outdated = outdatedLines(wrong, 8).filter(Boolean);
  const stillOutdated = outdatedLines(wrongThrough(claims, earlier), 4).filter(Boolean);
  const blocks = [
    rich(lines(...outdated, ...unreadPageLines(claims, 3))),
    small(
      outdated.length > 0 &&
        (subjects.some(({ review }) => review.approval?.impact === 'update')
          ? 'Where the first of two people asked for an update, “No impact” does not end this. Elsewhere it says that this is still right.'
          : '“No impact” says that all of this is still right.'),
      wrong.some((claim) => claim.outdated.some(({ value }) => value !== null)) &&
        'A value that differs from its field must be mended all the same.',
    ),
    rich(
      lines(
        stillOutdated.length > 0 && ['From other changes, and not ended by what you choose here:'],
        ...stillOutdated,
      ),
    ),
  ];
  return { blocks, entries: digestOf(wrong) };
}

/** A pin covers only the partner's texts, and "no impact" speaks of ours too. */
export function entriesAsSeen(form: Form): Precondition | undefined {
  const { entries } = form.state(z.object({ entries: z.string().optional() }));
  if (entries === undefined || form.text('impact') !== 'none') return undefined;
  return async (context, subjects) => {
    const { wrong } = await atStake(context, subjects);
    if (findingsOf(wrong).length > 0 && digestOf(wrong) !== entries)
      throw new Refusal(
        'not_possible',
        'Nothing was recorded: what we still say has changed since this was opened. Close it, and open it again.',
        'impact',
      );
  };
}

export function acceptanceFrom(form: Form): IntentInput {
  return validate(intentSchema, {
    kind: 'accept',
    impact: form.text('impact'),
    note: form.text('note'),
    variant: form.choices('variant').length > 0,
  });
}

export function acceptInputs({ subject: { review, key }, candidate }: CandidateView): Blocks {
  if (!needsImpact(review, key)) {
    return [
      small('Later versions are compared with this one. Accepting it does not say that our data was checked.'),
      textInput('note', 'Note', { optional: true }),
    ];
  }
  const variant = option('Accept it as a variant', 'yes', 'Both texts then count as unchanged');
  return [
    ...impactInputs(candidate.ruleOnly ? RULE_ONLY_NOTE : undefined),
    allowsVariant(review) &&
      input('variant', 'This page has alternated', { type: 'checkboxes', options: [variant] }, { optional: true }),
  ];
}
export const RULE_ONLY_NOTE = 'Only what we read of it changed.';
