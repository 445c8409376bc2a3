import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { Piscina } from 'piscina';
import { Refusal } from '../core/refusal.js';
import { MINUTE, SECOND } from '../core/time.js';
import { workerScript } from '../core/worker-script.js';
import { OverLimit, type Tasks, type Workers } from '../flows/tasks.js';
import type { Done, Job } from './worker.js';

const TASK_TIME_LIMIT = 20 * SECOND;

// With less, one large allocation can abort the whole process instead of the thread.
const HEAP_LIMIT_MB = 512;

/** Threads for the work that a page could make slow. They start when needed and end when idle. */
export class WorkerPool implements Workers {
  // At least two, so that one hostile page never holds up all others.
  private readonly threads = Math.max(2, Math.min(availableParallelism(), 4));
  // Tasks queue here and not in the pool, so that their time counts from when they start.
  private readonly inTurn = pLimit(this.threads);
  private readonly pool: Piscina<Job, Done>;

  constructor(private readonly timeLimitMs = TASK_TIME_LIMIT) {
    const { url, execArgv } = workerScript('worker', import.meta.url);
    this.pool = new Piscina({
      filename: url.href,
      execArgv,
      minThreads: 0,
      maxThreads: this.threads,
      idleTimeout: MINUTE,
      resourceLimits: { maxOldGenerationSizeMb: HEAP_LIMIT_MB },
    });
  }

  run<Name extends keyof Tasks>(
    name: Name,
    ...args: Parameters<Tasks[Name]>
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    return this.inTurn(() => this.limited({ name, args })) as Promise<Awaited<ReturnType<Tasks[Name]>>>;
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }

  private async limited(job: Job): Promise<unknown> {
    const tooLong = new AbortController();
    const timer = setTimeout(() => tooLong.abort(), this.timeLimitMs);
    try {
      const done = await this.pool.run(job, { signal: tooLong.signal });
      if ('refusal' in done) throw new Refusal(done.refusal.code, done.refusal.message, done.refusal.field);
      return done.result;
    } catch (error) {
      if (tooLong.signal.aborted) throw new OverLimit(`took longer than ${this.timeLimitMs / SECOND} seconds`);
      const outOfMemory = (error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY';
      throw outOfMemory ? new OverLimit(`took more than ${HEAP_LIMIT_MB} MB of memory`) : error;
    } finally {
      clearTimeout(timer);
    }
  }
}
