import { randomUUID } from 'node:crypto';
import type { ViewResponseAction } from '@slack/bolt';
import type { ModalView } from '@slack/types';
import { Refusal } from '../../core/refusal.js';
import { clip } from '../../core/words.js';
import type { Rendered } from '../blocks/layout.js';
import type { SlackContext } from '../context.js';
import { Home } from '../home/home.js';
import { Permissions, type Right } from '../permissions.js';
import { confirmClearing } from './confirm-clearing.js';
import { explain } from './explain-error.js';
import { Form } from './form.js';
import type { Click, Interaction, Reply, Runner, Submit } from './handlers.js';
import type { View } from './payloads.js';
import { asDialog, listSchema, type Origin, Responder, waiting, withPlaceholder } from './responder.js';

/** Checks who is asking, calls their handler, and shows them its answer or its refusal within Slack's deadlines. */
export class Dispatcher {
  readonly permissions: Permissions;
  readonly home: Home;

  constructor(
    private readonly slack: SlackContext,
    private readonly runner: Runner,
    /** Draws the list that a dialog was reached from, to which its submission leads back. */
    private readonly drawList: (interaction: Interaction, list: number) => Promise<ModalView>,
  ) {
    this.permissions = new Permissions(slack.workspace);
    this.home = new Home(slack, this.permissions);
  }

  /** A click or a command, which was acknowledged already. */
  async request(
    user: string,
    click: Click,
    value: string,
    {
      view,
      block,
      ...from
    }: Pick<Origin, 'trigger' | 'respond' | 'isCommand'> & { view?: View | undefined; block?: string | undefined },
  ): Promise<void> {
    const dialog = view?.type === 'modal' ? view : undefined;
    const form = new Form(dialog, block);
    const slack = this.contextFor(user);
    const responder = new Responder(slack, {
      ...from,
      user,
      dialog: dialog?.id,
      ...form.state(listSchema),
    });
    const failed = (error: unknown): Promise<Rendered> => explain(slack, error);
    const answer = this.interaction(slack, user, click.right, form).then((interaction) =>
      click.handle(interaction, value),
    );
    const outcome = await withPlaceholder(this.slack.context.clock, settled(answer), () => responder.hold());
    if ('error' in outcome && form.names.length > 0) return responder.showOver(await failed(outcome.error));
    const shown = 'error' in outcome ? await failed(outcome.error) : outcome.answer;
    // A click that only has an effect leaves the dialog that it came from out of date.
    await responder.play(shown ?? (dialog ? waiting('Done.') : null), failed);
    if (click.right === 'act' && (shown === null || !('submit' in shown))) await this.home.refresh(user);
  }

  /**
   * A submission is acknowledged only once its effect is stored, so a dialog that closes means "recorded". A view that
   * an ack shows meanwhile is sent through the API too, or the ack could arrive after a quick result and replace it.
   */
  async submission(
    user: string,
    submit: Submit,
    view: View,
    ack: (response?: ViewResponseAction) => Promise<void>,
  ): Promise<void> {
    const form = new Form(view);
    if (form.doubtful.some((name) => !form.remembered.asked?.includes(name)))
      return ack({ response_action: 'update', view: confirmClearing(view, form) });

    const slack = this.contextFor(user);
    const { list } = form.state(listSchema);
    const responder = new Responder(slack, { user, dialog: view.id, list });
    const failed = (error: unknown): Promise<Rendered> => explain(slack, error, form.typed);
    const work = this.interaction(slack, user, 'act', form).then(
      async (interaction) =>
        (await submit(interaction)) ?? (list === undefined ? null : this.drawList(interaction, list)),
    );

    const progress = { acknowledged: false };
    const outcome = await withPlaceholder(this.slack.context.clock, settled(work), async () => {
      progress.acknowledged = true;
      await ack({ response_action: 'update', view: waiting() });
      await responder.show(waiting());
    });
    const errors = 'error' in outcome && !progress.acknowledged && besideField(outcome.error, form);
    if (errors) return ack({ response_action: 'errors', errors });

    const answer = 'error' in outcome ? await failed(outcome.error) : outcome.answer;
    if (progress.acknowledged) await responder.play(answer ?? waiting('Done.'), failed);
    else if (answer === null) await ack();
    else if ('work' in answer) {
      await ack({ response_action: 'update', view: asDialog(answer.meanwhile) });
      await responder.play(answer, failed);
    } else await ack({ response_action: 'update', view: responder.carried(asDialog(answer)) });
    await this.home.refresh(user);
  }

  /** Each line that a request logs names it, and who made it. */
  private contextFor(user: string): SlackContext {
    const { context } = this.slack;
    return { ...this.slack, context: { ...context, log: context.log.child({ interaction: randomUUID(), user }) } };
  }

  private async interaction(slack: SlackContext, user: string, right: Right, form: Form): Promise<Interaction> {
    const { runner, permissions } = this;
    return { ...slack, ...runner, form, permissions, person: await permissions.require(user, right) };
  }
}

function settled(work: Promise<Reply>): Promise<{ answer: Reply } | { error: unknown }> {
  return work.then(
    (answer) => ({ answer }),
    (error: unknown) => ({ error }),
  );
}

/** A mistake in what was typed stays in the dialog, beside its field or else the first. */
function besideField(error: unknown, form: Form): Record<string, string> | null {
  if (!(error instanceof Refusal) || error.code === 'stale_pin' || error.code === 'not_allowed') return null;
  const field = error.field !== undefined && form.has(error.field) ? error.field : undefined;
  const place = form.blockId(field ?? (error.code === 'invalid' ? form.names[0] : undefined));
  const text =
    field === undefined ? error.message : error.message.replace(new RegExp(`^(rule\\.)?${field}(\\.\\d+)?: `), 'This ');
  return place === undefined ? null : { [place]: clip(text, 500) };
}
