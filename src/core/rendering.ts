import type { Failure } from './outcome.js';
import type { Fix, Warning } from './warning.js';
import { someOf } from './words.js';

/** A script, style sheet, frame or data that a page in the browser wanted from its own site, and did not get. */
export interface MissingResource {
  /** Without its query. */
  url: string;
  cause: string;
  /** False if Smallprint would not ask for it, as when robots.txt forbids it. */
  requested: boolean;
}

/** After so many loads, a request that fails is taken to be how the page is now, and its text is shown to people. */
export const INCOMPLETE_LOADS = 3;

export const NEEDS_BROWSER: Warning & { fix: Fix } = {
  code: 'needs_browser',
  message: 'This page needs a browser: its scripts bring figures or passages that a plain load does not see.',
  fix: { label: 'Read it in a browser', rule: { render: true } },
};

export function missingWarnings(missing: MissingResource[] = []): Warning[] {
  if (missing.length === 0) return [];
  const message = `The text may be incomplete, since the page did not get all that it asked for: ${inWords(missing)}.`;
  return [{ code: 'requests_failed', message }];
}

/** Null unless a request was made and failed. With `refusedToo`, one that Smallprint would not make counts as well. */
export function incompleteFailure(missing: MissingResource[] = [], refusedToo = false): Failure | null {
  const failed = missing.filter(({ requested }) => requested || refusedToo);
  if (failed.length === 0) return null;
  const message = `The page did not get all that it asked for, so its text cannot be relied on: ${inWords(failed)}.`;
  return { outcome: 'error', reason: 'incomplete', message };
}

function inWords(missing: MissingResource[]): string {
  return someOf(
    missing.map(({ url, cause }) => `${url} (${cause})`),
    2,
  );
}
