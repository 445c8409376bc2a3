import { failuresInWords } from '../../core/document-words.js';
import { hasFailed } from '../../core/documents.js';
import { healthAfter } from '../../core/health.js';
import { excerptOf, judged, type Load, type LoadResult } from '../../core/load.js';
import { recoveryBy } from '../../core/notices.js';
import { isFailure } from '../../core/outcome.js';
import { isLoaded, nextDue, retryAfter } from '../../core/schedule.js';
import type { Instant } from '../../core/time.js';
import { storable } from '../../core/words.js';
import { READER_VERSION } from '../../read/version.js';
import type { Queries } from '../../store/store.js';
import type { Context } from '../context.js';
import { noteHealth } from '../state/health.js';
import { saveStates } from '../state/save.js';
import { type SourceState, statesOf } from '../state/source-state.js';
import type { Attempt, AttemptResult } from './attempt.js';
import { reviewResponse } from './review-response.js';

/** Stores what loads found, and hands their leases back. Gives null for one that was unfinished or is discarded. */
export function saveAttempts(context: Context, attempts: Attempt[]): Promise<(Load | null)[]> {
  return context.store.write(async (tx) => {
    const current = await statesOf(tx, await tx.sources.byIds(attempts.map(({ source }) => source.id)));
    const byId = new Map(current.map((state) => [state.source.id, state]));
    const leased: SourceState[] = [];
    const loads: (Load | null)[] = [];

    for (const attempt of attempts) {
      const { id, leaseRun: run, revision } = attempt.source;
      const { finding } = attempt;
      const state = byId.get(id);
      const holdsLease = run !== null && state?.source.leaseRun === run;
      if (holdsLease) {
        state.update({ leaseRun: null, leaseUntil: null });
        leased.push(state);
      }
      const counts = holdsLease && state.source.revision === revision && finding.kind !== 'unfinished';
      loads.push(counts ? await saveAttempt(context, tx, state, { ...attempt, finding, run }) : null);
    }

    await saveStates(tx, leased, context.clock.now());
    await tx.loads.add(loads.filter((load) => load !== null));
    return loads;
  });
}

type Finished = Attempt & { finding: Exclude<AttemptResult, { kind: 'unfinished' }>; run: number };

async function saveAttempt(context: Context, tx: Queries, state: SourceState, attempt: Finished): Promise<Load> {
  const { at, run, hops, finding } = attempt;
  const load: Load = {
    ...(await resultOf(context, tx, state, attempt)),
    source: state.source.id,
    run,
    revision: state.source.revision,
    reader: READER_VERSION,
    hops,
    afterRecord: state.own.review.lastRecord,
    count: 1,
  };
  const recovery = recoveryBy(load, state.source.health);
  noteHealth(state, healthAfter(state.source.health, load));
  if (recovery) state.news.push(recovery);

  const { spec, health } = state.source;
  const retryAt: Instant = (finding.kind === 'failure' ? finding.retryAt : null) ?? at;
  const [usual, retry] = [nextDue(spec, at, context.calendar), Math.max(retryAfter(health.failures, at), retryAt)];
  // A document that fails must not slow the watch on its page.
  const dueAt = load.reason === 'part' ? Math.min(usual, retry) : isFailure(load.outcome) ? retry : usual;
  state.update({ dueAt: isLoaded(spec) ? Math.round(dueAt) : null, scheduledAt: at });
  return load;
}

async function resultOf(
  { calendar }: Context,
  tx: Queries,
  state: SourceState,
  { at, run, hops, finding }: Finished,
): Promise<LoadResult> {
  const status = hops.at(-1)?.status ?? null;
  if (finding.kind === 'failure') {
    const message = storable(finding.failure.message);
    return { ...finding.failure, message, at, status, version: null, excerpt: excerptOf(finding.text) };
  }
  const differs = await reviewResponse(tx, state, finding, { at, run });
  const { version, documents = [] } = finding.response;
  const failed = failuresInWords(documents.filter(hasFailed), calendar);
  const read: LoadResult = {
    at,
    outcome: differs ? 'changed' : failed === null ? 'unchanged' : 'unreadable',
    reason: failed === null ? null : 'part',
    message: failed && storable(failed),
    status,
    version,
    excerpt: null,
  };
  const result = judged(read, state.own.review.wrongPages);
  return result.reason === 'wrong_page' ? { ...result, excerpt: finding.newVersion?.excerpt ?? null } : result;
}
