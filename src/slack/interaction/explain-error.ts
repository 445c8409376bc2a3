import { Refusal } from '../../core/refusal.js';
import { StalePin } from '../../flows/pinned.js';
import { postedCardOf } from '../../flows/views/card.js';
import { actions, button, message, type Rendered, small } from '../blocks/layout.js';
import { bold, lines, link, rich, say } from '../blocks/text.js';
import type { SlackContext } from '../context.js';

/** Tells a person why nothing was done. `typed` is given back to them, so that it is not lost. */
export async function explain(slack: SlackContext, error: unknown, typed: string[] = []): Promise<Rendered> {
  const giveBack = typed.length > 0 && small(`You wrote: ${typed.join('\n')}`);
  if (error instanceof StalePin) {
    const card = await postedCardOf(slack.context, error.current)
      .then((posted) => posted && slack.workspace.permalink(posted))
      .catch(() => null);
    return message(`Nothing was recorded. ${error.message}`, [
      rich(
        lines([bold('Nothing was recorded. '), error.message], card !== null && [link(card, 'Go to the current card')]),
      ),
      actions(
        error.current === null
          ? button('Show the source', 'open_source', error.source)
          : button('Review it now', 'review', error.current, { style: 'primary' }),
      ),
      giveBack,
    ]);
  }
  if (!(error instanceof Refusal)) slack.context.log.error({ err: error }, 'A request from Slack failed');
  const text =
    error instanceof Refusal
      ? error.message
      : 'Something went wrong inside Smallprint. Look at the card or the status, then try again. Its log has the cause.';
  return message(text, [say(text.slice(0, 2000).toWellFormed()), giveBack]);
}
