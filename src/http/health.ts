import { scrub } from '../core/errors.js';
import type { Medium } from '../core/outbox.js';
import { type Instant, MINUTE, SECOND } from '../core/time.js';
import type { Context } from '../flows/context.js';
import { type HealthProblem, storeProblems, tickProblems } from '../flows/health.js';
import { type ApiResponse, json } from './response.js';
import { throttled } from './throttled.js';

const DATABASE_PATIENCE = 3 * SECOND;
/** Slack replaces its sockets every few hours, which takes seconds. */
const LISTENER_PATIENCE = 2 * MINUTE;
const WATCH_EVERY = 5 * SECOND;

/** What the running parts say about themselves. */
export interface Parts {
  lastTick(): Instant;
  /** Those that are set up. Messages for another medium wait by design. */
  media: Medium[];
  listenerTrouble(): string | null;
}

export class HealthCheck {
  private readonly probe: () => Promise<HealthProblem[]>;
  private disconnectedSince: Instant | null = null;

  constructor(
    private readonly context: Context,
    private readonly parts: Parts,
    private readonly secrets: string[],
  ) {
    this.probe = throttled(context.clock, () => storeProblems(context, parts.media));
  }

  /** Follows the listener between requests, so that it is known how long a trouble has lasted. Gives the way to stop. */
  watch(): () => void {
    this.listenerProblems();
    const timer = setInterval(() => this.listenerProblems(), WATCH_EVERY);
    return () => clearInterval(timer);
  }

  async response(): Promise<ApiResponse> {
    const troubles = [
      ...(await this.probeInTime()),
      ...tickProblems(this.context, this.parts.lastTick()),
      ...this.listenerProblems(),
    ].map(({ part, cause }) => ({ part, cause: scrub(cause, this.secrets) }));
    return troubles.length === 0 ? json(200, { status: 'ok', troubles }) : json(503, { status: 'failing', troubles });
  }

  private probeInTime(): Promise<HealthProblem[]> {
    const cause = `The database has not taken a write within ${DATABASE_PATIENCE / SECOND} seconds.`;
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => resolve([{ part: 'database', cause }]), DATABASE_PATIENCE);
      this.probe()
        .finally(() => clearTimeout(timer))
        .then(resolve, reject);
    });
  }

  private listenerProblems(): HealthProblem[] {
    const [cause, now] = [this.parts.listenerTrouble(), this.context.clock.now()];
    this.disconnectedSince = cause === null ? null : Math.min(this.disconnectedSince ?? now, now);
    return cause !== null && now - (this.disconnectedSince ?? now) >= LISTENER_PATIENCE
      ? [{ part: 'slack', cause }]
      : [];
  }
}
