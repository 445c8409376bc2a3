import type { ModalView } from '@slack/types';
import type { Logger } from 'pino';
import { z } from 'zod';
import { type Clock, SECOND } from '../../core/time.js';
import { modal, type Rendered, saying, section, UNADORNED } from '../blocks/layout.js';
import { plain } from '../blocks/text.js';
import type { SlackContext } from '../context.js';
import { BAD_CONTENT } from '../delivery/errors.js';
import { refusedBlocks, slackError } from '../slack-error.js';
import type { Workspace } from '../workspace.js';
import { isDialog, type Reply } from './handlers.js';

/** Slack gives three seconds for an ack and for a trigger. After this long we show something to keep the place. */
const PLACEHOLDER_AFTER = 1.5 * SECOND;

const TOO_SLOW = saying('That took too long for Slack to open the dialog. Please try again.');
const NOT_SHOWN = saying('Slack would not show this. Smallprint’s log has the cause.');

/** What a dialog remembers of the shared card whose list the person is working through. */
export const listSchema = z.object({ list: z.number().optional() });

export const waiting = (text = 'One moment…'): ModalView => modal('Smallprint', [section(text)]);

export function asDialog(shown: ModalView | Rendered): ModalView {
  return isDialog(shown) ? shown : modal('Smallprint', shown.blocks);
}

/** The result of `work`, and a call of `whenSlow` first if it takes too long. */
export async function withPlaceholder<Result>(
  clock: Clock,
  work: Promise<Result>,
  whenSlow: () => Promise<unknown>,
): Promise<Result> {
  const done = new AbortController();
  const placeholder = clock
    .sleep(PLACEHOLDER_AFTER, done.signal)
    .then(whenSlow)
    .catch(() => undefined);
  try {
    return await work;
  } finally {
    done.abort();
    await placeholder;
  }
}

function remembering(view: ModalView, more: object): ModalView {
  return { ...view, private_metadata: JSON.stringify({ ...more, ...JSON.parse(view.private_metadata ?? '{}') }) };
}

export interface Origin {
  user: string;
  trigger?: string;
  /** The dialog that is open, which the next one replaces. */
  dialog?: string | undefined;
  /** Answers where a command was typed or a message clicked, for that person alone. */
  respond?: ((answer: Rendered) => Promise<unknown>) | undefined;
  /** A command's messages go there at once. Those of a click are shown in a dialog. */
  isCommand?: boolean;
  /** The shared card whose list the person is working through. */
  list?: number | undefined;
}

/** Where the answers to one request are shown. */
export class Responder {
  private readonly workspace: Workspace;
  private readonly log: Logger;
  private dialog: string | undefined;
  private askedAgain = false;

  constructor(
    { workspace, context }: SlackContext,
    private readonly origin: Origin,
  ) {
    this.workspace = workspace;
    this.log = context.log;
    this.dialog = origin.dialog;
  }

  /** Opens a dialog while the trigger still works. */
  async hold(): Promise<void> {
    if (this.dialog === undefined) await this.put(waiting());
  }

  async play(answer: Reply, whenFailed: (error: unknown) => Promise<Rendered>): Promise<void> {
    if (answer === null) {
      if (this.dialog !== this.origin.dialog) await this.show(waiting('Done.'));
    } else if ('work' in answer) {
      await this.show(answer.meanwhile);
      await this.show(await answer.work((progress) => this.show(progress)).catch(whenFailed));
    } else await this.show(answer);
  }

  /** Over the open dialog, which is there again afterwards with all that was typed. */
  async showOver(shown: Rendered): Promise<void> {
    const view = { ...asDialog(shown), close: plain('Back') };
    await this.workspace.client.views
      .push({ trigger_id: this.origin.trigger ?? '', view })
      .catch((error: unknown) => this.recover(error, shown));
  }

  /** Makes a dialog remember the list that it was reached from. */
  carried(view: ModalView): ModalView {
    const { list } = this.origin;
    return list === undefined ? view : remembering(view, { list });
  }

  async show(shown: ModalView | Rendered): Promise<void> {
    await this.put(shown).catch((error: unknown) => this.recover(error, shown));
  }

  private async put(shown: ModalView | Rendered): Promise<void> {
    const { views } = this.workspace.client;
    const { respond, isCommand, trigger = '' } = this.origin;
    const view = this.carried(asDialog(shown));
    const view_id = this.dialog;
    if (view_id !== undefined) await this.workspace.viewUpdates.run(view_id, () => views.update({ view_id, view }));
    else if (respond && isCommand && !isDialog(shown)) await respond(shown);
    else {
      const opened = await views.open({ trigger_id: trigger, view: remembering(view, { opened: true }) });
      this.dialog = z.object({ id: z.string() }).parse(opened.view).id;
    }
  }

  /** Without a trigger a message can still be sent, but a dialog needs another click. */
  private async recover(error: unknown, shown: ModalView | Rendered): Promise<void> {
    const name = slackError(error);
    // They closed it meanwhile.
    if (name === 'not_found') return;
    if (shown !== NOT_SHOWN && BAD_CONTENT.test(name ?? '')) {
      this.log.error(
        { err: error, refused: refusedBlocks(error, shown.blocks) },
        'Slack refused the blocks of a dialog',
      );
      return this.show(NOT_SHOWN);
    }
    if (name !== 'expired_trigger_id' && name !== 'exchanged_trigger_id') throw error;
    if (!isDialog(shown)) return this.tell(shown);
    if (!this.askedAgain) await this.tell(TOO_SLOW);
    this.askedAgain = true;
  }

  /** Slack gives no way to respond to a click in a dialog or on App Home, so that takes a direct message. */
  private async tell(shown: Rendered): Promise<void> {
    const { respond, user } = this.origin;
    if (respond) await respond(shown);
    else
      await this.workspace.post({
        channel: await this.workspace.channelFor(user),
        ...shown,
        ...UNADORNED,
      });
  }
}
