import type { Health } from '../../core/load.js';
import { isReportedFailure } from '../../core/notices.js';
import type { Dossier } from './dossier.js';

/** Gives the source its new health, and notes what in that is news. */
export function noteHealth(dossier: Dossier, health: Health): void {
  const before = dossier.source.health;
  dossier.update({ health });

  const { latest, failures } = health;
  // Rejecting a wrong page can turn many loads into failures at once.
  const reported = failures > before.failures && (before.failures === 0 || isReportedFailure(failures));
  if (latest && reported) dossier.news.push({ kind: 'failure', load: latest, inARow: failures });
  if (latest && health.lookedGone && !before.lookedGone) dossier.news.push({ kind: 'gone', load: latest });
  if (failures === 0 && before.failures > 0) {
    dossier.news.push({ kind: 'recovery', failures: before.failures });
    dossier.goneCardOutdated = true;
  }
}
