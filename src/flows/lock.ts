import { randomUUID } from 'node:crypto';
import { LEASE_GRACE } from '../core/schedule.js';
import type { LockName } from '../store/queries/locks.js';
import type { Context } from './context.js';

const RENEW_EVERY = LEASE_GRACE / 4;

/**
 * Does `work` under a lock that expires if this process dies, or gives null if somebody else holds it.
 * `lost` aborts once the lock cannot be renewed.
 */
export async function withLock<Result>(
  { store, clock, log }: Pick<Context, 'store' | 'clock' | 'log'>,
  name: LockName,
  work: (lost: AbortSignal) => Promise<Result>,
): Promise<Result | null> {
  const holder = randomUUID();
  if (!(await store.locks.take(name, holder, clock.now()))) return null;

  const lost = new AbortController();
  const renew = async (): Promise<void> => {
    if (!(await store.locks.renew(name, holder, clock.now()).catch(() => false))) lost.abort();
  };
  const renewing = setInterval(() => void renew(), RENEW_EVERY);
  try {
    return await work(lost.signal);
  } finally {
    clearInterval(renewing);
    await store.locks
      .release(name, holder)
      .catch((error: unknown) => log.warn({ err: error }, `The ${name} lock is left to expire`));
  }
}
