import type { Format } from './format.js';
import type { FailureReason, Outcome } from './outcome.js';
import { type Instant } from './time.js';

/** How one attempt to read a source ended. */
export interface LoadResult {
  at: Instant;
  outcome: Outcome;
  /** A load that is `changed` has one too, if a document failed: `part`. */
  reason: FailureReason | null;
  message: string | null;
  /** The HTTP status of the last hop. */
  status: number | null;
  /** The text that was read. A text rejected as a wrong page has one too, since that can be undone. */
  version: string | null;
  /** The first lines of what came in place of the source. */
  excerpt: string | null;
  /** Where it was redirected to, if nobody has allowed that host. The load log does not keep it. */
  host?: string;
  /** What came in place of the reference's format. Nor does the log keep this. */
  format?: Format;
  /** The address that was loaded, once the source has another. Only a source's latest load gets this. */
  formerUrl?: string | undefined;
}

/** A line of the load log. */
export interface Load extends LoadResult {
  source: string;
  run: number;
  revision: number;
  reader: number;
  hops: { url: string; status: number }[];
  /** The source's latest decision or check at that moment. */
  afterRecord: number;
  /** How many like loads this line stands for, itself being the last. Above 1 only once the log was thinned. */
  count: number;
}

/** The addresses that a load went through, without their queries, which often hold a new token each time. */
export function routeOf({ hops }: Load): string[] {
  return hops.map(({ url }) => url.replace(/[?#].*/, ''));
}

/** An error page or a verification screen, whose words often hold a new request id each time. */
export function isStockPage({ reason }: LoadResult): boolean {
  return reason === 'status' || reason === 'challenge';
}

/** What came in place of the source, where other words would be news. */
export function wordsShownBy(load: LoadResult | null): string | null {
  return load === null || isStockPage(load) ? null : load.excerpt;
}

export const REJECTED = {
  outcome: 'unreadable',
  reason: 'wrong_page',
  message: 'The page shows a text that was rejected as the wrong page. Has the source moved or ended?',
} as const;

/** A load as it counts today: rejecting a text as a wrong page, and undoing that, reach into the past. */
export function judged<Judged extends LoadResult>(load: Judged, wrongPages: string[]): Judged {
  if (load.version === null) return load;
  if (wrongPages.includes(load.version)) {
    return { ...load, ...REJECTED };
  }
  return load.reason === 'wrong_page'
    ? { ...load, outcome: 'changed', reason: null, message: null, excerpt: null }
    : load;
}

export function excerptOf(text: string): string | null {
  return text.slice(0, 400).split('\n', 5).join('\n').toWellFormed() || null;
}
