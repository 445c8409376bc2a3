import { fingerprint } from '../core/fingerprint.js';
import { hasNewSignOfGone, type Health, healthAfter, isUnreadable, looksGone, NEVER_LOADED } from '../core/health.js';
import { distinct } from '../core/lists.js';
import { judged, type Load, type LoadResult } from '../core/load.js';
import { isOutage, type Recovery, recoveryBy } from '../core/notices.js';
import { inForce, isWrongPage } from '../core/records.js';
import { type History, rebuild } from '../core/review/rebuild.js';
import { isIndex } from '../core/source.js';
import type { Subject } from '../core/stored.js';
import type { Instant } from '../core/time.js';
import type { Queries } from '../store/store.js';
import { checkAfterUndo, noteHealth, noteOutage, startOfOutage } from './state/health.js';
import type { SourceState } from './state/source-state.js';

/** After an undo or a wrong page, which change what the past counts for, works the present out anew. */
export async function rewriteHistory(tx: Queries, state: SourceState, subject: Subject, now: Instant): Promise<void> {
  const { id, response } = state.source;
  const loads = subject.key === null ? await tx.loads.ofSource(id) : [];
  const history: History = {
    sightings: subject.key === null ? await sightingsIn(tx, id, loads) : sightingsOfKey(subject, subject.key),
    records: await tx.records.ofSubject(id, subject.id),
    candidates: await tx.candidates.ofSubject(subject.id),
  };
  const step = rebuild(subject.id, history, now);
  state.take(subject, step);

  const { wrongPages, observed } = step.review;
  if (subject.key !== null || wrongPages.length === subject.review.wrongPages.length) return;
  const { health, recoveries, goneAt } = replay(loads.map((load) => judged(load, wrongPages)));
  await tx.notices.keepRecoveries(id, recoveries);
  const revisions = await tx.sources.revisions(id);
  const readAt = revisions.find(({ revision }) => revision === observed?.revision)?.url;
  const moved = readAt !== undefined && readAt !== state.source.spec.url;
  noteHealth(state, moved ? { ...health, causes: ['new_address', ...health.causes] } : health);
  if (wrongPages.length < subject.review.wrongPages.length) {
    const rejectedAt = inForce(history.records).findLast(isWrongPage)?.at ?? -Infinity;
    const movedAt = revisions.findLast(({ url }, n) => url !== (revisions[n - 1]?.url ?? url))?.at ?? -Infinity;
    state.overtakenAt = { gone: Math.max(goneAt, rejectedAt), new_address: movedAt };
    state.update({ lastCheck: checkAfterUndo(state.source.lastCheck, state) });
    await correctOutages(tx, state, wrongPages, now);
  }
  state.update({ response: response?.version === observed?.version ? response : null });
  state.fieldsMoved = true;
}

/** Once a rejection is undone, its notices say so, and no outage began with the loads that it had made failures. */
async function correctOutages(tx: Queries, state: SourceState, wrongPages: string[], now: Instant): Promise<void> {
  const { id, health } = state.source;
  // Only a text that a person rejected is a wrong page with a version.
  const isUndone = ({ reason, version }: LoadResult): boolean =>
    reason === 'wrong_page' && version !== null && !wrongPages.includes(version);
  let isTold = state.news.some(isOutage);
  let hasEnded = false;
  for (const notice of await tx.notices.openOf([id])) {
    if (!isOutage(notice.news)) continue;
    const { kind, load, recurring = false } = notice.news;
    await tx.notices.correct(notice.id, { kind, load, recurring, ...startOfOutage(health, load) });
    if (isUndone(load)) await tx.notices.end([notice.id], { at: now, how: 'undone' });
    [isTold, hasEnded] = [isTold || !isUndone(load), hasEnded || isUndone(load)];
  }
  for (const { id: notice, news, ending, message } of await tx.notices.toldOf([id])) {
    if (!isOutage(news) || !isUndone(news.load) || !ending || ending.how === 'undone') continue;
    await tx.notices.end([notice], { at: now, how: 'undone' });
    await tx.outbox.redraw(distinct([message]), now);
  }
  if (hasEnded && !isTold && isUnreadable(health)) noteOutage(state);
  state.messagesOutdated = true;
}

/** `goneAt`: when the last new sign came that the page is gone. */
function replay(loads: Load[]): { health: Health; recoveries: Recovery[]; goneAt: Instant } {
  let health = NEVER_LOADED;
  let goneAt = -Infinity;
  const recoveries: (Recovery | null)[] = [];
  for (const [n, load] of loads.entries()) {
    recoveries.push(recoveryBy(load, health));
    const after = healthAfter(health, load);
    // At another address, an old sign is new again.
    if (hasNewSignOfGone(health, after) || (looksGone(load) && load.revision !== loads[n - 1]?.revision))
      goneAt = load.at;
    health = after;
  }
  return { health, recoveries: distinct(recoveries), goneAt };
}

async function sightingsIn(tx: Queries, source: string, loads: Load[]): Promise<History['sightings']> {
  const revisions = await tx.sources.revisions(source);
  const asIndex = new Set(revisions.filter(isIndex).map(({ revision }) => revision));
  return loads.flatMap(({ version, at, revision, afterRecord }) =>
    version === null ? [] : [{ sighting: { version, at, revision, exempt: asIndex.has(revision) }, afterRecord }],
  );
}

/** A key has no load log. It was uncited when first seen, and may be cited by now. */
function sightingsOfKey({ createdAt, review }: Subject, key: string): History['sightings'] {
  const first = { version: fingerprint(key), at: createdAt, revision: review.observed?.revision ?? 0, exempt: false };
  return [
    { sighting: first, afterRecord: 0 },
    ...(review.observed ? [{ sighting: review.observed, afterRecord: Infinity }] : []),
  ];
}
