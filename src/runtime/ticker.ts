import cron, { type ScheduledTask } from 'node-cron';
import type { Instant } from '../core/time.js';
import type { Context } from '../flows/context.js';
import { noteTick } from '../flows/health.js';
import { tick } from '../flows/tick.js';

/** Ticks every minute, and at once when asked. Ticks never overlap. */
export class Ticker {
  /** When a tick last ended without an error; at first, when this process started. */
  lastFinished: Instant;
  readonly stopping = new AbortController();
  private task: ScheduledTask | undefined;
  private current: Promise<void> = Promise.resolve();
  private queued: Promise<void> | null = null;

  constructor(
    private readonly context: Context,
    /** What an edge has to do after each tick. */
    private readonly afterTick: (signal: AbortSignal) => Promise<void>,
  ) {
    this.lastFinished = context.clock.now();
  }

  start(): void {
    // node-cron would print a missed tick, which does no harm: the next one finds what is due.
    const quiet = (): void => undefined;
    const logger = { info: quiet, warn: quiet, error: quiet, debug: quiet };
    this.task = cron.schedule('* * * * *', () => this.soon(), { timezone: 'UTC', logger });
    this.soon();
  }

  /** For callers who do not wait for it. */
  soon(): void {
    this.tick().catch((error: unknown) => this.context.log.error({ err: error }, 'A tick failed'));
  }

  /** Resolves after a tick that started after this call. */
  tick(): Promise<void> {
    this.queued ??= this.current.then(async () => {
      this.queued = null;
      if (this.stopping.signal.aborted) return;
      await tick(this.context, this.stopping.signal);
      await noteTick(this.context);
      this.lastFinished = this.context.clock.now();
      await this.afterTick(this.stopping.signal);
    });
    const { queued } = this;
    this.current = queued.catch(() => undefined);
    return queued;
  }

  /** Cuts off the loads that are under way, which hands back their leases. */
  async stop(): Promise<void> {
    this.stopping.abort();
    await this.task?.destroy();
    await this.current;
  }
}
