import { excerptOf } from '../../core/load.js';
import type { Unreadable } from '../../core/reading.js';
import type { FetchResult } from '../../fetch/types.js';
import { orElse } from '../within-limits.js';
import type { Workers } from '../tasks.js';
import type { Finding } from './attempt.js';

export type FailureFinding = Finding & { kind: 'failure' };

export function unreadable({ reason, message, text }: Unreadable): FailureFinding {
  return {
    kind: 'failure',
    failure: { outcome: 'unreadable', reason, message },
    excerpt: excerptOf(text),
    retryAt: null,
  };
}

export function crashed(message: string): FailureFinding {
  return { kind: 'failure', failure: { outcome: 'error', reason: 'crashed', message }, excerpt: null, retryAt: null };
}

/** A verification screen is a `challenge` with whatever status it came. */
export async function failedFetch(
  workers: Workers,
  fetched: FetchResult & { kind: 'failure' },
): Promise<FailureFinding> {
  const { raw, failure, retryAt } = fetched;
  const challenge = raw && (await orElse(workers.run('recogniseChallenge', raw), () => null));
  return challenge ? { ...unreadable(challenge), retryAt } : { kind: 'failure', failure, excerpt: null, retryAt };
}
