import { isDeepStrictEqual } from 'node:util';
import { howEnded, lapsesAhead } from '../../core/deadlines.js';
import { distinct, groupBy } from '../../core/lists.js';
import { wordsShownBy } from '../../core/load.js';
import { staleOnceAccepted } from '../../core/standing.js';
import { type Source, warningsOf } from '../../core/stored.js';
import type { Instant } from '../../core/time.js';
import type { Queries } from '../../store/store.js';
import type { SourceState } from './source-state.js';

/**
 * Has every message about a source that moved drawn again. Nobody needs to know which of them show the difference:
 * one that comes out the same is not sent.
 */
export async function outdateMessages(tx: Queries, states: SourceState[], now: Instant): Promise<void> {
  const differing = (aspect: (source: Source) => unknown): SourceState[] =>
    states.filter(({ before, source }) => !isDeepStrictEqual(aspect(before), aspect(source)));
  const idsOf = (some: SourceState[]): string[] => distinct(some.map(({ source }) => source.id));

  const moved = distinct([
    ...states.filter(({ messagesOutdated, news }) => messagesOutdated || news.length > 0),
    ...differing((source) => withoutRoutine(source, now)),
  ]);
  await endNotices(
    tx,
    moved.map(({ source }) => source),
    now,
  );
  await tx.outbox.redrawAbout(idsOf(moved), now);
  await tx.outbox.redrawAbout(idsOf(differing(identityOf)), now, { evenSettled: true });
}

/** What even the oldest message shows of a source. */
function identityOf({ spec, removedAt }: Source): unknown {
  return [spec.name, spec.url, spec.rule.watch, removedAt];
}

/** A source but for what every load moves, which no message shows. */
function withoutRoutine(source: Source, now: Instant): unknown {
  const { dueAt, scheduledAt, leaseRun, leaseUntil, response, lapsesAt, health, progress, ...rest } = source;
  return {
    ...rest,
    warnings: warningsOf(source),
    lapsed: lapsesAt <= now,
    lapsesAhead: lapsesAhead(source),
    staleOnceAccepted: (staleOnceAccepted(source) ?? Infinity) <= now,
    health: { ...health, latest: [health.latest?.message, wordsShownBy(health.latest)], failures: health.failures > 0 },
    progress: { ...progress, observedAt: null },
  };
}

export async function endNotices(tx: Queries, sources: Source[], now: Instant): Promise<void> {
  if (sources.length === 0) return;
  const open = groupBy(await tx.notices.openOf(sources.map(({ id }) => id)), ({ source }) => source);
  const ended = sources.flatMap((source) =>
    (open.get(source.id) ?? []).flatMap(({ id, news }, index, all) => {
      const how = howEnded(
        news,
        all.slice(index + 1).map((later) => later.news),
        source,
        now,
      );
      return how ? { id, how } : [];
    }),
  );
  for (const [how, alike] of groupBy(ended, (notice) => notice.how))
    await tx.notices.end(
      alike.map(({ id }) => id),
      { at: now, how },
    );
}
