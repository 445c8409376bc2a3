import { chainHash, type ChainRecord, EMPTY_CHAIN } from '../../core/records.js';
import { when } from '../../core/words.js';
import type { ChainHead } from '../../store/queries/records.js';
import type { Context } from '../context.js';
import { finding, type IntegrityFault } from './fault.js';

const RECORDS_AT_ONCE = 1000;

/** The part of the chain that holds, and the first thing that is wrong with it. */
export interface ChainReport extends ChainHead {
  fault: IntegrityFault | null;
  /** The record whose hash was asked for; 0 for the empty chain. */
  quotedAt: number | null;
}

export async function verifyChain(context: Context, quoted: string | undefined): Promise<ChainReport> {
  const sound = { length: 0, head: EMPTY_CHAIN, quotedAt: quoted === EMPTY_CHAIN ? 0 : null };
  for (;;) {
    // The first page has no lower bound, since a forged record may have any number.
    const page = await context.store.records.after(sound.length === 0 ? null : sound.length, RECORDS_AT_ONCE);
    if (page.length === 0) return { ...sound, fault: await againstWitnesses(context, sound) };
    for (const record of page) {
      if (record.seq !== sound.length + 1 || record.hash !== chainHash(sound.head, record))
        return { ...sound, fault: await diagnose(context, sound, record) };
      Object.assign(sound, { length: record.seq, head: record.hash });
      if (record.hash === quoted) sound.quotedAt = record.seq;
    }
  }
}

async function diagnose({ store }: Context, { length, head }: ChainHead, record: ChainRecord): Promise<IntegrityFault> {
  const { seq, source } = record;
  if (seq < 1) return inserted(record);
  if (seq > length + 1) return missing(length + 1, `the chain goes on with record ${seq}`);

  // To make room for a record, those after it must be renumbered. Under its old number, the next one still fits.
  const [twoBefore, before, after] = [
    await store.records.bySeq(seq - 2),
    await store.records.bySeq(seq - 1),
    await store.records.bySeq(seq + 1),
  ];
  if (after && after.hash === chainHash(head, { ...after, seq })) return inserted(record);
  if (before && record.hash === chainHash(twoBefore?.hash ?? EMPTY_CHAIN, { ...record, seq: seq - 1 }))
    return inserted(before);
  if (after && after.hash === chainHash(record.hash, { ...after, seq: seq + 2 }))
    return missing(seq, 'those after it were renumbered');

  const otherwise = before ? ` If it is as it was, record ${before.seq} was rewritten together with its hash.` : '';
  return finding(
    'altered',
    'record',
    `Record ${seq}, of ${source}, was altered: it does not match its hash.${otherwise}`,
    record,
  );
}

/** A chain that was cut short, or hashed anew from some record on, is sound in itself. */
async function againstWitnesses({ store, calendar }: Context, { length }: ChainHead): Promise<IntegrityFault | null> {
  const witness = await store.audit.contradictedHead();
  if (!witness) return null;
  const summary = `the summary of ${when(witness.at, calendar)}`;
  if (witness.length > length) return missing(length + 1, `${summary} quotes a chain of ${witness.length}`);
  const message = `Record ${witness.length} or one before it was altered, and the chain hashed anew: ${summary} quotes the head ${witness.head}.`;
  return finding('altered', 'record', message, { seq: witness.length });
}

export function missing(seq: number, evidence: string): IntegrityFault {
  return finding('missing', 'record', `Record ${seq} is missing: ${evidence}.`, { seq });
}

export function inserted(record: ChainRecord): IntegrityFault {
  return finding(
    'inserted',
    'record',
    `Record ${record.seq}, of ${record.source}, was inserted: Smallprint did not write it.`,
    record,
  );
}
