import { firstLapse } from '../../core/standing.js';
import type { Instant } from '../../core/time.js';
import type { Queries } from '../../store/store.js';
import { CardPlacer } from './card-placer.js';
import { reportDivergences } from './divergences.js';
import type { Dossier } from './dossier.js';

/** Writes what happened, and in the same transaction every message that it causes. */
export async function saveDossiers(tx: Queries, dossiers: Dossier[], now: Instant): Promise<void> {
  await reportDivergences(
    tx,
    dossiers.filter(({ fieldsMoved }) => fieldsMoved),
  );
  for (const dossier of dossiers) {
    dossier.update({ progress: dossier.progress });
    const lapsesAt = firstLapse(dossier.source).at;
    dossier.update({ lapsesAt, lapseNoticed: dossier.source.lapseNoticed && lapsesAt <= now });
  }

  await tx.sources.save(dossiers.map(({ source }) => source));
  await tx.subjects.save(dossiers.flatMap(({ changedSubjects }) => [...changedSubjects.values()]));
  await new CardPlacer(tx, now).place(dossiers);
  await tx.notices.add(
    dossiers.flatMap(({ source, news }) => news.map((told) => ({ at: now, source: source.id, news: told }))),
  );

  const withGoneCard = dossiers.filter(({ goneCardOutdated }) => goneCardOutdated).map(({ source }) => source.id);
  if (withGoneCard.length > 0) await tx.outbox.redraw(await tx.notices.goneCards(withGoneCard), now);
}
