import { groupBy } from '../lists.js';
import type { Actor, ChainRecord, Check } from '../records.js';
import type { Source } from '../stored.js';
import type { Instant } from '../time.js';
import type { Acceptance, Span } from './accepted.js';
import type { Period } from './period.js';
import type { Shown } from './shown.js';

/** What a claim published while it rested on the source. */
export interface Published extends Span {
  claim: string;
  actor: Actor;
  values: Record<string, string>;
}

/** What applied in a period: what the page showed, what we had accepted, and what we published. */
export interface Applied {
  source: Source;
  period: Period;
  shown: Shown;
  /** Of the source's own text. Several if it moved within the period. */
  accepted: Acceptance[];
  /** For an index, at the period's end. `listed` is null if it was not read by then, or that copy is gone. */
  index: { listed: string[] | null; acknowledged: Acceptance[] } | null;
  published: Published[];
  /** The latest up to the period's end. */
  check: ChainRecord<Check> | null;
  /** By fingerprint: the number that the evidence pack gives it too, and whether its copy is kept. */
  versions: Map<string, { number: number; kept: boolean }>;
}

/** `history` is that of whole claims, oldest first. */
export function publishedOn(
  source: string,
  history: (Omit<Published, keyof Span> & { at: Instant; sources: string[] })[],
): Published[] {
  return [...groupBy(history, ({ claim }) => claim).values()].flatMap((editions) =>
    editions.flatMap(({ claim, actor, values, at, sources }, index) =>
      sources.includes(source) ? [{ claim, actor, values, since: at, until: editions[index + 1]?.at ?? null }] : [],
    ),
  );
}

/** The version that was the reference when the period ended. */
export function acceptedAtEnd({ accepted, period }: Applied): Acceptance | null {
  return accepted.findLast(({ until }) => until === null || until > period.to) ?? null;
}
