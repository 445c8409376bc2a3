import type { Calendar } from '../core/calendar.js';
import { addresseeOf, deedInWords, noteOf } from '../core/event-words.js';
import type { Actor, ChainRecord } from '../core/records.js';
import { iso } from '../core/time.js';
import { nameOf } from '../core/words.js';
import type { RegisterEntry } from '../flows/views/register.js';
import { csvOf, defusedThroughout } from '../import/table/csv.js';

type Cell = string | number | null | undefined;

/** By heading, which is also the key in JSON. */
const columns: Record<string, (entry: RegisterEntry & ChainRecord, calendar: Calendar) => Cell> = {
  record: ({ seq }) => seq,
  at: ({ at }) => iso(at),
  localTime: ({ at }, calendar) => calendar.minute(at),
  partner: ({ spec }) => spec.partner,
  source: ({ source }) => source,
  name: ({ spec }) => nameOf(spec),
  url: ({ url }) => url,
  key: ({ act }) => ('key' in act ? act.key : null),
  claim: ({ act }) => (act.kind === 'check' ? act.claim : null),
  event: ({ act }) => act.kind,
  what: ({ act }) => deedInWords(act),
  outcome: ({ act }) => outcomeOf(act),
  by: ({ actor }) => actor.name,
  account: ({ actor }) => accountOf(actor),
  approvedIn: ({ act }) => (act.kind === 'accept' ? act.approval?.seq : null),
  approvedBy: ({ act }) => (act.kind === 'accept' ? act.approval?.by : null),
  note: ({ act }) => noteOf(act),
  undoes: ({ act }) => (act.kind === 'undo' ? act.of : null),
  undoneIn: ({ undoneBy }) => undoneBy?.seq,
  undoneBy: ({ undoneBy }) => undoneBy?.actor.name,
  version: ({ act }) => ('version' in act ? act.version : null),
  reference: ({ act }) => ('reference' in act ? act.reference : null),
  attachment: ({ act }) => (act.kind === 'check' ? act.attachment?.name : null),
  hash: ({ hash }) => hash,
  void: ({ isVoid }) => (isVoid ? 'yes' : null),
};

export function registerRow(entry: RegisterEntry, calendar: Calendar): Record<string, string | number | null> {
  const facts = { ...entry, ...entry.record };
  return Object.fromEntries(Object.entries(columns).map(([name, cellOf]) => [name, cellOf(facts, calendar) ?? null]));
}

export function registerCsv(entries: RegisterEntry[], calendar: Calendar): string {
  const cellsOf = (entry: RegisterEntry): string[] =>
    Object.values(registerRow(entry, calendar)).map((cell) => defusedThroughout(String(cell ?? '')));
  return csvOf([Object.keys(columns), ...entries.map(cellsOf)]);
}

function outcomeOf(act: ChainRecord['act']): Cell {
  if ('impact' in act) return act.impact;
  if (act.kind === 'escalate') return addresseeOf(act);
  return act.kind === 'check' ? act.result : act.kind === 'reject' ? act.reason : null;
}

/** A name is only what somebody is called. This is who Slack or the system knew them as. */
function accountOf(actor: Actor): string {
  return 'user' in actor ? `${actor.via}:${actor.user}` : actor.via;
}
