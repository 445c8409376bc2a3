import type { Logger } from 'pino';
import type { Browser } from '../browser/types.js';
import type { Calendar } from '../core/calendar.js';
import type { Clock } from '../core/time.js';
import type { Fetcher, HostMemory } from '../fetch/types.js';
import type { Reader } from '../retrieve/types.js';
import type { Store } from '../store/store.js';
import type { Workers } from './tasks.js';

/** The settings that flows go by. */
export interface Policy {
  runBudgetMs: number;
  requestTimeoutMs: number;
  hostGapMs: number;
  summaryAt: string;
  /** Whether the summary goes out by e-mail too, and whether its delivery is reported to a heartbeat URL. */
  mail: boolean;
  heartbeat: boolean;
  /** The time-stamping authority, if there is one. */
  timestampUrl?: string | undefined;
  /** `days` is Infinity to keep copies for ever. */
  retention: { days: number; capBytes: number; keepDecided: boolean };
}

/** What every flow is given. */
export interface Context {
  store: Store;
  clock: Clock;
  calendar: Calendar;
  fetcher: Fetcher;
  browser: Browser;
  hosts: HostMemory;
  workers: Workers;
  reader: Reader;
  log: Logger;
  policy: Policy;
}
