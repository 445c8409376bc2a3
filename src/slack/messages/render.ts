import type { MessageView } from '../../flows/views/message.js';
import type { Rendered } from '../blocks/layout.js';
import type { SlackContext } from '../context.js';
import { renderAlert, renderEscalation } from './alerts.js';
import { renderCard } from './card.js';
import { renderClaimLapses, renderTakenBack } from './claim-alerts.js';
import { renderLowering } from './lowering.js';
import { renderNotices } from './notices.js';
import { renderOffline } from './outage.js';
import { renderSharedCard } from './shared-card.js';
import { renderSummary } from './summary.js';

export async function render(
  slack: SlackContext,
  view: Exclude<MessageView, { kind: 'files' }>,
): Promise<Rendered | null> {
  const { calendar } = slack.context;
  switch (view.kind) {
    case 'card':
      return renderCard(slack, view.card);
    case 'shared_card':
      return renderSharedCard(view.card, calendar);
    case 'returned':
    case 'lasted':
    case 'joined':
      return renderAlert(view, calendar);
    case 'escalation':
      return renderEscalation(slack, view);
    case 'taken_back':
      return renderTakenBack(view.change, calendar);
    case 'claim_lapses':
      return renderClaimLapses(view.claims, calendar);
    case 'lowering':
      return renderLowering(view);
    case 'notices':
      return renderNotices(view.notices, calendar);
    case 'offline':
      return renderOffline(view, calendar);
    case 'summary':
      return renderSummary(view.summary, calendar);
    case 'event':
      return null;
  }
}
