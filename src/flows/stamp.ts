import { randomBytes } from 'node:crypto';
import { distinct } from '../core/lists.js';
import { Refusal } from '../core/refusal.js';
import { listOf, type Stamp, type StampedSighting, statementOf } from '../core/stamps.js';
import { HOUR } from '../core/time.js';
import type { Queries } from '../store/store.js';
import type { Context } from './context.js';
import { whenFree, withLock } from './lock.js';

const TRY_AGAIN_AFTER = HOUR;

export interface Stamped {
  stamp: Stamp;
  sightings: number;
}

type Attempt = Stamped | { problem: string };

/** Has all that is new since the last stamp stamped. */
export async function stampNow(context: Context): Promise<Stamped> {
  const authority = context.policy.timestampUrl;
  if (authority === undefined)
    throw new Refusal('invalid', 'Set SMALLPRINT_TIMESTAMP_URL to the address of a time-stamping authority.');
  const attempt = await whenFree(() => withLock(context, 'stamp', () => tryStamp(context, authority)));
  if ('problem' in attempt) throw new Refusal('not_possible', `Nothing was stamped. ${attempt.problem}`);
  return attempt;
}

/** Once on each local day. A failure is told in the summary, and the next stamp covers what this one would have. */
export async function stampIfDue(context: Context): Promise<void> {
  const { store, clock, policy, log } = context;
  const authority = policy.timestampUrl;
  if (authority === undefined || !(await isDue(context))) return;
  await withLock(context, 'stamp', async () => {
    if (!(await isDue(context))) return;
    await store.timestamps.set('stamp_tried', clock.now());
    const attempt = await tryStamp(context, authority);
    if (!('problem' in attempt)) return;
    log.warn(`Nothing was stamped. ${attempt.problem}`);
    await store.write(async (tx) => {
      const at = clock.now();
      await tx.pruning.withdraw('stamp_failed');
      await tx.notices.add([{ at, source: null, news: { kind: 'stamp_failed', at, problem: attempt.problem } }]);
    });
  });
}

async function isDue({ store, clock, calendar }: Context): Promise<boolean> {
  const now = clock.now();
  const tried = await store.timestamps.get('stamp_tried');
  if (tried !== null && Math.abs(now - tried) < TRY_AGAIN_AFTER) return false;
  const latest = (await store.stamps.directory()).at(-1);
  return !latest || calendar.day(latest.requestedAt) !== calendar.day(now);
}

async function tryStamp({ store, clock }: Context, authority: string): Promise<Attempt> {
  const { covered, ...draft } = await store.read(draftStamp);
  const requestedAt = clock.now();
  const { requestStamp } = await import('../fetch/timestamp.js');
  const answer = await requestStamp(authority, draft.list);
  if ('problem' in answer) return { problem: `The time-stamping authority ${answer.problem}.` };

  const stamp = { ...draft, ...answer, requestedAt };
  await store.write((tx) => tx.stamps.add(stamp, covered));
  return { stamp, sightings: covered.length };
}

async function draftStamp(
  tx: Queries,
): Promise<Pick<Stamp, 'id' | 'records' | 'list'> & { covered: StampedSighting[] }> {
  const previous = await tx.stamps.latest();
  const id = (previous?.id ?? 0) + 1;
  const { length, head } = await tx.records.head();
  const covered = (await tx.stamps.unstampedVersions()).map((version) => ({
    source: version.source,
    fingerprint: version.fingerprint,
    stamp: id,
    statement: statementOf(
      version,
      distinct([version.bodyHash, ...version.documents.map(({ copy }) => copy.bodyHash)]),
      randomBytes(16).toString('hex'),
    ),
  }));
  const list = listOf({
    previousList: previous?.list ?? null,
    head,
    records: await tx.records.hashes(previous?.records ?? 0, length),
    statements: covered.map(({ statement }) => statement),
  });
  return { id, records: length, list, covered };
}
