import type { Calendar } from '../../core/calendar.js';
import { backlogInWords, loadInWords } from '../../core/event-words.js';
import { isManual } from '../../core/source.js';
import { warningsOf } from '../../core/stored.js';
import type { Instant } from '../../core/time.js';
import { when } from '../../core/words.js';
import { undelivered } from '../../flows/views/overview.js';
import { listStatus, sourceStatus, type SourceStatus } from '../../flows/views/status.js';
import { sourceJson } from '../../present/json.js';
import { standingInWords } from '../../present/standing.js';
import type { Session } from '../session.js';

export async function status(session: Session, ids: string[]): Promise<void> {
  const { output } = session;
  await session.withContext(async (context) => {
    const all =
      ids.length > 0 ? await Promise.all(ids.map((id) => sourceStatus(context, id))) : await listStatus(context);
    for (const one of all) output.row(sourceJson(one), output.json ? '' : describe(one, context.calendar));
    if (all.length === 0) output.note('No sources yet. Add one with: smallprint source add ID URL');
    for (const backlog of await undelivered(context)) output.aside(backlogInWords(backlog, context.calendar));
  });
}

function describe(one: SourceStatus, calendar: Calendar): string {
  const { id, spec, health, lastCheck, dueAt } = one.source;
  const time = (instant: Instant | null | undefined): string | null =>
    instant == null ? null : when(instant, calendar);
  const facts: [string, string | null][] = [
    ['address', spec.url],
    ['valid until', time(one.validUntil)],
    ['last load', health.latest && `${when(health.latest.at, calendar)}. ${loadInWords(health.latest)}`],
    ['next load', spec.paused ? 'paused' : time(dueAt)],
    ['review due', time(one.reviewDue)],
    ['last checked', time(lastCheck?.at)],
    ['pin', one.pin],
    ...warningsOf(one.source).map(({ message }): [string, string] => ['warning', message]),
    ...one.keys.map(({ subject, pin }): [string, string] => ['new key', `${subject.key ?? ''}  (pin ${pin})`]),
  ];
  const lines = facts.flatMap(([label, value]) => (value === null ? [] : [`  ${label.padEnd(13)}${value}`]));
  return [`${id}  ${standingInWords(one, isManual(spec))}`, ...lines].join('\n');
}
