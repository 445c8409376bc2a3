import { deedInWords, loadInWords, noteOf } from '../../core/event-words.js';
import { editInWords } from '../../core/source-edit.js';
import { iso } from '../../core/time.js';
import { type HistoryEvent, historyOf } from '../../flows/views/history.js';
import { recordJson } from '../record-json.js';
import type { Session } from '../session.js';

export async function history(session: Session, id: string): Promise<void> {
  await session.withContext(async (context) => {
    for (const event of (await historyOf(context, id)).events) {
      session.output.row(
        { source: id, at: iso(event.at), ...jsonOf(event) },
        `${context.calendar.minute(event.at)}  ${lineOf(event)}`,
      );
    }
  });
}

function jsonOf(event: HistoryEvent): object {
  switch (event.kind) {
    case 'record':
      return recordJson(event.record);
    case 'revision': {
      const { revision, actor, url, language, rule } = event.revision;
      return { event: 'revision', by: actor.name, actor, revision, url, language, rule };
    }
    case 'edit': {
      const { actor, action, changes, partner } = event.edit;
      return { event: 'edit', by: actor.name, actor, what: action, changes, partner };
    }
    case 'loads': {
      const { outcome, reason, message, version, status, hops, run, revision, reader } = event.load;
      const streak = { count: event.count, lastAt: iso(event.lastAt) };
      return {
        event: 'load',
        outcome,
        reason,
        message,
        fingerprint: version,
        status,
        hops,
        run,
        revision,
        reader,
        ...streak,
      };
    }
    case 'reply': {
      const { event: what, actor, text, candidate } = event.reply;
      return { event: 'reply', by: actor.name, actor, what, text, candidate };
    }
  }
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
      return `${actor.name} ${deedInWords(act)}${act.kind === 'escalate' ? ` to ${act.to}` : ''}${what ? ` [${what}]` : ''}${note ? ` ${JSON.stringify(note)}` : ''}`;
    }
    case 'revision':
      return `${event.revision.actor.name} ${event.revision.revision === 1 ? 'added' : 'edited'} the source: ${event.revision.url}`;
    case 'edit':
      return `${event.edit.actor.name} ${editInWords(event.edit)}`;
    case 'loads':
      return `${loadInWords(event.load)}${event.load.version ? ` [${event.load.version.slice(0, 12)}]` : ''}${event.count > 1 ? ` (${event.count} times)` : ''}`;
    case 'reply':
      return `${event.reply.actor.name} ${{ said: 'replied', edited: 'edited a reply', deleted: 'deleted a reply' }[event.reply.event]}: ${JSON.stringify(event.reply.text)}`;
  }
}
