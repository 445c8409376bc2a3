import { deedInWords } from '../../core/event-words.js';
import { recordJson } from '../../core/events.js';
import { Refusal } from '../../core/refusal.js';
import { intentSchema } from '../../core/review/decide.js';
import { isPersonId } from '../../core/slack-ids.js';
import { validate } from '../../core/validate.js';
import { decide } from '../../flows/decide.js';
import { StalePin } from '../../flows/pinned.js';
import type { Session } from '../session.js';

interface By {
  by: string;
}

export function accept(
  session: Session,
  id: string,
  pin: string,
  flags: By & { noImpact?: string; updateNeeded?: boolean; variant?: boolean },
): Promise<void> {
  const { noImpact: note, updateNeeded, variant } = flags;
  const impact = updateNeeded ? 'update' : note === undefined ? null : 'none';
  return submit(session, id, pin, flags, { kind: 'accept', impact, note, variant });
}

export function reject(
  session: Session,
  id: string,
  pin: string,
  flags: By & { reason: string; note: string },
): Promise<void> {
  return submit(session, id, pin, flags, { kind: 'reject', reason: flags.reason, note: flags.note });
}

export function escalate(
  session: Session,
  id: string,
  pin: string,
  flags: By & { to: string; note: string },
): Promise<void> {
  if (!isPersonId(flags.to)) session.output.note('--to is not a Slack id (U…), so no direct message will be sent.');
  return submit(session, id, pin, flags, { kind: 'escalate', to: flags.to, note: flags.note });
}

export function undo(session: Session, id: string, pin: string, flags: By): Promise<void> {
  return submit(session, id, pin, flags, { kind: 'undo' });
}

async function submit(session: Session, id: string, pin: string, { by }: By, intent: object): Promise<void> {
  const request = { intent: validate(intentSchema, intent), actor: session.actor(by) };
  await session.withContext(async (context) => {
    const record = await decide(context, id, pin, request).catch((error: unknown) => {
      throw inFlags(error, id);
    });
    session.output.row(
      recordJson(record),
      `${id}: ${record.actor.name} ${deedInWords(record.act)}.${record.act.kind === 'approve' ? ' A second person must accept it too.' : ''}`,
    );
  });
}

/** Adds what to type next. */
function inFlags(error: unknown, id: string): unknown {
  if (error instanceof StalePin)
    return new Refusal(
      'stale_pin',
      `Nothing was recorded: the pin is stale. ${error.message} See what is current with: smallprint diff ${id}`,
    );
  if (error instanceof Refusal && error.field === 'impact')
    return new Refusal('invalid', `${error.message} Add --no-impact NOTE or --update-needed.`);
  return error;
}
