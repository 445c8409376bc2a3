import { chunks, distinct, groupBy } from '../../core/lists.js';
import { isDecision } from '../../core/records.js';
import { type Copy, type Eviction, planEvictions, protectionOf } from '../../core/retention.js';
import { replacedAtEdits } from '../../core/review/undecided.js';
import type { Instant } from '../../core/time.js';
import type { Queries } from '../../store/store.js';
import type { Context } from '../context.js';
import { statesOf } from '../state/source-state.js';

const SOURCES_AT_ONCE = 200;
const COPIES_A_TRANSACTION = 100;

/** Removes the copies that are too old or too many, and says so in the next summary. True if any went. */
export async function evict(context: Context, seenBefore: Instant, signal: AbortSignal): Promise<boolean> {
  const { store, clock, policy } = context;
  const { capBytes } = policy.retention;
  const archive = { unprotected: [] as Copy[], protectedBlobs: await store.archive.attachments() };
  const everySource = (await store.sources.directory()).map(({ id }) => id);
  for (const sources of chunks(everySource, SOURCES_AT_ONCE)) {
    signal.throwIfAborted();
    const isProtected = await protectionIn(context, store, sources);
    for (const copy of await store.archive.copies(sources)) {
      if (isProtected(copy)) archive.protectedBlobs.push(...copy.blobs);
      else archive.unprotected.push(copy);
    }
  }

  const { evictions, protectedBytes } = planEvictions(archive, { seenBefore, capBytes });
  for (const some of chunks(evictions, COPIES_A_TRANSACTION)) {
    signal.throwIfAborted();
    await store.write((tx) => carryOut(context, tx, some));
  }
  await store.write(async (tx) => {
    await tx.pruning.withdraw('over_cap');
    const news = { kind: 'over_cap', bytes: protectedBytes, capBytes } as const;
    if (protectedBytes > capBytes) await tx.notices.add([{ at: clock.now(), source: null, news }]);
  });
  return evictions.length > 0;
}

async function protectionIn({ policy }: Context, queries: Queries, ids: string[]): Promise<(copy: Copy) => boolean> {
  const records = policy.retention.keepDecided ? await queries.records.ofSources(ids) : [];
  const decisions = groupBy(records.filter(isDecision), ({ source }) => source);
  const rules = new Map<string, (fingerprint: string) => boolean>();
  for (const { source, own } of await statesOf(queries, await queries.sources.byIds(ids))) {
    const candidates = source.revision > 1 && own.review.open ? await queries.candidates.ofSubject(own.id) : [];
    const decided = decisions.get(source.id)?.map(({ act }) => act) ?? [];
    rules.set(source.id, protectionOf(source, own.review, [...decided, ...replacedAtEdits(own.review, candidates)]));
  }
  return ({ source, fingerprint }) => rules.get(source)?.(fingerprint) ?? true;
}

/** Since the plan was made, a load, a decision or a hold may have given a copy a reason to stay. */
async function carryOut(context: Context, tx: Queries, planned: Eviction[]): Promise<void> {
  const sources = distinct(planned.map(({ copy }) => copy.source));
  const isProtected = await protectionIn(context, tx, sources);
  const stateOf = ({ source, fingerprint, lastSeenAt }: Copy): string => [source, fingerprint, lastSeenAt].join();
  const current = await tx.archive.copies(sources, distinct(planned.map(({ copy }) => copy.fingerprint)));
  const evictable = new Set(current.filter((copy) => !isProtected(copy)).map(stateOf));
  const evictions = planned.filter(({ copy }) => evictable.has(stateOf(copy)));
  if (evictions.length === 0) return;

  const freed = await tx.archive.evict(evictions.map(({ copy }) => copy));
  const news = (await tx.pruning.withdraw('eviction')) ?? { kind: 'eviction', aged: 0, overCap: 0, bytes: 0 };
  for (const { why } of evictions) news[why] += 1;
  await tx.notices.add([{ at: context.clock.now(), source: null, news: { ...news, bytes: news.bytes + freed } }]);
}
