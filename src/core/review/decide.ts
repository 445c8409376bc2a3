import { z } from 'zod';
import { type Actor, type Decided, type Decision, rejectReasons } from '../records.js';
import { Refusal } from '../refusal.js';
import { typedText } from '../source.js';
import { approvalsOf, refuseOwnApproval } from './approval.js';
import type { Review } from './state.js';

const note = typedText(3000);

export const intentSchema = z.discriminatedUnion('kind', [
  z
    .object({
      kind: z.literal('accept'),
      impact: z.enum(['none', 'update']).nullable().default(null),
      note: note.nullable().default(null),
      variant: z.boolean().default(false),
    })
    .refine((intent) => intent.impact !== 'none' || intent.note !== null, {
      path: ['note'],
      error: 'must say why this has no impact on our data',
    }),
  z.object({ kind: z.literal('reject'), reason: z.enum(rejectReasons), note }),
  z.object({ kind: z.literal('escalate'), to: typedText(200), toName: z.string().optional(), note }),
  z.object({ kind: z.literal('undo') }),
]);

/** What a person wants to do. */
export type Intent = z.output<typeof intentSchema>;
export type IntentInput = z.input<typeof intentSchema>;

interface Situation {
  actor: Actor;
  review: Review;
  key: string | null;
  revision: number;
  /** The decision that `review.undoable` names. */
  undoable: Decided | undefined;
}

/** Turns an intent, whose pin holds, into the decision to record, or refuses it. */
export function decisionFor(intent: Intent, { actor, review, key, revision, undoable }: Situation): Decision {
  if (intent.kind === 'undo') {
    if (!review.undoable || !undoable) throw new Refusal('not_possible', 'There is no decision to undo.');
    const { subject, candidate, version, reference } = undoable;
    return { kind: 'undo', of: review.undoable.seq, subject, key, candidate, version, reference, revision };
  }

  const { open } = review;
  if (open === null) throw new Refusal('not_possible', 'Nothing awaits review.');
  if (intent.kind === 'accept' && intent.impact === null && needsImpact(review, key)) {
    throw new Refusal('invalid', 'Say whether this has no impact on our data, and why, or needs an update.', 'impact');
  }
  if (intent.kind === 'accept' && intent.variant && !allowsVariant(review)) {
    throw new Refusal(
      'not_possible',
      'Only a page that alternates with an accepted text can have a variant.',
      'variant',
    );
  }
  const { subject, id: candidate, version, reference } = open;
  const decided = { subject, key, candidate, version, reference, revision };
  if (intent.kind !== 'accept' || approvalsOf(open) === 1) return { ...intent, ...decided };

  const { approval } = review;
  if (!approval) return { ...intent, ...decided, kind: 'approve' };
  refuseOwnApproval(approval, actor);
  return {
    ...intent,
    ...decided,
    impact: approval.impact === 'update' ? 'update' : intent.impact,
    variant: approval.variant && intent.variant,
    approval: { seq: approval.seq, by: approval.actor.name },
  };
}

/** All but a first version do. */
export function needsImpact(review: Review, key: string | null): boolean {
  return review.reference !== null || key !== null;
}

export function allowsVariant(review: Review): boolean {
  return review.alternates && review.reference !== null;
}
