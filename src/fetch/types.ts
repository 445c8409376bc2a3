import type { Failure } from '../core/outcome.js';
import type { Raw, Refresh } from '../core/reading.js';
import type { Instant } from '../core/time.js';
import type { Cookies } from './cookies.js';
import type { Validators } from './wire/headers.js';

export interface FetchRequest {
  url: string;
  language?: string | undefined;
  /** The Accept header. */
  accept?: string | undefined;
  validators?: Validators | undefined;
  /** Where redirects may lead, besides the address's own host. */
  hosts?: string[] | undefined;
  /** For several fetches that are one load. Without it, cookies last for this fetch. */
  cookies?: Cookies | undefined;
  /** Finds the `<meta>` refreshes of a response, which are followed like redirects. */
  refreshesOf?: ((raw: Raw) => Promise<Refresh[]>) | undefined;
  /** A robots.txt fetched before this time is fetched anew. */
  robotsNotBefore?: Instant | undefined;
  /** Ends the request early, which is no failure of the source. */
  signal?: AbortSignal | undefined;
}

export interface Hop {
  url: string;
  status: number;
}

export type FetchResult = { hops: Hop[] } & (
  | { kind: 'response'; status: number; raw: Raw; validators: Validators | null }
  | { kind: 'not_modified' }
  | {
      kind: 'failure';
      failure: Failure;
      status: number | null;
      /** The body that came with an error status, which may be a verification screen. */
      raw: Raw | null;
      /** From Retry-After. */
      retryAt: Instant | null;
    }
  /** The host's next turn is too far off to wait for. Ask again then: the load goes on where it stopped. */
  | { kind: 'deferred'; until: Instant }
  /** The signal aborted. */
  | { kind: 'cut_off' }
);

/** Where a deferred load stopped, so that a long Crawl-delay does not send it back to its start for ever. */
export interface ResumePoint {
  /** The address that was asked for. */
  url: string;
  hops: Hop[];
  next: string;
  expiresAt: Instant;
}

/** What politeness needs to remember about a host, across restarts and replicas. */
export interface HostState {
  /** No request before this time: the gap, Crawl-delay, Retry-After or a rest. Read it through `nextTurn`. */
  notBefore: Instant;
  timeoutsInARow: number;
  /** The rules that apply to us, as the pre-pass leaves them; empty if all is allowed. */
  robots: { rules: string; fetchedAt: Instant } | null;
  /** Absent unless a load was deferred half-way. */
  bookmarks?: ResumePoint[];
}

export interface HostMemory {
  get(host: string): Promise<HostState | undefined>;
  set(host: string, state: HostState): Promise<void>;
}

/** What a page in the browser asks for. Header names are in lower case. */
export interface SubresourceRequest extends Pick<FetchRequest, 'url' | 'robotsNotBefore' | 'signal'> {
  method: string;
  headers: Record<string, string>;
  body: Uint8Array | null;
}

export type SubresourceResult =
  /** With any status: a redirect is for the browser to follow, by another request. */
  | { kind: 'response'; status: number; headers: [name: string, value: string][]; body: Uint8Array }
  | { kind: 'failure'; failure: Failure }
  | { kind: 'cut_off' };

export interface Fetcher {
  /** Waits for the host's turn. Never throws for anything that a server or the network does. */
  fetch(request: FetchRequest): Promise<FetchResult>;
  /** One guarded request, without the gap. It never throws for such things either. */
  request(request: SubresourceRequest): Promise<SubresourceResult>;
  /**
   * Whether it is this machine that is cut off: the same step fails for these hosts, which worked, and for the
   * network's canary. It sends no request.
   */
  isOffline(step: 'dns' | 'connect', controls: string[]): Promise<boolean>;
  close(): Promise<void>;
}

/** Whether the rules of a robots.txt allow an address: `robotsAllow`, here or in a worker. */
export type RobotsJudge = (rules: string, url: string) => boolean | Promise<boolean>;
