import type { FailureReason } from '../core/outcome.js';
import type { Finding } from './types.js';

/** Thrown in place of a warning, on request. */
export class AssertionFailure extends Error {
  override readonly name = 'AssertionFailure';

  constructor(
    message: string,
    readonly findings: Finding[],
  ) {
    super(message);
  }
}

/** The source could not be had, so nothing is known about it. Always thrown. */
export class SourceError extends Error {
  override readonly name = 'SourceError';

  constructor(
    readonly reason: FailureReason,
    message: string,
  ) {
    super(message);
  }
}
