import { recordJson } from '../core/events.js';
import { iso } from '../core/time.js';
import type { HistoryEvent } from '../flows/views/history.js';

export function historyJson(source: string, event: HistoryEvent): object {
  return { source, at: iso(event.at), ...detailsOf(event) };
}

function detailsOf(event: HistoryEvent): object {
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
