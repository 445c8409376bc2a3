import { comesAndGoes, hasNewSignOfGone, type Health, isBackInPart, isUnreadable } from '../../core/health.js';
import type { LoadResult } from '../../core/load.js';
import { isReportedFailure } from '../../core/notices.js';
import type { Facts, LastCheck } from '../../core/standing.js';
import type { Instant } from '../../core/time.js';
import type { SourceState } from './source-state.js';

/** By this many failures in a row, a page that comes and goes has stayed away. */
const STAYS_AWAY = 3;

/** Gives the source its new health, and notes what in that is news. */
export function noteHealth(state: SourceState, health: Health): void {
  const { health: before, lastCheck } = state.source;
  state.update({ health, lastCheck: checkAfter(lastCheck, state.source, { ...state.source, health }) });

  const { latest, failures } = health;

  if (!latest) return;
  // Rejecting a wrong page can turn many loads into failures at once.
  if (failures > before.failures && (before.failures === 0 || isReportedFailure(failures)))
    state.news.push({ kind: 'failure', load: latest, inARow: failures });

  const staysAway = comesAndGoes(health) && failures === STAYS_AWAY && isUnreadable(health);
  const isAnother = !isUnreadable(before) || before.unannounced === true || isBackInPart(before, health);
  const begins = (health.lookedGone && !before.lookedGone) || (isUnreadable(health) && isAnother);
  if (begins || staysAway) noteOutage(state);
}

/** Has people told that the page is not there to be read. */
export function noteOutage({ source: { health }, news }: SourceState): void {
  const { latest, failures, lookedGone } = health;
  if (!latest) return;
  const recurring = comesAndGoes(health) && failures < STAYS_AWAY;
  news.push({ kind: lookedGone ? 'gone' : 'unreadable', load: latest, recurring, ...startOfOutage(health, latest) });
}

/** When the failures began, if that was before this load. */
export function startOfOutage({ failingSince }: Health, { at }: LoadResult): { since?: Instant } {
  return failingSince !== null && failingSince < at ? { since: failingSince } : {};
}

/** Nothing that was read or checked at the old address says anything about the new one. */
export function noteNewAddress(state: SourceState): void {
  const { health, lastCheck, spec } = state.source;
  const loaded = health.latest?.formerUrl ?? state.before.spec.url;
  const latest = health.latest && { ...health.latest, formerUrl: loaded === spec.url ? undefined : loaded };
  state.update({
    health: { ...health, latest, causes: ['new_address'], signs: undefined },
    lastCheck: checkAfter(lastCheck, state.before, state.source),
  });
}

/** A check, marked with what has happened to its source that the person could not know of. */
export function checkAfter(check: LastCheck | null, before: Facts, after: Facts): LastCheck | null {
  if (check && hasNewSignOfGone(before.health, after.health)) return { ...check, overtaken: 'gone' };
  return check && before.spec.url !== after.spec.url ? { overtaken: 'new_address', ...check } : check;
}

/** A check gets its cover back if all that overtook it was a rejection which has been undone. */
export function checkAfterUndo(check: LastCheck | null, { overtakenAt }: SourceState): LastCheck | null {
  if (!check || !overtakenAt) return check;
  const { overtaken, ...asMade } = check;
  if (overtaken !== 'gone' || overtakenAt.gone >= check.at) return check;
  return overtakenAt.new_address >= check.at ? { ...asMade, overtaken: 'new_address' } : asMade;
}
