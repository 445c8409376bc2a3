import type { Calendar } from '../../core/calendar.js';
import { Refusal } from '../../core/refusal.js';
import { removeClaim, setClaim } from '../../flows/claims.js';
import { type ClaimStatus, listClaims } from '../../flows/views/claims.js';
import { claimLines } from '../../present/claim.js';
import { claimJson } from '../../present/json.js';
import { readLastDay } from '../../values/last-day.js';
import type { Session } from '../session.js';

interface Flags extends Partial<Record<'name' | 'page' | 'until', string>> {
  source: string[];
  field?: string[];
}

export async function set(session: Session, id: string, flags: Flags): Promise<void> {
  // One that is not given is kept, and an empty one is removed.
  const given = (flag: string | undefined, read = (text: string): string => text): string | null | undefined =>
    flag === '' ? null : flag && read(flag);
  const claim = {
    id,
    sources: flags.source,
    values: Object.fromEntries((flags.field ?? []).map(nameAndValue)),
    name: given(flags.name),
    page: given(flags.page),
    until: given(flags.until, readLastDay),
  };
  await session.withContext(async (context) => {
    const { status } = await setClaim(context, claim, session.actor());
    print(session, status, context.calendar);
  });
}

export async function remove(session: Session, id: string): Promise<void> {
  await session.withContext((context) => removeClaim(context, id, session.actor()));
  session.output.row({ claim: id, removed: true }, `Removed ${id}. Its history is kept.`);
}

export async function list(session: Session): Promise<void> {
  await session.withContext(async (context) => {
    const claims = await listClaims(context);
    for (const claim of claims) print(session, claim, context.calendar);
    if (claims.length === 0) session.output.note('No claims yet. Add one with: smallprint claim set ID --source ID');
  });
}

function nameAndValue(field: string): [string, string] {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(field) ?? [];
  if (name === undefined || value === undefined)
    throw new Refusal('invalid', `--field ${field}: must be NAME=VALUE, such as price="9.99 EUR"`);
  return [name.trim(), value];
}

function print({ output }: Session, claim: ClaimStatus, calendar: Calendar): void {
  output.row(claimJson(claim), claimLines(claim, calendar).join('\n'));
}
