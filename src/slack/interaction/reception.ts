import type { ViewResponseAction } from '@slack/bolt';
import type { ModalView } from '@slack/types';
import { Refusal } from '../../core/refusal.js';
import { clip } from '../../core/words.js';
import type { Rendered } from '../blocks/layout.js';
import type { Desk } from '../desk.js';
import { Home } from '../home/home.js';
import { Permissions, type Right } from '../permissions.js';
import { Form } from './form.js';
import type { Answer, Click, Runner, Submit, Visit } from './handlers.js';
import type { View } from './payloads.js';
import { asDialog, listSchema, type Origin, patiently, Stage, waiting } from './stage.js';
import { explain } from './trouble.js';

/** Checks who is asking, calls their handler, and shows them its answer or its refusal within Slack's deadlines. */
export class Reception {
  readonly permissions: Permissions;
  readonly home: Home;

  constructor(
    private readonly desk: Desk,
    private readonly runner: Runner,
    /** Draws the list that a dialog was reached from, to which its submission leads back. */
    private readonly drawList: (visit: Visit, list: number) => Promise<ModalView>,
  ) {
    this.permissions = new Permissions(desk.workspace);
    this.home = new Home(desk, this.permissions);
  }

  /** A click or a command, which was acknowledged already. */
  async request(
    user: string,
    click: Click,
    value: string,
    from: Pick<Origin, 'trigger' | 'respond' | 'isCommand'> & { view?: View | undefined },
  ): Promise<void> {
    const dialog = from.view?.type === 'modal' ? from.view : undefined;
    const form = new Form(dialog);
    const stage = new Stage(this.desk.workspace, { ...from, user, dialog: dialog?.id, ...form.state(listSchema) });
    const failed = (error: unknown): Promise<Rendered> => explain(this.desk, error);
    const answer = this.visit(user, click.right, form).then((visit) => click.handle(visit, value));
    const outcome = await patiently(this.desk.context.clock, settled(answer), () => stage.hold());
    if ('error' in outcome && form.names.length > 0) return stage.showOver(await failed(outcome.error));
    const shown = 'error' in outcome ? await failed(outcome.error) : outcome.answer;
    // A click that only has an effect leaves the dialog that it came from out of date.
    await stage.play(shown ?? (dialog ? waiting('Done.') : null), failed);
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
    const { list } = form.state(listSchema);
    const stage = new Stage(this.desk.workspace, { user, dialog: view.id, list });
    const failed = (error: unknown): Promise<Rendered> => explain(this.desk, error, form.typed);
    const work = this.visit(user, 'act', form).then(
      async (visit) => (await submit(visit)) ?? (list === undefined ? null : this.drawList(visit, list)),
    );

    const progress = { acknowledged: false };
    const outcome = await patiently(this.desk.context.clock, settled(work), async () => {
      progress.acknowledged = true;
      await ack({ response_action: 'update', view: waiting() });
      await stage.show(waiting());
    });
    const errors = 'error' in outcome && !progress.acknowledged && besideField(outcome.error, form);
    if (errors) return ack({ response_action: 'errors', errors });

    const answer = 'error' in outcome ? await failed(outcome.error) : outcome.answer;
    if (progress.acknowledged) await stage.play(answer ?? waiting('Done.'), failed);
    else if (answer === null) await ack();
    else if ('work' in answer) {
      await ack({ response_action: 'update', view: asDialog(answer.meanwhile) });
      await stage.play(answer, failed);
    } else await ack({ response_action: 'update', view: stage.carried(asDialog(answer)) });
    await this.home.refresh(user);
  }

  private async visit(user: string, right: Right, form: Form): Promise<Visit> {
    const { desk, runner, permissions } = this;
    return { ...desk, ...runner, form, permissions, person: await permissions.require(user, right) };
  }
}

function settled(work: Promise<Answer>): Promise<{ answer: Answer } | { error: unknown }> {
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
