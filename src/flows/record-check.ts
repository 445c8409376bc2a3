import { z } from 'zod';
import { claimSchema } from '../core/claim.js';
import { distinct } from '../core/lists.js';
import { type Actor, type ChainRecord, type Check, checkResults } from '../core/records.js';
import { apply } from '../core/review/apply.js';
import { MB } from '../core/size.js';
import { typedText } from '../core/source.js';
import { validate } from '../core/validate.js';
import { pack } from '../store/packing.js';
import { publishWithin } from './claims.js';
import type { Context } from './context.js';
import { pinnedSubject, StalePin } from './pinned.js';
import { editWithin } from './sources.js';
import { saveStates } from './state/save.js';
import { sourceState } from './state/source-state.js';

export const MAX_ATTACHMENT_BYTES = 20 * MB;

const checkSchema = z.object({
  result: z.enum(checkResults),
  scope: typedText(3000),
  file: z
    .object({
      name: typedText(255),
      content: z
        .instanceof(Uint8Array)
        .refine(
          ({ length }) => length > 0 && length <= MAX_ATTACHMENT_BYTES,
          'must not be empty, or larger than 20 MB',
        ),
    })
    .optional(),
});

export interface CheckRequest {
  result: string;
  /** What was compared. */
  scope: string;
  /** The text or file that the person saw. */
  file?: { name: string; content: Uint8Array } | undefined;
  /** A check made from a card is pinned like a decision. */
  pin?: string | undefined;
  /** For an offer that has ended. */
  pause?: boolean | undefined;
  /** What we publish from now on, by claim, recorded together with the check. */
  values?: Record<string, Record<string, string>> | undefined;
}

/** A person's statement that they compared our data with the source. Nothing else moves `lastChecked`. */
export async function recordCheck(
  context: Context,
  source: string,
  request: CheckRequest,
  actor: Actor,
): Promise<ChainRecord<Check>> {
  const { result, scope, file } = validate(checkSchema, request);
  const blob = file && (await pack(file.content));
  const attachment = file && blob ? { hash: blob.hash, name: file.name } : null;

  return context.store.write(async (tx) => {
    const at = context.clock.now();
    const state = await sourceState(tx, source);
    const shown = request.pin === undefined ? null : await pinnedSubject(tx, state, request.pin);
    const { open, followUp } = (shown ?? state.own).review;
    if (request.pause && state.source.health.failures === 0)
      throw new StalePin('The page can be read again, so the offer may not have ended.', source, open?.id ?? null);
    const candidates = distinct([open?.id, followUp?.candidate]);
    if (blob) await tx.archive.keep(blob);
    const record = await tx.records.append<Check>({
      at,
      source,
      actor,
      act: { kind: 'check', result, scope, attachment, ...(candidates.length > 0 && { candidates }) },
    });

    for (const subject of [
      state.own,
      ...state.keys.filter(({ id, review }) => review.followUp !== null || id === shown?.id),
    ]) {
      state.take(subject, apply(subject.review, record));
    }
    state.update({ lastCheck: { at, result } });

    await saveStates(tx, [state], at);

    for (const claim of request.values ? await tx.claims.restingOn([source]) : []) {
      const values = request.values?.[claim.id];
      if (!values) continue;
      await publishWithin(tx, validate(claimSchema, { ...claim, values: { ...claim.values, ...values } }), actor, at);
    }
    if (request.pause) await editWithin(context, tx, source, { paused: true }, actor);
    return record;
  });
}
