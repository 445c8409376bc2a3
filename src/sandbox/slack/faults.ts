import { type Clock, type Instant, MINUTE, SECOND } from '../../core/time.js';
import { RateLimited } from './errors.js';

export type Fault =
  | { kind: 'rate_limit'; retryAfter: number }
  | { kind: 'server_error'; status: number }
  | { kind: 'refuse'; error: string }
  | { kind: 'hang'; stored: boolean; released: Promise<void> }
  | { kind: 'drop'; stored: boolean };

/** Which calls a fault strikes: `times` of them (default 1), after letting `skip` pass. */
export interface Count {
  times?: number;
  skip?: number;
}

/** How many posts to one channel may come at once before the limit of one a second bites. */
const POST_BURST = 3;

/**
 * The ways in which Slack goes wrong. A `method` is a name such as `chat.postMessage`; or `upload`, `download` or
 * `response_url` for those requests; or `*` for all.
 */
export class Faults {
  /** History and replies list a new message only this many milliseconds later. */
  visibleAfter = 0;
  /** How often each event is delivered. */
  eventCopies = 1;
  /** History and replies give 15 items a page, as they do for commercially distributed apps. */
  fifteenItems = false;
  /** The other half of that regime: one call a minute to each. */
  historyOncePerMinute = false;
  /** One `chat.postMessage` a second in each channel. */
  postRateLimit = false;

  /** An input that an update brought, and that nobody has touched, is reported as empty and not left out. */
  untouchedAsNull = false;

  #planned: { method: string; fault: Fault; times: number; skip: number }[] = [];
  readonly #busyUntil = new Map<string, Instant>();

  constructor(private readonly clock: Clock) {}

  /** HTTP 429, with `retryAfter` in seconds. */
  rateLimit(method: string, { retryAfter = 1, ...count }: Count & { retryAfter?: number } = {}): void {
    this.#plan(method, { kind: 'rate_limit', retryAfter }, count);
  }

  serverError(method: string, { status = 503, ...count }: Count & { status?: number } = {}): void {
    this.#plan(method, { kind: 'server_error', status }, count);
  }

  /** Answers `{ok: false, error}`. */
  refuse(method: string, error: string, count: Count = {}): void {
    this.#plan(method, { kind: 'refuse', error }, count);
  }

  /** Gives no answer until the returned function is called. The call takes effect then, or at once if `stored`. */
  hang(method: string, { stored = false, ...count }: Count & { stored?: boolean } = {}): () => void {
    let release!: () => void;
    this.#plan(method, { kind: 'hang', stored, released: new Promise((resolve) => (release = resolve)) }, count);
    return release;
  }

  /** Cuts the connection before the call takes effect. */
  drop(method: string, count: Count = {}): void {
    this.#plan(method, { kind: 'drop', stored: false }, count);
  }

  /** Cuts the connection after the call took effect. */
  storeThenDrop(method: string, count: Count = {}): void {
    this.#plan(method, { kind: 'drop', stored: true }, count);
  }

  /** Forgets the planned faults. The switches stay as they are. */
  clear(): void {
    this.#planned = [];
  }

  /** The fault that strikes this call, if any. */
  take(method: string): Fault | undefined {
    const plan = this.#planned.find((each) => each.times > 0 && (each.method === method || each.method === '*'));
    if (!plan || plan.skip-- > 0) return undefined;
    plan.times -= 1;
    return plan.fault;
  }

  limitPosts(channel: string): void {
    if (this.postRateLimit) this.#limit(channel, SECOND, POST_BURST);
  }

  limitHistory(method: string): void {
    if (this.historyOncePerMinute) this.#limit(method, MINUTE, 1);
  }

  #limit(key: string, interval: number, burst: number): void {
    const now = this.clock.now();
    const busyUntil = Math.max(now, this.#busyUntil.get(key) ?? now) + interval;
    const excess = busyUntil - now - burst * interval;
    if (excess > 0) throw new RateLimited(Math.ceil(excess / SECOND));
    this.#busyUntil.set(key, busyUntil);
  }

  #plan(method: string, fault: Fault, { times = 1, skip = 0 }: Count): void {
    this.#planned.push({ method, fault, times, skip });
  }
}
