import type { ChainRecord } from './records.js';
import { type Candidate, natureOf } from './review/state.js';
import { DAY, type Instant, iso } from './time.js';

export const eventTypes = [
  'candidate.opened',
  'candidate.closed',
  'decision.recorded',
  'check.recorded',
  'source.failing',
  'source.recovered',
  'claim.changed',
] as const;

export const EVENTS_KEPT_FOR = 90 * DAY;

/** Something that other systems are told of. Unlike a message it is dated, so its words are fixed when it happens. */
export interface NewEvent {
  at: Instant;
  type: (typeof eventTypes)[number];
  data: ({ source: string } | { claim: string }) & Record<string, unknown>;
}

/** Ids rise in the order of the commits, with gaps. */
export interface StoredEvent extends NewEvent {
  id: number;
}

export function eventJson({ id, type, at, data }: StoredEvent): Omit<StoredEvent, 'at'> & { timestamp: string } {
  return { id, type, timestamp: iso(at), data };
}

export function recordJson({ seq, at, source, actor, act, hash }: ChainRecord): NewEvent['data'] {
  const { kind, ...details } = act;
  return { source, at: iso(at), event: kind, by: actor.name, actor, ...details, seq, hash };
}

export function recordEvent(record: ChainRecord): NewEvent {
  const type = record.act.kind === 'check' ? 'check.recorded' : 'decision.recorded';
  return { at: record.at, type, data: recordJson(record) };
}

/** `was` is undefined for a candidate that is new, which one transaction may both open and close. */
export function candidateEvents(
  candidate: Candidate,
  was: Candidate['status'] | undefined,
  { source, key }: { source: string; key: string | null },
  at: Instant,
): NewEvent[] {
  const { id, version, reference, status } = candidate;
  const data = { source, key, candidate: id, version, reference, what: natureOf(candidate, key) };
  const opened: NewEvent = { at, type: 'candidate.opened', data };
  const closed: NewEvent = { at, type: 'candidate.closed', data: { ...data, status } };
  if (status === 'open') return was === 'open' ? [] : [opened];
  if (was === undefined) return [opened, closed];
  return was === 'open' ? [closed] : [];
}
