import type { Medium } from '../core/outbox.js';
import { SECOND } from '../core/time.js';
import type { Context } from '../flows/context.js';
import { deliver, type Sender } from '../flows/deliver.js';
import { queueEvents } from '../flows/events.js';
import { withLock } from '../flows/lock.js';

/** For what other processes queue, and for retries. What this process queues wakes it at once. */
const POLL_EVERY = 2 * SECOND;

export type Senders = Partial<Record<Medium, Sender>>;

/** Empties the outbox. Each lane goes at its own pace, so a failing channel holds up no other. */
export class Delivery {
  private draining: Promise<void> | null = null;
  private readonly lanes = new Map<string, Promise<void>>();
  private nudge = (): void => undefined;
  private nudged = false;
  private polling: NodeJS.Timeout | undefined;
  private stopped = false;

  constructor(
    private readonly context: Context,
    private readonly senders: Senders,
  ) {}

  get media(): Medium[] {
    return Object.keys(this.senders) as Medium[];
  }

  start(): void {
    const wake = (): void =>
      void this.drain().catch((error: unknown) =>
        this.context.log.error({ err: error }, 'The outbox could not be read'),
      );
    this.context.store.onOutbox = wake;
    this.polling = setInterval(wake, POLL_EVERY);
    wake();
  }

  /** Resolves once nothing more can be sent just now. */
  drain(): Promise<void> {
    this.nudged = true;
    this.nudge();
    this.draining ??= this.drainWhileNudged().finally(() => (this.draining = null));
    return this.draining;
  }

  /** Lets the messages that are under way finish. */
  async stop(): Promise<void> {
    this.stopped = true;
    clearInterval(this.polling);
    await this.draining?.catch(() => undefined);
  }

  private async drainWhileNudged(): Promise<void> {
    while (this.nudged) {
      this.nudged = false;
      if ((await this.readyLanes()).length > 0) await withLock(this.context, 'outbox', (lost) => this.serveLanes(lost));
    }
  }

  private async serveLanes(lost: AbortSignal): Promise<void> {
    try {
      while (!lost.aborted) {
        const nudged = new Promise<void>((resolve) => (this.nudge = resolve));
        for (const lane of await this.readyLanes()) {
          if (this.lanes.has(lane)) continue;
          const served = this.serveLane(lane, lost).finally(() => this.lanes.delete(lane));
          this.lanes.set(lane, served);
        }
        if (this.lanes.size === 0) return;
        await Promise.race([nudged, ...this.lanes.values()]);
      }
    } finally {
      await Promise.allSettled(this.lanes.values());
      for (const sender of Object.values(this.senders)) await sender.rested?.();
    }
  }

  private async serveLane(lane: string, lost: AbortSignal): Promise<void> {
    const { store, clock } = this.context;
    while (!this.stopped && !lost.aborted) {
      const message = await store.deliveries.next(lane, clock.now());
      const sender = message && this.senders[message.medium];
      if (!sender) return;
      await deliver(this.context, sender, message);
    }
  }

  private async readyLanes(): Promise<string[]> {
    const idle = this.stopped || this.media.length === 0;
    if (idle) return [];
    if (this.senders.webhook) await queueEvents(this.context);
    return this.context.store.deliveries.readyLanes(this.media, this.context.clock.now());
  }
}
