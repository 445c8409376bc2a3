import { MB } from '../core/size.js';
import { MINUTE, SECOND } from '../core/time.js';

export const defaultLimits = {
  /** Browsers, each of which renders one page at a time. */
  browsers: 2,
  startMs: 30 * SECOND,
  /** For the page to go quiet. Then it is read as it stands. */
  settleMs: 20 * SECOND,
  /** For reading it. */
  captureMs: 10 * SECOND,
  requests: 300,
  /** Of all answers together. */
  bytes: 50 * MB,
  documentBytes: 20 * MB,
  memoryBytes: 1024 * MB,
  idleMs: MINUTE,
};

export type Limits = typeof defaultLimits;
