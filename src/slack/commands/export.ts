import { counted } from '../../core/words.js';
import * as present from '../../present/review-export.js';
import { type Rendered, saying } from '../blocks/layout.js';
import type { Deferred, Interaction } from '../interaction/handlers.js';
import { sendPrivately } from '../upload.js';

export function exportReview({ context, workspace, person }: Interaction): Deferred<Rendered> {
  return {
    meanwhile: saying('Writing the brief…'),
    async work() {
      const { markdown, candidates, leftOut } = await present.exportReview(context);
      if (candidates === 0) return saying('Nothing awaits review, so there is nothing to export.');

      const day = context.calendar.day(context.clock.now());
      await sendPrivately(workspace, person.user, [
        { filename: `smallprint-review-${day}.md`, title: `Review brief of ${day}`, content: markdown },
      ]);
      const rest = leftOut > 0 ? ` ${leftOut} more did not fit: export again once these are decided.` : '';
      return saying(
        `The brief on ${counted(candidates, 'open change')} is in your direct messages from Smallprint. Hand it to your assistant, then decide on the cards.${rest}`,
      );
    },
  };
}
