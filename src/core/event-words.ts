import type { Calendar } from './calendar.js';
import { type Claim, claimName } from './claim.js';
import { distinct } from './lists.js';
import { type Load, type LoadResult, routeOf } from './load.js';
import type { Divergence } from './notices.js';
import type { Backlog } from './outbox.js';
import type { Check, Decision } from './records.js';
import type { Standing } from './standing.js';
import { clip, counted, someOf, when } from './words.js';

export const REPLY_DEEDS = { said: 'replied', edited: 'edited a reply', deleted: 'deleted a reply' };

/** What somebody did, to follow their name. */
export function deedInWords(act: Decision | Check): string {
  switch (act.kind) {
    case 'approve':
    case 'accept': {
      const verb = act.kind === 'approve' ? 'approved' : act.key === null ? 'accepted' : 'acknowledged';
      const what = act.key !== null ? 'the item' : act.reference === null ? 'the first version' : 'the change';
      const second = act.kind === 'accept' && act.approval ? `, together with ${clip(act.approval.by, 80)}` : '';
      const impact = act.impact && { none: 'no impact on our data', update: 'our data must be updated' }[act.impact];
      const result = impact ? `${second && '. Their joint result'}: ${impact}` : '';
      return `${verb} ${what}${act.variant ? ' as a variant' : ''}${second}${result}`;
    }
    case 'reject':
      if (act.reason === 'disputed') return 'disputed it';
      return act.key === null ? 'rejected it as the wrong page' : 'set it aside as no item of the index';
    case 'escalate':
      return 'escalated it';
    case 'undo':
      return 'undid a decision';
    case 'check':
      return checkInWords(act);
  }
}

/** Whom an escalation went to, outside Slack. */
export function addresseeOf(
  { to, toName, deputy, deputyName }: Decision & { kind: 'escalate' },
  named = (id: string): string => id,
): string {
  const person = (id: string, name: string | undefined): string => (name === undefined ? named(id) : `${name} (${id})`);
  return (
    person(to, toName) + (deputy === undefined ? '' : `, who was away, and to the deputy ${person(deputy, deputyName)}`)
  );
}

function checkInWords({ claim, claimName: name, result, ended, stillRight = [] }: Check): string {
  if (ended) return 'said that the offer has ended';
  const found = { matches: 'it matches', updated: 'it was updated', differs: 'it differs' }[result];
  const figures = distinct(stillRight.map(({ said }) => `“${said}”`));
  return `checked ${claim === undefined ? 'our data' : `the claim ${name === undefined ? claim : `“${clip(name, 60)}”`}`}: ${found}${figures.length > 0 ? ` (still right: ${someOf(figures, 5)})` : ''}`;
}

/** What they wrote with it. */
export function noteOf(act: Decision | Check): string | null {
  if (act.kind === 'undo') return null;
  return act.kind === 'check' ? act.scope : act.note;
}

const CHANGED = 'Read: a text that needed review.';

export function loadInWords({ outcome, message, formerUrl }: LoadResult): string {
  const words = message ?? (outcome === 'changed' ? CHANGED : 'Read: nothing that needed review.');
  return formerUrl === undefined ? words : `At the former address: ${words}`;
}

/** In a history, where no card beside it tells of the change that came with a failing document. */
export function pastLoadInWords(load: Load): string {
  if (load.message === null) return loadInWords(load) + redirectInWords(load);
  return load.outcome === 'changed' ? `${CHANGED} ${load.message}` : load.message;
}

/** Follows a sentence on a load that read the page. Empty if that was at the watched address. */
export function redirectInWords(load: Load): string {
  const route = routeOf(load);
  const last = route.at(-1);
  return last === undefined || last === route[0] ? '' : ` It was redirected to ${last}.`;
}

export const OFFLINE_IN_WORDS =
  'Smallprint cannot reach any site: the fault is in its own network or DNS. What is due is loaded once that is mended.';

export function divergenceInWords(
  { field, kind, reading, claim, published }: Divergence,
  speaker: string,
  claims: (Pick<Claim, 'id' | 'name'> & Partial<Standing>)[] = [],
): string {
  const named = claims.find(({ id }) => id === claim);
  const ours =
    claim === null
      ? ''
      : `; ${named ? claimName(named) : claim} ${named?.reason === 'ended' ? 'published' : 'publishes'} “${clip(published ?? '', 80)}”`;
  if (reading.state === 'missing') return `${field}: the rule does not find it in ${speaker}${ours}`;
  const says = `${field}: ${speaker} says “${clip(reading.written, 80)}”`;
  if (reading.state === 'ambiguous') return `${says}, which can mean ${clip(reading.values.join(' or '), 120)}${ours}`;
  if (kind === 'invalid') return `${says}, which is not what the rule expects${ours}`;
  return `${says}${ours}${kind === 'ambiguous' ? ', which can be read in two ways' : ''}`;
}

export function backlogInWords({ medium, recipient, messages, since, error }: Backlog, calendar: Calendar): string {
  const where = {
    slack: `Slack${recipient === null ? '' : ` (${recipient})`}`,
    mail: 'e-mail',
    heartbeat: 'the heartbeat URL',
    webhook: 'the webhook',
  }[medium];
  return `${counted(messages, 'message')} for ${where} held since ${when(since, calendar)}. ${error ?? ''}`.trim();
}
