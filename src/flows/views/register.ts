import { z } from 'zod';
import { type Period, periodOf } from '../../core/applied/period.js';
import { distinct, groupBy } from '../../core/lists.js';
import type { ChainRecord } from '../../core/records.js';
import { Refusal } from '../../core/refusal.js';
import { neverAgreedTo } from '../../core/review/approval.js';
import type { SourceSpec } from '../../core/source.js';
import type { Instant } from '../../core/time.js';
import type { Context } from '../context.js';
import { everySourceOf } from './sources.js';

/** As people type them. Both days belong to the period. */
export interface RegisterFilter {
  from?: string | undefined;
  to?: string | undefined;
  partner?: string | undefined;
}

export interface RegisterEntry {
  record: ChainRecord;
  /** The source as it is now. */
  spec: SourceSpec;
  /** The address that it had then. */
  url: string;
  /** The record that took this one back, even if that came after the period. */
  undoneBy: ChainRecord | null;
  /** An approval that a change of the page, or a rejection, has left without effect. */
  isVoid: boolean;
}

/** Every decision and check, of removed sources too, in the order of the chain. */
export async function registerOf(context: Context, filter: RegisterFilter): Promise<RegisterEntry[]> {
  const [from, to] = boundsOf(context, filter);
  return context.store.read(async (tx) => {
    const specs = new Map((await everySourceOf({ store: tx }, filter.partner)).map(({ id, spec }) => [id, spec]));
    const records = await tx.records.ofSources([...specs.keys()]);
    const addresses = groupBy(await tx.sources.addresses([...specs.keys()]), ({ source }) => source);
    const undos = new Map(records.flatMap((record) => (record.act.kind === 'undo' ? [[record.act.of, record]] : [])));

    const approved = distinct(records.map(({ act }) => (act.kind === 'approve' ? act.subject : null)));
    const voided = new Set(neverAgreedTo(records, await tx.subjects.byIds(approved)));

    return records.flatMap((record) => {
      const { source, act, at, seq } = record;
      const spec = specs.get(source);
      if (!spec || at < from || at > to) return [];
      const then = addresses
        .get(source)
        ?.findLast((one) => ('revision' in act ? one.revision <= act.revision : one.at <= at));
      return { record, spec, url: then?.url ?? spec.url, undoneBy: undos.get(seq) ?? null, isVoid: voided.has(seq) };
    });
  });
}

function boundsOf({ calendar, clock }: Context, filter: RegisterFilter): [Instant, Instant] {
  const now = clock.now();
  const periodAt = (typed: string): Period => periodOf(typed, calendar, now);
  const from = filter.from === undefined ? -Infinity : periodAt(filter.from).from;
  // A period may well end in the future, as a quarter that is still running does.
  const isRunning = (last: string): boolean => z.iso.date().safeParse(last).success && last > calendar.day(now);
  const to = filter.to === undefined || isRunning(filter.to) ? Infinity : periodAt(filter.to).to;
  if (from > to) throw new Refusal('invalid', 'The period ends before it begins.', 'to');
  return [from, to];
}
