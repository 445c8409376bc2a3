import { acceptancesIn, overlaps } from '../../core/applied/accepted.js';
import { acceptedAtEnd, type Applied, publishedOn } from '../../core/applied/applied.js';
import { periodOf } from '../../core/applied/period.js';
import { shownDuring } from '../../core/applied/shown.js';
import { distinct } from '../../core/lists.js';
import { judged } from '../../core/load.js';
import { type ChainRecord, type Check, isDecision } from '../../core/records.js';
import { isIndex } from '../../core/source.js';
import type { Context } from '../context.js';
import { sourceState } from '../state/source-state.js';

/** What applied to a source on a local day, or at a moment. A removed source has answers too. */
export async function appliedOn({ store, calendar, clock }: Context, id: string, date: string): Promise<Applied> {
  const period = periodOf(date, calendar, clock.now());
  const { source, own } = await sourceState(store, id, { evenRemoved: true });
  const loads = (await store.loads.ofSource(id)).map((load) => judged(load, own.review.wrongPages));
  const shown = shownDuring(loads, period);
  const records = await store.records.ofSource(id);
  const acceptances = acceptancesIn(records.filter(isDecision));

  const revisions = await store.sources.revisions(id);
  const revision = revisions.find((each) => each.revision === shown.before?.revision) ?? revisions[0];
  const index = revision !== undefined &&
    isIndex(revision) && {
      listed: (await store.archive.text(id, shown.before?.version ?? null))?.split('\n') ?? null,
      acknowledged: acceptances.filter(
        (each) => each.record.act.key !== null && overlaps(each, { from: period.to, to: period.to }),
      ),
    };

  const versions = await store.archive.versions([id]);
  return {
    source,
    period,
    shown,
    accepted: acceptances.filter((each) => each.record.act.key === null && overlaps(each, period)),
    index: index || null,
    published: publishedOn(id, await store.claims.historyOf(id)).filter((each) => overlaps(each, period)),
    check:
      records.findLast((record): record is ChainRecord<Check> => !isDecision(record) && record.at <= period.to) ?? null,
    versions: new Map(
      versions.map(({ fingerprint, textHash }, index) => [fingerprint, { number: index + 1, kept: textHash !== null }]),
    ),
  };
}

export interface NumberedText {
  number: number;
  fingerprint: string;
  text: string;
}

/** The text last read and the one accepted at the period's end, as far as they are kept. */
export async function textsThatApplied({ store }: Context, applied: Applied): Promise<NumberedText[]> {
  const texts: NumberedText[] = [];
  for (const fingerprint of distinct([applied.shown.before?.version, acceptedAtEnd(applied)?.record.act.version])) {
    const text = await store.archive.text(applied.source.id, fingerprint);
    if (text !== null) texts.push({ number: applied.versions.get(fingerprint)?.number ?? 0, fingerprint, text });
  }
  return texts;
}
