import { counted } from '../../core/words.js';
import { knownPartner, listPartners, setPartner } from '../../flows/partners.js';
import { partnerEditInWords, partnerJson, partnerPauseInWords } from '../../present/partner.js';
import type { Session } from '../session.js';
import { changesFrom, type SourceFlags } from './source.js';

export async function set(session: Session, name: string, flags: SourceFlags): Promise<void> {
  const changes = await changesFrom(flags);
  const edit = await session.withContext((context) => setPartner(context, name, changes, session.actor()));
  session.output.row(partnerJson(edit.after), partnerEditInWords(edit));
}

export function pause(session: Session, name: string): Promise<void> {
  return setPaused(session, name, true);
}

export function resume(session: Session, name: string): Promise<void> {
  return setPaused(session, name, false);
}

export async function list(session: Session): Promise<void> {
  const partners = await session.withContext(listPartners);
  for (const partner of partners) {
    const { paused, rule, ...settings } = partner.declared;
    const keys = { ...settings, ...rule };
    const columns = [
      partner.name,
      counted(partner.sources.length, 'source'),
      Object.keys(keys).length > 0 && JSON.stringify(keys),
      paused === true && '(paused)',
    ];
    session.output.row(partnerJson(partner), columns.filter(Boolean).join('  '));
  }
  if (partners.length === 0)
    session.output.note('No source has a partner. Give one with: smallprint source edit ID --partner NAME');
}

async function setPaused(session: Session, typed: string, paused: boolean): Promise<void> {
  const edit = await session.withContext(async (context) =>
    setPartner(context, (await knownPartner(context, typed)).name, { paused }, session.actor()),
  );
  session.output.row(partnerJson(edit.after), partnerPauseInWords(edit));
}
