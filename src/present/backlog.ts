import type { Calendar } from '../core/calendar.js';
import type { Backlog } from '../core/outbox.js';
import { counted, when } from '../core/words.js';

export function backlogInWords({ medium, recipient, messages, since, error }: Backlog, calendar: Calendar): string {
  const where = {
    slack: `Slack${recipient === null ? '' : ` (${recipient})`}`,
    mail: 'e-mail',
    heartbeat: 'the heartbeat URL',
  }[medium];
  return `${counted(messages, 'message')} for ${where} held since ${when(since, calendar)}. ${error ?? ''}`.trim();
}
