import { acceptancesIn, overlaps, type Span } from '../../core/applied/accepted.js';
import { acceptedAtEnd, type Applied } from '../../core/applied/applied.js';
import { type Period, periodOf } from '../../core/applied/period.js';
import { textsOfEdition } from '../../core/applied/published.js';
import { type Shown, shownDuring } from '../../core/applied/shown.js';
import { distinct } from '../../core/lists.js';
import { judged } from '../../core/load.js';
import { type ChainRecord, type Check, isDecision } from '../../core/records.js';
import { isIndex, isManual } from '../../core/source.js';
import type { SourceEdit } from '../../core/source-edit.js';
import type { Revision } from '../../core/stored.js';
import type { Instant } from '../../core/time.js';
import type { Context } from '../context.js';
import { sourceState } from '../state/source-state.js';
import { editionsOn, ourTextsOf, publicationsOn, sourcesOfClaim } from './published.js';

/** What applied to a source on a local day, or at a moment. A removed source has answers too. */
export async function appliedOn(context: Context, id: string, date: string, claim?: string): Promise<Applied> {
  const { store, calendar, clock } = context;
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

  const edits = await store.sources.edits(id);
  const versions = await store.archive.versions([id]);
  const editions = editionsOn(id, await publicationsOn(context, id, claim));
  const ourTexts = await ourTextsOf(context, editions);
  const checks = records.filter((record): record is ChainRecord<Check> => !isDecision(record));
  return {
    source,
    claim,
    period,
    shown,
    revisions,
    addresses: addressesOf(revisions, shown, period),
    pauses: spansOf(edits, between('paused', 'resumed')).filter((span) => overlaps(span, period)),
    removals: spansOf(edits, between('removed', 'restored')).filter((span) => overlaps(span, period)),
    byHand: spansOf(revisions, isManual).filter((span) => overlaps(span, period)),
    accepted: acceptances.filter((each) => each.record.act.key === null && overlaps(each, period)),
    index: index || null,
    published: editions
      .filter((each) => overlaps(each, period))
      .map((each) => ({ ...each, texts: textsOfEdition(each, ourTexts, period) })),
    check:
      checks.findLast(({ at, act }) => at <= period.to && (claim === undefined || (act.claim ?? claim) === claim)) ??
      null,
    versions: new Map(
      versions.map(({ fingerprint, textHash }, index) => [fingerprint, { number: index + 1, kept: textHash !== null }]),
    ),
  };
}

function addressesOf(revisions: Revision[], { before, after }: Shown, { from, to }: Period): Applied['addresses'] {
  const moves = revisions.filter(({ url }, index) => url !== revisions[index - 1]?.url);
  const spans = moves
    .map(({ url, at }, index) => ({ url, since: at, until: moves[index + 1]?.at ?? null }))
    .filter((span) => overlaps(span, { from: Math.min(from, before?.at ?? from), to: after?.at ?? to }));
  return spans.some(({ until }) => until !== null) ? spans : [];
}

/** `turn` says of each event whether the state holds from then on, if it says anything. */
function spansOf<Event extends { at: Instant }>(events: Event[], turn: (event: Event) => boolean | undefined): Span[] {
  const spans: Span[] = [];
  for (const event of events) {
    const [holds, last] = [turn(event), spans.at(-1)];
    if (holds === true && last?.until !== null) spans.push({ since: event.at, until: null });
    if (holds === false && last) last.until ??= event.at;
  }
  return spans;
}

function between(start: SourceEdit['action'], end: SourceEdit['action']): (edit: SourceEdit) => boolean | undefined {
  return ({ action }) => (action === start || action === end ? action === start : undefined);
}

/** The same for each source that a claim rested on then. */
export async function appliedToClaim(context: Context, claim: string, date: string): Promise<Applied[]> {
  const period = periodOf(date, context.calendar, context.clock.now());
  const applied: Applied[] = [];
  for (const source of await sourcesOfClaim(context, claim, period))
    applied.push(await appliedOn(context, source, date, claim));
  return applied;
}

export interface NumberedText {
  /** Whether it is of a page of our own. */
  ours: boolean;
  number: number;
  fingerprint: string;
  text: string;
}

/** The text last read and the one accepted at the period's end, as far as they are kept, and then our own. */
export async function textsThatApplied({ store }: Context, applied: Applied): Promise<NumberedText[]> {
  const texts: NumberedText[] = [];
  for (const fingerprint of distinct([applied.shown.before?.version, acceptedAtEnd(applied)?.record.act.version])) {
    const text = await store.archive.text(applied.source.id, fingerprint);
    if (text !== null)
      texts.push({ ours: false, number: applied.versions.get(fingerprint)?.number ?? 0, fingerprint, text });
  }
  const ours = new Map(
    applied.published.flatMap((each) => each.texts).map(({ textHash, number }) => [textHash, number]),
  );
  for (const [fingerprint, number] of ours) {
    const text = (await store.archive.content(fingerprint))?.toString();
    if (text !== undefined) texts.push({ ours: true, number, fingerprint, text });
  }
  return texts;
}
