import { addresseeOf, deedInWords, pastLoadInWords, noteOf, REPLY_DEEDS } from '../../core/event-words.js';
import { editInWords } from '../../core/source-words.js';
import { type HistoryEvent, historyOf } from '../../flows/views/history.js';
import { historyJson } from '../../present/history.js';
import type { Session } from '../session.js';

export async function history(session: Session, id: string): Promise<void> {
  await session.withContext(async (context) => {
    for (const event of (await historyOf(context, id)).events) {
      session.output.row(historyJson(id, event), `${context.calendar.minute(event.at)}  ${lineOf(event)}`);
    }
  });
}

function lineOf(event: HistoryEvent): string {
  switch (event.kind) {
    case 'record': {
      const { actor, act } = event.record;
      const what =
        act.kind === 'check'
          ? act.attachment && `${act.attachment.name}, supplied by hand`
          : (act.key ?? act.version.slice(0, 12));
      const note = noteOf(act);
      return `${actor.name} ${deedInWords(act)}${act.kind === 'escalate' ? ` to ${addresseeOf(act)}` : ''}${what ? ` [${what}]` : ''}${note ? ` ${JSON.stringify(note)}` : ''}`;
    }
    case 'revision':
      return `${event.revision.actor.name} ${event.revision.revision === 1 ? 'added' : 'edited'} the source: ${event.revision.url}`;
    case 'edit':
      return `${event.edit.actor.name} ${editInWords(event.edit)}`;
    case 'loads':
      return `${pastLoadInWords(event.load)}${event.load.version ? ` [${event.load.version.slice(0, 12)}]` : ''}${event.count > 1 ? ` (${event.count} times)` : ''}`;
    case 'reply':
      return `${event.reply.actor.name} ${REPLY_DEEDS[event.reply.event]}: ${JSON.stringify(event.reply.text)}`;
  }
}
