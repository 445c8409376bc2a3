import { setTimeout } from 'node:timers/promises';
import type { Clock } from './time.js';

/** The default for every part that takes a clock. The rules in core/ take the time as an argument instead. */
export const systemClock: Clock = {
  now: () => Date.now(),
  sleep: (ms, signal) => setTimeout(ms, undefined, { signal }),
};
