import { Worker } from 'node:worker_threads';
import pLimit from 'p-limit';
import { workerScript } from '../../core/worker-script.js';
import type { Connection, Query, QueryResult, SendQuery } from './protocol.js';

/** Runs the embedded database in this process. The caller must hold the data folder. */
export function startEngine(folder: string): Connection {
  const inTurn = pLimit(1);
  let thread: Thread | undefined;

  return {
    exclusively: (work) =>
      inTurn(async () => {
        // Only between turns: a new thread must never take over in the middle of a transaction.
        if (!thread || thread.ended) thread = await Thread.start(folder);
        return work(thread.send);
      }),
    close: () => inTurn(() => thread?.stop()),
  };
}

class Thread {
  ended: QueryResult | undefined;
  private readonly waiting: ((result: QueryResult) => void)[] = [];

  private constructor(private readonly worker: Worker) {
    worker.on('message', (result: QueryResult) => this.waiting.shift()?.(result));
    worker.on('error', (error: Error) => (this.ended = { error: `The embedded database stopped: ${error.message}` }));
    worker.on('exit', () => {
      const ended = (this.ended ??= { error: 'The embedded database stopped.' });
      for (const resolve of this.waiting.splice(0)) resolve(ended);
    });
  }

  static async start(folder: string): Promise<Thread> {
    const { url, execArgv } = workerScript('worker', import.meta.url);
    const thread = new Thread(new Worker(url, { execArgv, workerData: folder }));
    const ready = await thread.nextResult();
    if ('error' in ready) throw new Error(`${ready.error} (in ${folder})`);
    return thread;
  }

  readonly send: SendQuery = (query) => this.post(query);

  async stop(): Promise<void> {
    await this.post('close');
    await this.worker.terminate();
  }

  private post(message: Query | 'close'): Promise<QueryResult> {
    if (this.ended) return Promise.resolve(this.ended);
    this.worker.postMessage(message);
    return this.nextResult();
  }

  private nextResult(): Promise<QueryResult> {
    return new Promise((resolve) => this.waiting.push(resolve));
  }
}
