import { distinct } from '../../core/lists.js';
import { lineFrom } from '../../core/review/state.js';
import type { Instant } from '../../core/time.js';
import type { Queries } from '../../store/store.js';
import type { SourceState } from './source-state.js';

/**
 * Redraws the cards of closed changes that have left a claim wrong, which may have come to rest. Where nobody decided,
 * because the partner took the change back, people must hear of it.
 */
export async function alertTakenBack(
  tx: Queries,
  states: SourceState[],
  newlyWrong: string[],
  now: Instant,
): Promise<void> {
  const neededAgain = states.flatMap(({ touched, own }) => {
    const candidate = own.review.followUp?.candidate ?? '';
    return touched.get(candidate)?.status === 'reverted' ? candidate : [];
  });
  const ids = distinct([...newlyWrong, ...neededAgain]);
  if (ids.length === 0) return;
  const candidates = await tx.candidates.byIds(ids);
  await tx.outbox.redraw(distinct(candidates.map(({ card }) => card)), now);
  // The notice of a version asks for what is owed for its successors too.
  const covered = new Set<string>();
  for (const { id, subject } of candidates.filter(({ status }) => status === 'superseded')) {
    for (const next of lineFrom(id, await tx.candidates.ofSubject(subject)))
      if (!newlyWrong.includes(next) && next !== id) covered.add(next);
  }
  const alerts = candidates.flatMap(({ id, subject, status, card, closedAt, closedByRevision }) => {
    const state = states.find(({ own }) => own.id === subject);
    if (!state || covered.has(id) || (status !== 'reverted' && status !== 'superseded')) return [];
    const { source, moved } = state;
    const byEdit = closedByRevision !== null || [...moved.values()].some((one) => one.closedByRevision !== null);
    const topic = { kind: 'taken_back', candidate: id, ...(byEdit && { byEdit }) } as const;
    const key = `taken-back-${id}-${closedAt ?? 0}`;
    return { topic, key, parent: card, recipient: source.spec.channel, about: [source.id] };
  });
  await tx.outbox.addAll(alerts, now);
}
