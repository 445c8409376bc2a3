import { distinct } from '../../core/lists.js';
import { allowsVariant, type IntentInput, intentSchema, needsImpact } from '../../core/review/decide.js';
import type { Subject } from '../../core/stored.js';
import { validate } from '../../core/validate.js';
import type { Context } from '../../flows/context.js';
import type { CandidateView } from '../../flows/views/candidates.js';
import { claimStatusesOn, wrongThrough } from '../../flows/views/claims.js';
import { choice, input, textInput } from '../blocks/inputs.js';
import { type Blocks, option, small } from '../blocks/layout.js';
import { lines, rich } from '../blocks/text.js';
import type { Form } from '../interaction/form.js';
import { outdatedLines, unreadPageLines } from '../messages/claim-lines.js';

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

/** What "no impact" on the open changes of these subjects would wave through. */
export async function outdatedBy(context: Context, subjects: Subject[]): Promise<Blocks> {
  const changed = subjects.filter(({ review }) => review.reference !== null && !review.open?.ruleOnly);
  const claims =
    changed.length > 0
      ? await claimStatusesOn(
          context,
          changed.map(({ source }) => source),
        )
      : [];
  const open = distinct(changed.map(({ review }) => review.open?.id));
  const earlier = distinct(claims.flatMap(({ outdated }) => outdated.map(({ candidate }) => candidate))).filter(
    (id) => !open.includes(id),
  );
  // A claim that has ended may be given a new last day.
  const wrong = wrongThrough(claims, open, { evenEnded: true });
  const outdated = outdatedLines(wrong, 8).filter(Boolean);
  const stillOutdated = outdatedLines(wrongThrough(claims, earlier), 4).filter(Boolean);
  return [
    rich(lines(...outdated, ...unreadPageLines(claims, 3))),
    small(
      outdated.length > 0 && '“No impact” says that all of this is still right.',
      wrong.some((claim) => claim.outdated.some(({ value }) => value !== null)) &&
        'A value that differs from its field must be mended all the same.',
    ),
    rich(lines(stillOutdated.length > 0 && ['Still to be mended, whatever you choose:'], ...stillOutdated)),
  ];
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
export const RULE_ONLY_NOTE = 'Only the rule changed.';
