import pLimit, { type LimitFunction } from 'p-limit';
import { abortable } from '../fetch/abortable.js';
import { DriverProcess } from './driver-process.js';
import type { JobResult } from './protocol.js';

/** Chromium grows a little with every page, so it is started afresh after so many. */
const JOBS_A_DRIVER = 100;

/** Lends drivers, one job at a time. They start when needed, and end when idle or after a failure. */
export class DriverPool {
  private readonly inTurn: LimitFunction;
  private readonly idle: { driver: DriverProcess; timer: NodeJS.Timeout }[] = [];
  private readonly underWay = new Set<Promise<unknown>>();

  constructor(
    readonly size: number,
    private readonly idleMs: number,
  ) {
    this.inTurn = pLimit(size);
  }

  /** Rejects once the signal aborts. */
  use(work: (driver: DriverProcess) => Promise<JobResult>, signal: AbortSignal): Promise<JobResult> {
    const result = this.inTurn(async () => {
      signal.throwIfAborted();
      const driver = this.take();
      let sound = false;
      try {
        const done = await work(driver);
        sound = done.kind !== 'failure';
        return done;
      } finally {
        if (sound && driver.jobsDone < JOBS_A_DRIVER) this.keep(driver);
        else await driver.stop();
      }
    });
    this.track(result);
    return abortable(result, signal);
  }

  /** Waits for the jobs under way, which the caller has aborted. */
  async close(): Promise<void> {
    await Promise.allSettled(this.underWay);
    while (this.idle.length > 0) this.retireOldest();
    await Promise.allSettled(this.underWay);
  }

  private take(): DriverProcess {
    for (let entry; (entry = this.idle.pop());) {
      clearTimeout(entry.timer);
      if (entry.driver.isRunning) return entry.driver;
    }
    return new DriverProcess();
  }

  private keep(driver: DriverProcess): void {
    this.idle.push({ driver, timer: setTimeout(() => this.retireOldest(), this.idleMs) });
  }

  private retireOldest(): void {
    const entry = this.idle.shift();
    if (!entry) return;
    clearTimeout(entry.timer);
    this.track(entry.driver.stop());
  }

  private track(work: Promise<unknown>): void {
    const settled: Promise<unknown> = Promise.allSettled([work]).then(() => this.underWay.delete(settled));
    this.underWay.add(settled);
  }
}
