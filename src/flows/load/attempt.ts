import type { ReadDocument } from '../../core/documents.js';
import type { Item, Places } from '../../core/reading.js';
import type { Difference } from '../../core/review/groups.js';
import type { LastResponse, Source } from '../../core/stored.js';
import type { Instant } from '../../core/time.js';
import type { Hop } from '../../fetch/types.js';
import type { Failed, Unfinished } from '../../retrieve/types.js';
import type { Blob } from '../../store/packing.js';

/** A text that the source's last response did not have, made ready to be stored and reviewed. */
export interface NewVersion {
  text: Blob;
  body: Blob;
  documents: ReadDocument[];
  /** The responses of those documents that came in this load. */
  documentBodies: Blob[];
  screenshot: Blob | null;
  title: string | null;
  places: Places | null;
  characters: number;
  excerpt: string | null;
  /** How it differs from the reference of that moment, where it does. */
  change: (Difference & { reference: string }) | null;
}

export interface IndexState {
  /** The items that the team's CSV does not cite. */
  uncited: Item[];
  /** The keys that it does cite, also those that have left the index. */
  cited: string[];
  vanished: string[];
}

export type AttemptResult =
  | { kind: 'readable'; response: LastResponse; newVersion: NewVersion | null; index: IndexState | null }
  | Failed
  /** The source stays due. */
  | Unfinished;

/** All that one load found out, before any of it is stored. */
export interface Attempt {
  /** As it was leased. */
  source: Source;
  at: Instant;
  hops: Hop[];
  finding: AttemptResult;
}

export function crashed(message: string): Failed {
  return { kind: 'failure', failure: { outcome: 'error', reason: 'crashed', message }, text: '', retryAt: null };
}
