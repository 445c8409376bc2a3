import { abortable } from '../abortable.js';

/** Runs tasks one at a time, in the order in which they came. */
export class Queue {
  private tail: Promise<unknown> = Promise.resolve();

  /** Rejects without running the task if the signal aborts before its turn. */
  run<T>(signal: AbortSignal, task: () => Promise<T>): Promise<T> {
    const before = this.tail;
    const result = abortable(before, signal).then(task);
    this.tail = Promise.allSettled([before, result]).then(() => undefined);
    return result;
  }
}
