import type { Instant } from '../core/time.js';
import type { Context } from './context.js';
import type { Attempt } from './load/attempt.js';

/** Hosts that are tried, besides the canary, before we take the blame ourselves. */
const CONTROLS = 3;

type Step = 'dns' | 'connect';

/** Since when this machine has reached no site, if that is so. */
export function offlineSince({ store }: Context): Promise<Instant | null> {
  return store.timestamps.get('offline');
}

/** The step at which a load failed before any site had answered, which may be our fault as well as the site's. */
export function suspectStep({ hops, finding }: Attempt): Step | null {
  if (finding.kind !== 'failure' || hops.length > 0) return null;
  const { reason } = finding.failure;
  if (reason === 'dns') return 'dns';
  return reason === 'connect' || reason === 'timeout' || reason === 'robots_unavailable' ? 'connect' : null;
}

/** Whether the step fails for other hosts too, which were working. */
export async function isOffline({ store, fetcher }: Context, step: Step, failed = ''): Promise<boolean> {
  return fetcher.isOffline(step, await store.sources.someWorkingHosts(CONTROLS, failed));
}

/** One message for the whole outage. */
export async function noteOffline(context: Context): Promise<void> {
  const since = context.clock.now();
  context.log.warn('No site can be reached from this machine. Loads wait until that is mended.');
  await context.store.write(async (tx) => {
    await tx.timestamps.set('offline', since);
    await tx.outbox.addAll([{ topic: { kind: 'offline', since, until: null }, key: `offline-${since}` }], since);
  });
}

export async function noteOnline({ store, clock }: Context, since: Instant): Promise<void> {
  const until = clock.now();
  await store.write(async (tx) => {
    await tx.timestamps.remove('offline');
    await tx.outbox.retell(`offline-${since}`, { kind: 'offline', since, until }, until);
  });
}
