import type { NumberedOurText } from '../../core/assessment.js';
import type { Publication } from '../../core/claim.js';
import type { Comparison } from '../../core/comparison.js';
import { type ChainRecord, EMPTY_CHAIN } from '../../core/records.js';
import { voidApprovals } from '../../core/review/approval.js';
import type { Source, Version } from '../../core/stored.js';
import type { Instant } from '../../core/time.js';
import type { ChainHead } from '../../store/queries/records.js';
import type { Context } from '../context.js';
import { compareWithinLimits } from '../within-limits.js';
import { type ClaimStatus, claimStatusesOn } from './claims.js';
import { type HistoryEvent, historyOf } from './history.js';
import { editionsOn, ourTextsOf, publicationsOn } from './published.js';

/** A version under the number by which people refer to it. */
export interface NumberedVersion extends Version {
  number: number;
}

/** All that a pack tells of a source, but for the texts themselves, which are read one at a time. */
export interface Evidence {
  madeAt: Instant;
  source: Source;
  events: HistoryEvent[];
  records: ChainRecord[];
  /** By their place in the chain. */
  voidApprovals: number[];
  publications: Publication[];
  ourTexts: NumberedOurText[];
  /** Those that rest on it now, with what is outdated in them through this source. */
  claims: ClaimStatus[];
  exhibits: Map<string, NumberedVersion>;
  chain: ChainHead;
  /** Filled as the pack is written: the name in it of each text, response and attachment, by `placeOf`. */
  included: Map<string, string>;
  /** The places of those that no longer match their hash. */
  damaged: Set<string>;
}

export function packEntryKey(
  role: 'text' | 'our text' | 'response' | 'screenshot' | 'attachment',
  number: number,
): string {
  return `${role} ${number}`;
}

export function placeOfDocument(version: number, index: number): string {
  return `document ${version}.${index}`;
}

/** With `claim`, it tells nothing of what the source's other claims say. */
export async function evidenceOf(context: Context, id: string, claim?: string): Promise<Evidence> {
  const { store, clock } = context;
  const { source, subjects, events } = await historyOf(context, id);
  // Read after the events, so that these cover all that those name.
  const versions = await store.archive.versions([id]);
  const publications = await publicationsOn(context, id, claim);
  const claims = (await claimStatusesOn(context, [id])).filter((each) => each.id === (claim ?? each.id));
  const records = events
    .flatMap((event) => (event.kind === 'record' ? [event.record] : []))
    .sort((a, b) => a.seq - b.seq);
  const ofSource = ({ source }: { source: string }): boolean => source === id;
  return {
    madeAt: clock.now(),
    source,
    events,
    records,
    voidApprovals: voidApprovals(records, subjects),
    publications,
    ourTexts: await ourTextsOf(context, editionsOn(id, publications)),
    claims: claims.map((each) => ({
      ...each,
      outdated: each.outdated.filter(ofSource),
      mismatches: each.mismatches.filter(ofSource),
    })),
    exhibits: new Map(versions.map((version, index) => [version.fingerprint, { ...version, number: index + 1 }])),
    chain: await store.records.head(),
    included: new Map(),
    damaged: new Set(),
  };
}

/** A stored text, response or attachment, checked against its hash. */
export async function storedCopy({ store }: Context, hash: string | null): Promise<Buffer | 'damaged' | null> {
  return hash === null ? null : store.archive.checkedContent(hash);
}

export async function hashBefore({ store }: Context, { seq }: ChainRecord): Promise<string> {
  return (await store.records.bySeq(seq - 1))?.hash ?? EMPTY_CHAIN;
}

/** Null if either text is no longer kept. */
export async function compareVersions(
  { store, workers }: Context,
  before: Version,
  after: Version,
): Promise<Comparison | null> {
  const [old, fresh] = [await store.archive.content(before.textHash), await store.archive.content(after.textHash)];
  return (
    old &&
    fresh &&
    compareWithinLimits(workers, old.toString(), fresh.toString(), { before: before.places, after: after.places })
  );
}
