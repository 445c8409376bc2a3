import type { ModalView } from '@slack/types';
import { z } from 'zod';
import { type Clock, SECOND } from '../../core/time.js';
import { modal, type Rendered, section } from '../blocks/layout.js';
import { plain } from '../blocks/text.js';
import { slackError } from '../courier/errors.js';
import type { Workspace } from '../workspace.js';
import { type Answer, isDialog } from './handlers.js';

/** Slack gives three seconds for an ack and for a trigger. After this long we show something to keep the place. */
export const PATIENCE = 1.5 * SECOND;

export const waiting = (text = 'One moment…'): ModalView => modal('Smallprint', [section(text)]);

export function asDialog(shown: ModalView | Rendered): ModalView {
  return isDialog(shown) ? shown : modal('Smallprint', shown.blocks);
}

/** The result of `work`, and a call of `whenSlow` first if it takes too long. */
export async function patiently<Result>(
  clock: Clock,
  work: Promise<Result>,
  whenSlow: () => Promise<unknown>,
): Promise<Result> {
  const done = new AbortController();
  const placeholder = clock
    .sleep(PATIENCE, done.signal)
    .then(whenSlow)
    .catch(() => undefined);
  try {
    return await work;
  } finally {
    done.abort();
    await placeholder;
  }
}

export interface Origin {
  trigger?: string;
  /** The dialog that is open, which the next one replaces. */
  dialog?: string | undefined;
  /** Answers a command where it was typed. */
  respond?: (answer: Rendered) => Promise<unknown>;
  /** The shared card whose list the person is working through. */
  list?: number | undefined;
}

/** Where the answers to one request are shown. */
export class Stage {
  private dialog: string | undefined;

  constructor(
    private readonly workspace: Workspace,
    private readonly origin: Origin,
  ) {
    this.dialog = origin.dialog;
  }

  /** Opens a dialog while the trigger still works. */
  async hold(): Promise<void> {
    if (this.dialog === undefined) await this.show(waiting());
  }

  async play(answer: Answer, whenFailed: (error: unknown) => Promise<Rendered>): Promise<void> {
    if (answer === null) {
      if (this.dialog !== this.origin.dialog) await this.show(waiting('Done.'));
    } else if ('work' in answer) {
      await this.show(answer.meanwhile);
      await this.show(await answer.work((progress) => this.show(progress)).catch(whenFailed));
    } else await this.show(answer);
  }

  /** Over the open dialog, which is there again afterwards with all that was typed. */
  async showOver(shown: Rendered): Promise<void> {
    await this.workspace.client.views.push({
      trigger_id: this.origin.trigger ?? '',
      view: { ...asDialog(shown), close: plain('Back') },
    });
  }

  /** Makes a dialog remember the list that it was reached from. */
  carried(view: ModalView): ModalView {
    const { list } = this.origin;
    return list === undefined
      ? view
      : { ...view, private_metadata: JSON.stringify({ list, ...JSON.parse(view.private_metadata ?? '{}') }) };
  }

  async show(shown: ModalView | Rendered): Promise<void> {
    const { views } = this.workspace.client;
    const { respond, trigger = '' } = this.origin;
    const view = this.carried(asDialog(shown));
    try {
      if (this.dialog !== undefined) await views.update({ view_id: this.dialog, view });
      else if (respond && !isDialog(shown)) await respond(shown);
      else this.dialog = z.object({ id: z.string() }).parse((await views.open({ trigger_id: trigger, view })).view).id;
    } catch (error) {
      // They closed it meanwhile.
      if (slackError(error) !== 'not_found') throw error;
    }
  }
}
