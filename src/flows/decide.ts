import { deputyOf } from '../core/absence.js';
import { chunks, distinct, groupBy } from '../core/lists.js';
import { type Actor, type ChainRecord, type Decision, isDecision } from '../core/records.js';
import { Refusal } from '../core/refusal.js';
import { apply, rewritesHistory } from '../core/review/apply.js';
import { decisionFor, type Intent, type IntentInput, intentSchema } from '../core/review/decide.js';
import { subjectOfPin } from '../core/review/pin.js';
import { isPersonId } from '../core/slack-ids.js';
import type { Subject } from '../core/stored.js';
import type { Instant } from '../core/time.js';
import { validate } from '../core/validate.js';
import { nameOf } from '../core/words.js';
import type { Appender } from '../store/queries/records.js';
import type { Queries } from '../store/store.js';
import type { Context } from './context.js';
import { workOutMoves } from './follow-changes.js';
import { pinnedSubject } from './pinned.js';
import { rewriteHistory } from './rewrite-history.js';
import { saveStates } from './state/save.js';
import { sourceState, type SourceState, statesOf } from './state/source-state.js';
import type { QueryContext } from './views/claims.js';

/** Other writers get their turn between two such steps of a decision on many subjects. */
const SUBJECTS_A_TRANSACTION = 500;

export type Precondition = (context: QueryContext, subjects: Subject[]) => Promise<void>;

export interface Request {
  intent: IntentInput;
  actor: Actor;
  /** Who stood in for the addressee of an escalation when Slack was asked for their name. */
  standIn?: { id: string; name: string } | undefined;
  /** May refuse. It runs in the transaction that records the decision, or the first of them. */
  precondition?: Precondition | undefined;
}

/** Records one decision and its effects in one transaction, if the pin still holds. */
export async function decide(
  context: Context,
  source: string,
  pin: string,
  request: Request,
): Promise<ChainRecord<Decision>> {
  const { store, clock } = context;
  const intent = validate(intentSchema, request.intent);
  const recorded = await store.write(async (tx) => {
    const now = clock.now();
    const state = await sourceState(tx, source);
    await request.precondition?.({ ...context, store: tx }, [await pinnedSubject(tx, state, pin)]);
    const chain = await tx.records.appender();
    const record = await decideWithin(tx, state, pin, { ...request, intent, now, chain });
    await chain.flush();
    await saveStates(tx, [state], now);
    return record;
  });
  // A decision may open a change that no load has, and what we still say depends on its figures.
  await workOutMoves(context, [source]);
  return recorded;
}

export interface Tally {
  recorded: number;
  refused: { source: string; key: string | null; why: string }[];
}

/** The same decision on several subjects, each under its own pin. One that is refused holds up no other. */
export async function decideTogether(context: Context, pins: string[], request: Request): Promise<Tally> {
  const { store, clock } = context;
  const intent = validate(intentSchema, request.intent);
  const tally: Tally = { recorded: 0, refused: [] };
  for (const some of chunks(pins, SUBJECTS_A_TRANSACTION)) {
    await store.write(async (tx) => {
      if (tally.recorded === 0)
        await request.precondition?.({ ...context, store: tx }, await tx.subjects.byIds(pins.map(subjectOfPin)));
      const deciding = { intent, actor: request.actor, now: clock.now(), chain: await tx.records.appender() };
      const pinOfSubject = new Map(some.map((pin) => [subjectOfPin(pin), pin]));
      const bySource = groupBy(await tx.subjects.byIds([...pinOfSubject.keys()]), ({ source }) => source);
      const states = await statesOf(tx, await tx.sources.byIds([...bySource.keys()]));

      for (const state of states) {
        for (const { id, key } of bySource.get(state.source.id) ?? []) {
          try {
            if (state.source.removedAt !== null) throw new Refusal('unknown', 'It is no longer watched.');
            await decideWithin(tx, state, pinOfSubject.get(id) ?? '', deciding);
            tally.recorded += 1;
          } catch (error) {
            if (!(error instanceof Refusal)) throw error;
            tally.refused.push({ source: nameOf(state.source.spec), key, why: error.message });
          }
        }
      }
      await deciding.chain.flush();
      await saveStates(tx, states, deciding.now);
    });
  }
  await workOutMoves(context);
  return tally;
}

async function decideWithin(
  tx: Queries,
  state: SourceState,
  pin: string,
  { intent, actor, standIn, now, chain }: Request & { intent: Intent; now: Instant; chain: Appender },
): Promise<ChainRecord<Decision>> {
  const subject = await pinnedSubject(tx, state, pin, { exactly: intent.kind === 'undo' });
  const { review, key } = subject;
  const latest = intent.kind === 'undo' && review.undoable ? await tx.records.bySeq(review.undoable.seq) : undefined;
  const undoable = latest && isDecision(latest) ? latest.act : undefined;
  const decision = decisionFor(intent, { actor, review, key, revision: state.source.revision, undoable });
  const deputy = decision.kind === 'escalate' ? deputyOf(decision.to, await tx.absences.list()) : null;
  const act =
    deputy === null ? decision : { ...decision, deputy, ...(standIn?.id === deputy && { deputyName: standIn.name }) };

  const record = chain.append({ at: now, source: state.source.id, actor, act });
  if (rewritesHistory(record)) {
    await chain.flush();
    await rewriteHistory(tx, state, subject, now);
  } else state.take(subject, apply(review, record));

  if (act.kind === 'escalate' && isPersonId(act.to)) {
    for (const recipient of distinct([act.to, deputy]))
      await tx.outbox.add(
        { topic: { kind: 'escalation', record: record.seq }, recipient, about: [state.source.id] },
        now,
      );
  }
  return record;
}
