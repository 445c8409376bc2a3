import type { Calendar } from '../../core/calendar.js';
import { Refusal } from '../../core/refusal.js';
import { standingInWords } from '../../present/standing.js';
import { when } from '../../core/words.js';
import { type ClaimStatus, listClaims, removeClaim, setClaim } from '../../flows/claims.js';
import { claimJson } from '../../present/json.js';
import type { Session } from '../session.js';

export async function set(session: Session, id: string, flags: { source: string[]; field?: string[] }): Promise<void> {
  const values = Object.fromEntries((flags.field ?? []).map(nameAndValue));
  await session.withContext(async (context) => {
    const { status } = await setClaim(context, { id, sources: flags.source, values }, session.actor());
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
  const listed = claim.validUntil === null ? 'Not listed' : `Listed until ${when(claim.validUntil, calendar)}`;
  const checked = claim.lastChecked === null ? 'Never checked' : `Last checked ${when(claim.lastChecked, calendar)}`;
  output.row(claimJson(claim), `${claim.id}  ${standingInWords(claim)}. ${listed}. ${checked}.`);
}
