import { type Clock, type Instant, SECOND } from '../core/time.js';

const REUSED_FOR = 5 * SECOND;

/** For work that anybody may ask for: it never runs twice at once, and its result serves for a few seconds. */
export function throttled<Result>(clock: Clock, work: () => Promise<Result>): () => Promise<Result> {
  let latest: Promise<Result> | undefined;
  let endedAt: Instant | null = null;
  return () => {
    if (latest && (endedAt === null || Math.abs(clock.now() - endedAt) < REUSED_FOR)) return latest;
    endedAt = null;
    latest = work().finally(() => (endedAt = clock.now()));
    return latest;
  };
}
