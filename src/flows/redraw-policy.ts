import { distinct } from '../core/lists.js';
import type { Message } from '../core/outbox.js';
import { isSetAside } from '../core/review/state.js';
import { earliest } from '../core/time.js';
import type { CandidateView } from './views/candidates.js';
import type { MessageView } from './views/message.js';
import { type Outlook, turningPointsOf } from './views/outlook.js';

/** Whether a message that nobody has seen yet is no longer worth posting. A card always is. */
export function isMoot(view: MessageView): boolean {
  if (view.kind === 'notices') return view.notices.every(({ ending }) => ending !== null);
  if (view.kind === 'lowering') return view.sources.every(({ lowering }) => lowering?.id !== view.id);
  if (view.kind === 'taken_back') return !view.change.updateNeeded;
  if (view.kind === 'claim_lapses') return view.claims.lapses.every(({ holds }) => !holds);
  return 'about' in view && (!view.about.decidable || (view.kind === 'escalation' && view.withdrawn === 'undone'));
}

/** What it takes for a message that has just been drawn to stay true. */
export function redrawPolicyOf(view: MessageView | null): Pick<Message, 'settled' | 'redrawAt'> {
  // What a claim says, like a number of approvals, can be changed back at any time, so these never come to rest.
  if (view?.kind === 'taken_back' || view?.kind === 'lowering') return { settled: false, redrawAt: null };
  if (view?.kind === 'claim_lapses') {
    const { lapses, now } = view.claims;
    const times = distinct(
      lapses.flatMap(({ at, status }) => [at, status?.validUntil, ...(status?.ownLapses.map((one) => one.at) ?? [])]),
    );
    return { settled: false, redrawAt: earliest(times.filter((at) => at > now)) };
  }
  if (view?.kind === 'escalation') {
    const { reviewDue } = view.about;
    return { settled: false, redrawAt: reviewDue !== null && reviewDue > view.now ? reviewDue : null };
  }
  const { outlooks, candidates } = dependenciesOf(view);
  const now = outlooks[0]?.now ?? Infinity;
  const deadlines = distinct(candidates.flatMap(({ reviewDue, updateDue }) => [reviewDue, updateDue]));
  const times = [...outlooks.flatMap(turningPointsOf), ...deadlines.filter((due) => due > now)];
  // Alerts follow a line of candidates, and a card that was set aside leads to whichever is open.
  const follows = (view !== null && 'about' in view) || candidates.some(({ candidate }) => isSetAside(candidate));
  return { settled: outlooks.length === 0 && !follows, redrawAt: earliest(times) };
}

function dependenciesOf(view: MessageView | null): { outlooks: Outlook[]; candidates: CandidateView[] } {
  if (view?.kind === 'card') return { outlooks: distinct([view.card.outlook]), candidates: [view.card] };
  if (view?.kind === 'shared_card') return { outlooks: view.card.outlooks, candidates: view.card.all };
  const open = view?.kind === 'notices' ? view.notices.filter(({ ending }) => ending === null) : [];
  return { outlooks: open.map(({ outlook }) => outlook), candidates: [] };
}
