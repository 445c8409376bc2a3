import type { UnreadableReason } from '../core/outcome.js';
import type { Unreadable } from '../core/reading.js';
import { Refusal } from '../core/refusal.js';

export function unreadable(reason: UnreadableReason, message: string, text = ''): Unreadable {
  return { outcome: 'unreadable', reason, message, text };
}

/** Ends a reading from deep inside it, at a limit for instance. `read` hands it on as data. */
export class CannotRead extends Error {
  override readonly name = 'CannotRead';

  constructor(
    readonly reason: UnreadableReason,
    message: string,
  ) {
    super(message);
  }
}

/** Runs one step of a reading, and turns a `CannotRead` into its result. */
export async function orUnreadable<T>(step: () => T | Promise<T>): Promise<T | Unreadable> {
  try {
    return await step();
  } catch (error) {
    if (error instanceof CannotRead) return unreadable(error.reason, error.message);
    throw error;
  }
}

/** Tries a part of a rule out, and turns a `CannotRead` into a refusal of that key. */
export async function orRefusal<T>(key: string, step: () => T | Promise<T>, lead = ''): Promise<T> {
  try {
    return await step();
  } catch (error) {
    throw error instanceof CannotRead ? new Refusal('invalid', lead + error.message, key) : error;
  }
}
