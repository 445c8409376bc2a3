import type { Calendar } from '../../core/calendar.js';
import { pastLoadInWords, REPLY_DEEDS } from '../../core/event-words.js';
import { type ChainRecord, isDecision } from '../../core/records.js';
import { voidApprovals } from '../../core/review/approval.js';
import type { SourceEdit } from '../../core/source-edit.js';
import { editInWords, revisionInWords } from '../../core/source-words.js';
import type { Revision, Source } from '../../core/stored.js';
import { clip, counted, nameOf } from '../../core/words.js';
import { type HistoryEvent, historyOf } from '../../flows/views/history.js';
import { actions, commandButton, fitted, message, type Rendered, small } from '../blocks/layout.js';
import { bold, bullets, type Inline, mention, paragraph, rich, sourceLink, time } from '../blocks/text.js';
import type { SlackContext } from '../context.js';
import { recordLine, undoneInWords } from '../messages/outcome-lines.js';

const MOST_EVENTS = 25;

/** What a line needs to know of the others. */
interface Past {
  records: ChainRecord[];
  revisions: Revision[];
  edits: SourceEdit[];
  voided: number[];
}

export async function history({ context }: SlackContext, { id, spec }: Source): Promise<Rendered> {
  const { subjects, events: inOrder } = await historyOf(context, id);
  const events = inOrder.toReversed();
  const records = events.flatMap((event) => (event.kind === 'record' ? event.record : []));
  const revisions = events.flatMap((event) => (event.kind === 'revision' ? event.revision : []));
  const edits = events.flatMap((event) => (event.kind === 'edit' ? event.edit : []));
  const past = { records, revisions, edits, voided: voidApprovals(records, subjects) };
  return fitted(Math.min(events.length, MOST_EVENTS), (most) =>
    message(`History of ${nameOf(spec)}`, [
      rich(
        paragraph(sourceLink(spec), ', newest first'),
        bullets(events.slice(0, most).map((event) => lineOf(event, past, context.calendar))),
      ),
      small(
        events.length > most && `The evidence pack also has the ${counted(events.length - most, 'earlier event')}.`,
      ),
      actions(commandButton('Evidence pack', `evidence #${id}`)),
    ]),
  );
}

function lineOf(event: HistoryEvent, { records, revisions, edits, voided }: Past, calendar: Calendar): Inline[] {
  const at = [' · ', time(event.at, calendar)];
  switch (event.kind) {
    case 'record': {
      const { record } = event;
      const key = isDecision(record) ? record.act.key : null;
      return [
        ...recordLine(record, calendar, 200),
        key !== null && `\nItem: ${clip(key, 150)}`,
        undoneInWords(record, records),
        voided.includes(record.seq) && '\nThat approval is void.',
      ];
    }
    case 'revision':
      return [
        bold(clip(event.revision.actor.name, 80)),
        ` ${clip(
          revisionInWords(
            revisions.find(({ revision }) => revision < event.revision.revision),
            event.revision,
            edits,
          ),
          400,
        )}`,
        event.revision.partner !== null && `, through the partner ${clip(event.revision.partner, 60)}`,
        ...at,
      ];
    case 'edit':
      return [bold(clip(event.edit.actor.name, 80)), ' ', ...editLine(event.edit), ...at];
    case 'loads':
      return [
        clip(pastLoadInWords(event.load).replace(/\.$/, ''), 200),
        ...at,
        ...(event.count > 1
          ? [`, and ${counted(event.count - 1, 'more time')} until `, time(event.lastAt, calendar)]
          : []),
      ];
    case 'reply': {
      const { actor, event: what, text } = event.reply;
      return [bold(clip(actor.name, 80)), ` ${REPLY_DEEDS[what]}`, ...at, `\n“${clip(text, 200)}”`];
    }
  }
}

/** An owner and a channel are stored as ids, which say nothing to an editor. */
function editLine(edit: SourceEdit): Inline[] {
  const ids = edit.changes.flatMap(({ key, from, to }) => (key === 'owner' || key === 'channel' ? [from, to] : []));
  return clip(editInWords(edit, 60), 400)
    .split(/(“\w+”)/)
    .map((part) => (ids.includes(part.slice(1, -1)) ? mention(part.slice(1, -1)) : part));
}
