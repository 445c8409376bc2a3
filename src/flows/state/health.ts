import type { Health } from '../../core/load.js';
import { isReportedFailure } from '../../core/notices.js';
import type { SourceState } from './source-state.js';

/** Gives the source its new health, and notes what in that is news. */
export function noteHealth(state: SourceState, health: Health): void {
  const before = state.source.health;
  state.update({ health });

  const { latest, failures } = health;
  // Rejecting a wrong page can turn many loads into failures at once.
  const reported = failures > before.failures && (before.failures === 0 || isReportedFailure(failures));
  if (latest && reported) state.news.push({ kind: 'failure', load: latest, inARow: failures });
  if (latest && health.lookedGone && !before.lookedGone) state.news.push({ kind: 'gone', load: latest });
  if (failures === 0 && before.failures > 0) {
    state.news.push({ kind: 'recovery', failures: before.failures });
    state.goneCardOutdated = true;
  }
}
