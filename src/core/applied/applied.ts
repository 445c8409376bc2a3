import type { NumberedOurText } from '../assessment.js';
import type { ChainRecord, Check } from '../records.js';
import type { Revision, Source } from '../stored.js';
import type { AcceptedSpan, Span } from './accepted.js';
import type { Period } from './period.js';
import type { Edition } from './published.js';
import type { Shown } from './shown.js';

/** What a claim published while it rested on the source, with the texts of its page in the period. */
export interface Published extends Edition {
  texts: NumberedOurText[];
}

/** What applied in a period: what the page showed, what we had accepted, and what we published. */
export interface Applied {
  source: Source;
  /** The one claim that was asked about, if any. */
  claim: string | undefined;
  period: Period;
  shown: Shown;
  revisions: Revision[];
  /** Where the loads in `shown` went, unless that is just the source's present address. */
  addresses: (Span & { url: string })[];
  /** In which we asked nothing of the page. */
  pauses: Span[];
  removals: Span[];
  byHand: Span[];
  /** Of the source's own text. Several if it moved within the period. */
  accepted: AcceptedSpan[];
  /** For an index, at the period's end. `listed` is null if it was not read by then, or that copy is gone. */
  index: { listed: string[] | null; acknowledged: AcceptedSpan[] } | null;
  published: Published[];
  /** The latest up to the period's end. */
  check: ChainRecord<Check> | null;
  /** By fingerprint: the number that the evidence pack gives it too, and whether its copy is kept. */
  versions: Map<string, { number: number; kept: boolean }>;
}

/** The version that was the reference when the period ended. */
export function acceptedAtEnd({ accepted, period }: Applied): AcceptedSpan | null {
  return accepted.findLast(({ until }) => until === null || until > period.to) ?? null;
}
