import { isDeepStrictEqual } from 'node:util';
import { chunks, distinct, groupBy } from '../../core/lists.js';
import { type Actor, type ChainRecord, inForce } from '../../core/records.js';
import { isSamePerson } from '../../core/review/approval.js';
import type { Review } from '../../core/review/state.js';
import type { Subject, Version } from '../../core/stored.js';
import type { Queries } from '../../store/store.js';
import type { Context } from '../context.js';
import { inserted, missing } from './chain.js';
import { finding, type IntegrityFault } from './fault.js';

const SOURCES_AT_ONCE = 50;

/** Compares where each review stands with the records that must have brought it there. */
export async function* verifySubjects({ store }: Context): AsyncGenerator<IntegrityFault> {
  const everySource = (await store.sources.directory()).map(({ id }) => id);
  // At one moment, so that no decision falls between the reading of the one and of the other.
  for (const sources of chunks(everySource, SOURCES_AT_ONCE)) yield* await store.read((tx) => findingsOn(tx, sources));
}

async function findingsOn(tx: Queries, sources: string[]): Promise<IntegrityFault[]> {
  const { length } = await tx.records.head();
  const subjects = await tx.audit.subjectsOf(sources);
  const references = await tx.archive.versions(sources, distinct(subjects.map(({ review }) => review.reference)));
  const own = new Map(subjects.filter(({ key }) => key === null).map(({ source, id }) => [source, id]));
  const records = groupBy(await tx.records.ofSources(sources), ({ source, act }) =>
    act.kind === 'check' ? own.get(source) : act.subject,
  );
  return subjects.flatMap((subject) => {
    const { id, source, review } = subject;
    const reference = references.find(
      (version) => version.source === source && version.fingerprint === review.reference,
    );
    return faultOf(subject, records.get(id) ?? [], reference, length) ?? [];
  });
}

function faultOf(
  { source, key, review }: Subject,
  records: ChainRecord[],
  copy: Version | undefined,
  length: number,
): IntegrityFault | null {
  if (review.lastRecord > length)
    return missing(length + 1, `the review of ${source} rests on record ${review.lastRecord}`);
  const unknown = records.find(({ seq }) => seq > review.lastRecord);
  if (unknown) return inserted(unknown);

  const accepted =
    inForce(records)
      .flatMap(({ act }) => (act.kind === 'accept' ? [act.version] : []))
      .at(-1) ?? null;
  const about = { source, fingerprint: review.reference };
  if (accepted !== review.reference) {
    const whose = key === null ? source : `the item ${key} of ${source}`;
    const message = `The reference of ${whose} is ${review.reference ?? 'none'}, but by the decisions it is ${accepted ?? 'none'}.`;
    return finding('altered', 'reference', message, about);
  }
  if (!approvalsHold(review, inForce(records)))
    return finding('altered', 'reference', `An approval of ${source} is not the one that its record shows.`, about);
  // Only an undo can make a reference of a text that was evicted.
  const mayBeGone = accepted === null || key !== null || records.some(({ act }) => act.kind === 'undo');
  return mayBeGone || copy?.textHash
    ? null
    : finding('missing', 'text', `The accepted text of ${source} is missing.`, about);
}

/** The approval that waits is a record's, and each that was used is another person's, of the same candidate. */
function approvalsHold({ approval, open }: Review, records: ChainRecord[]): boolean {
  const approver = (seq: number, candidate: string | undefined): Actor | undefined =>
    records.find((record) => record.seq === seq && record.act.kind === 'approve' && record.act.candidate === candidate)
      ?.actor;
  if (approval && !isDeepStrictEqual(approver(approval.seq, open?.id), approval.actor)) return false;
  return records.every(({ act, actor }) => {
    if (act.kind !== 'accept' || !act.approval) return true;
    const first = approver(act.approval.seq, act.candidate);
    return first !== undefined && !isSamePerson(first, actor);
  });
}
