import { ManualClock, SkippingClock } from '../../src/sandbox/clock.js';

export { ManualClock, SkippingClock };

/** A Monday morning. */
export const START = Date.parse('2026-03-02T09:00:00Z');

export const manualClock = (start: number | string = START) => new ManualClock(start);
export const skippingClock = (start: number | string = START) => new SkippingClock(start);
