import type { Calendar } from '../../core/calendar.js';
import { clip, counted } from '../../core/words.js';
import type { Superseded } from '../../flows/views/superseded.js';
import { undecidedLine } from './edits.js';
import { otherVersionLine } from './outcome-lines.js';
import type { Lines } from './source-lines.js';

/** For a card or a dialog on several sources. */
export function supersededLines(
  { objections, undecided, notCompared }: Superseded,
  most: number,
  calendar: Calendar,
): Lines {
  const more = (all: unknown[], what: string): Lines[number] =>
    all.length > most && [`${what}: ${all.length - most} more, under “One by one”.`];
  return [
    ...objections
      .slice(0, most)
      .map(({ name, record, view }) => [`${clip(name, 50)} · `, ...otherVersionLine(record, view, calendar)]),
    more(objections, 'Objections to other versions'),
    ...undecided.slice(0, most).map(({ name, change }) => [`${clip(name, 50)} · `, ...undecidedLine(change)]),
    more(undecided, 'Undecided when a source was edited'),
    notCompared > 0 && [`On ${counted(notCompared, 'more source')} too, a change may have been undecided at an edit.`],
  ];
}
