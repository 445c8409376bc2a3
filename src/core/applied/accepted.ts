import { groupBy } from '../lists.js';
import type { ChainRecord, Decision } from '../records.js';
import type { Instant } from '../time.js';
import type { Period } from './period.js';

/** A time during which something held. At `until` it held no longer; null means that it still does. */
export interface Span {
  since: Instant;
  until: Instant | null;
}

export function overlaps({ since, until }: Span, { from, to }: Period): boolean {
  return since <= to && (until === null || until > Math.max(from, since));
}

/** A time during which one acceptance set a subject's reference. It may have several, if later ones were undone. */
export interface AcceptedSpan extends Span {
  record: ChainRecord<Decision>;
  /** The other versions that counted as unchanged. */
  variants: string[];
  /** It held until then all the same: an undo does not reach into the past of what we had accepted. */
  undoneAt: Instant | null;
}

/** Those of a source and of its keys, each subject's in order. */
export function acceptancesIn(decisions: ChainRecord<Decision>[]): AcceptedSpan[] {
  return [...groupBy(decisions, ({ act }) => act.subject).values()].flatMap(acceptancesOfSubject);
}

function acceptancesOfSubject(decisions: ChainRecord<Decision>[]): AcceptedSpan[] {
  const undoneAt = new Map(decisions.flatMap(({ act, at }) => (act.kind === 'undo' ? [[act.of, at] as const] : [])));
  const standing: Omit<AcceptedSpan, keyof Span>[] = [];
  const spans: AcceptedSpan[] = [];
  for (const record of decisions) {
    const { act, at, seq } = record;
    const previous = standing.at(-1);
    if (act.kind === 'accept') {
      const variants = act.variant && previous ? [...previous.variants, previous.record.act.version] : [];
      standing.push({ record, variants, undoneAt: undoneAt.get(seq) ?? null });
    } else if (act.kind === 'undo' && act.of === previous?.record.seq) standing.pop();
    else continue;

    const [ending, current] = [spans.at(-1), standing.at(-1)];
    if (ending) ending.until ??= at;
    if (current) spans.push({ ...current, since: at, until: null });
  }
  return spans;
}
