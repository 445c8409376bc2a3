import { declaredBy, withChanges } from '../core/declared.js';
import type { Actor } from '../core/records.js';
import { Refusal } from '../core/refusal.js';
import { isSamePerson } from '../core/review/approval.js';
import type { Context } from './context.js';
import { partnerNamed, putPartner } from './partners.js';
import { putSources } from './sources.js';

/** A second person agrees that one approval is enough, or anybody says that it stays two. */
export function settleLowering(context: Context, id: string, agrees: boolean, actor: Actor): Promise<void> {
  return context.store.write(async (tx) => {
    const sources = await tx.sources.awaitingLowering(id);
    const lowering = sources[0]?.lowering;
    if (!lowering) throw new Refusal('not_possible', 'This no longer waits for anybody.');
    if (agrees && isSamePerson(lowering.actor, actor))
      throw new Refusal('not_allowed', 'You asked for this yourself. Somebody else has to agree.');

    const two = { approvals: 2 };
    if (agrees) return putSources(context, tx, sources.map(declaredBy), actor, { mayLower: true });
    if (lowering.partner !== null) {
      const { name, declared } = await partnerNamed(tx, lowering.partner);
      await putPartner(context, tx, { name, declared: withChanges(declared, two) }, actor);
    }
    // Those that have left the partner since, or never had it.
    const others = (await tx.sources.awaitingLowering(id)).map((source) => withChanges(declaredBy(source), two));
    return putSources(context, tx, others, actor);
  });
}
