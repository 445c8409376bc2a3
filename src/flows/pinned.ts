import { deedInWords } from '../core/event-words.js';
import { Refusal } from '../core/refusal.js';
import { staleness, type Staleness, subjectOfPin } from '../core/review/pin.js';
import type { Subject } from '../core/stored.js';
import type { Queries } from '../store/store.js';
import type { SourceState } from './state/source-state.js';

/** What the person was shown is no longer so. */
export class StalePin extends Refusal {
  constructor(
    message: string,
    readonly source: string,
    /** The candidate that is open now, if any. */
    readonly current: string | null,
  ) {
    super('stale_pin', message);
  }
}

/** The subject that the pin names, if it still holds. An approval since then is no obstacle, unless it must hold `exactly`. */
export async function pinnedSubject(
  queries: Queries,
  state: SourceState,
  pin: string,
  { exactly = false } = {},
): Promise<Subject> {
  const id = subjectOfPin(pin);
  const named = state.subject(id) ?? (await queries.subjects.byIds([id]))[0];
  const subject = state.include(named?.source === state.source.id ? named : state.own);
  const stale = staleness(
    pin,
    exactly ? { ...subject.review, approval: undefined } : subject.review,
    state.source.revision,
  );
  if (stale === null) return subject;
  throw new StalePin(await explain(queries, stale, subject), state.source.id, subject.review.open?.id ?? null);
}

async function explain(queries: Queries, stale: Staleness, { review, key }: Subject): Promise<string> {
  const record = stale === 'recorded' ? await queries.records.bySeq(review.lastRecord) : undefined;
  if (record)
    return `Meanwhile, ${record.actor.name} ${deedInWords(record.act)}.${record.act.kind === 'undo' && !review.open ? ' Nothing awaits a decision now.' : ''}`;
  if (stale === 'rule_edited') return 'The rule, the address or the language was edited after this was shown to you.';
  if (stale !== 'changed') return 'That is not the current pin of this source.';
  if (key !== null) return `Our reviewed data ${review.open ? 'no longer' : 'now'} cites this item.`;
  return review.open ? 'The page changed after this was shown to you.' : 'The page has gone back to the accepted text.';
}
