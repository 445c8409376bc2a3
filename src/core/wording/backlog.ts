import type { Calendar } from '../calendar.js';
import type { Backlog } from '../outbox.js';
import { counted, when } from './words.js';

export function backlogInWords({ medium, recipient, messages, since, error }: Backlog, calendar: Calendar): string {
  const where = {
    slack: `Slack${recipient === null ? '' : ` (${recipient})`}`,
    mail: 'e-mail',
    heartbeat: 'the heartbeat URL',
  }[medium];
  return `${counted(messages, 'message')} for ${where} held since ${when(since, calendar)}. ${error ?? ''}`.trim();
}
