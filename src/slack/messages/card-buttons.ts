import type { KnownBlock, Overflow } from '@slack/types';
import { isWrongPage } from '../../core/records.js';
import { keepsChanging } from '../../core/review/state.js';
import { clip } from '../../core/words.js';
import type { CandidateView } from '../../flows/views/candidates.js';
import type { CardView } from '../../flows/views/card.js';
import { actions, button, confirm, option } from '../blocks/layout.js';
import { present } from '../blocks/text.js';
import { recordInWords } from './outcome-lines.js';

// These action ids and values stay on posted cards for good, so they can never be renamed.

export function cardButtons(found: CardView): KnownBlock | null {
  const { source, subject, candidate, pin, decidable, undoable } = found;
  const { review, key } = subject;
  const watched = source.removedAt === null;
  const last = found.toUndo;
  const closes = last !== undefined && (last.act.kind === 'accept' || isWrongPage(last));
  const undoing = confirm(
    'Undo this decision?',
    [
      last && `It takes back: ${clip(recordInWords(last), 110)}${undoesAnother(found) ? ', on another version' : ''}.`,
      'The page is compared afresh.',
      closes && 'An old deadline holds again, which may unlist claims at once.',
      'The decision and the undo stay in the history.',
    ]
      .filter(Boolean)
      .join(' '),
    'Undo',
  );
  return actions(
    decidable && button('Accept', 'accept', pin, { style: 'primary' }),
    decidable && button('Reject', 'reject', pin),
    decidable && button('Escalate', 'escalate', pin),
    decidable && key === null && keepsChanging(review) && button('Ignore changing lines', 'ignore', pin),
    watched &&
      (review.followUp?.candidate === candidate.id || (!decidable && found.wrong.length > 0)) &&
      button('Data updated', 'data_updated', pin, { style: 'primary' }),
    undoable && button('Undo', 'undo', pin, { confirm: undoing }),
    decidable && menuOf(found),
  );
}

/** A card that was redrawn for other versions keeps the Undo of a decision on one of them. */
export function undoesAnother({ toUndo, decisions }: CardView): boolean {
  return toUndo !== undefined && !decisions.some(({ seq }) => seq === toUndo.seq);
}

function menuOf({ source, subject, candidate, pin }: CandidateView): Overflow {
  const hasText = subject.key === null;
  const hasLines =
    hasText && source.spec.rule.watch !== 'bytes' && (candidate.reference ?? candidate.previous) !== null;
  const options = present([
    hasText && option('Show all', `show_all ${candidate.id}`),
    hasLines && option('Ignore a line', `ignore ${pin}`),
    option('Edit rule', `edit_rule ${pin}`),
    option('Unlist now', `unlist ${pin}`),
  ]);
  return { type: 'overflow', action_id: 'menu', options };
}
