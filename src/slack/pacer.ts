import { type Clock, SECOND } from '../core/time.js';

const GAP = SECOND;

/** Lets the calls that have the same key go one at a time, with a second between the end of one and the next. */
export class Pacer {
  /** Resolves when the next call may go. A key that is not here is free. */
  private readonly turns = new Map<string, Promise<void>>();
  private readonly stopping = new AbortController();

  constructor(private readonly clock: Clock) {}

  run<Result>(key: string, call: () => Promise<Result>): Promise<Result> {
    const result = (this.turns.get(key) ?? Promise.resolve()).then(call);
    const pause = (): Promise<void> => this.clock.sleep(GAP, this.stopping.signal).catch(() => undefined);
    const turn = result.then(pause, pause).then(() => {
      if (this.turns.get(key) === turn) this.turns.delete(key);
    });
    this.turns.set(key, turn);
    return result;
  }

  /** Resolves once the calls so far are a second old. */
  async rested(): Promise<void> {
    await Promise.all(this.turns.values());
  }

  /** Ends all waiting. */
  stop(): void {
    this.stopping.abort();
  }
}
