import type { App, RespondFn } from '@slack/bolt';
import type { Rendered } from './blocks/layout.js';
import { commandFor, commandHandlers } from './commands/monitor.js';
import type { SlackContext } from './context.js';
import { acceptAllHandlers, oneByOne } from './dialogs/accept-all.js';
import { awayHandlers } from './dialogs/away.js';
import { checkHandlers } from './dialogs/check.js';
import { claimHandlers } from './dialogs/claim.js';
import { decisionHandlers } from './dialogs/decide.js';
import { ignoreHandlers } from './dialogs/ignore.js';
import { importHandlers } from './dialogs/import.js';
import { partnerHandlers } from './dialogs/partner.js';
import { reviewHandlers } from './dialogs/review.js';
import { sourceHandlers } from './dialogs/source/handlers.js';
import { removeHandlers } from './dialogs/source/remove.js';
import { warningHandlers } from './dialogs/warnings.js';
import { testCardHandlers } from './doctor/test-card.js';
import { Dispatcher } from './interaction/dispatcher.js';
import type { Click, Handlers, Runner } from './interaction/handlers.js';
import {
  clickSchema,
  commandSchema,
  homeOpenedSchema,
  messageEventSchema,
  submissionSchema,
  suggestionSchema,
  valueOf,
} from './interaction/payloads.js';
import { suggest } from './suggestions.js';
import { onThreadMessage } from './threads/events.js';
import { unknownMessageHandler } from './unknown-message.js';

const handlers: Handlers[] = [
  decisionHandlers,
  acceptAllHandlers,
  reviewHandlers,
  ignoreHandlers,
  checkHandlers,
  claimHandlers,
  importHandlers,
  sourceHandlers,
  partnerHandlers,
  awayHandlers,
  removeHandlers,
  warningHandlers,
  commandHandlers,
  testCardHandlers,
];
const clicks = new Map(handlers.flatMap((feature) => Object.entries(feature.clicks ?? {})));
const submits = new Map(handlers.flatMap((feature) => Object.entries(feature.submits ?? {})));

/** Everything that Slack may send us, and where it goes. */
export function route(app: App, slack: SlackContext, runner: Runner): void {
  const dispatcher = new Dispatcher(slack, runner, oneByOne);

  // Any name, since a workspace in which /monitor is taken has to choose another.
  app.command(/./, async ({ ack, body, respond }) => {
    await ack();
    const { user_id, trigger_id, text } = commandSchema.parse(body);
    await dispatcher.request(user_id, ...commandFor(text), {
      trigger: trigger_id,
      respond: privately(respond),
      isCommand: true,
    });
  });

  app.action(/./, async ({ ack, body, respond }) => {
    await ack();
    const { user, trigger_id, response_url, view, actions } = clickSchema.parse(body);
    const [{ action_id, block_id, ...chosen }] = actions;
    if (action_id.startsWith('home_filter')) return dispatcher.home.filter(user.id, valueOf(chosen));
    const [known, value] = clickFor(action_id, valueOf(chosen) ?? '');
    const click = (await unknownMessageHandler(slack, body)) ?? known;
    if (click)
      await dispatcher.request(user.id, click, value, {
        trigger: trigger_id,
        view,
        block: block_id,
        respond: response_url ? privately(respond) : undefined,
      });
  });

  app.view(/./, async ({ ack, body }) => {
    const { user, view } = submissionSchema.parse(body);
    const submit = submits.get(view.callback_id ?? '');
    await (submit
      ? dispatcher.submission(user.id, submit, view, (response) => (response ? ack(response) : ack()))
      : ack());
  });

  app.options(/./, async ({ ack, body }) => {
    const { user, action_id, value } = suggestionSchema.parse(body);
    const allowed = await dispatcher.permissions.require(user.id, 'read').catch(() => null);
    await ack({ options: allowed ? await suggest(slack, action_id, value) : [] });
  });

  app.event('app_home_opened', async ({ event }) => {
    const { user, tab, view } = homeOpenedSchema.parse(event);
    if (tab === 'home') await dispatcher.home.filter(user, view?.private_metadata);
  });

  app.event('message', ({ event }) => onThreadMessage(slack, dispatcher.permissions, messageEventSchema.parse(event)));
}

/** Unless it is told not to, Slack puts an answer in the place of the message that was clicked. */
function privately(respond: RespondFn): (answer: Rendered) => Promise<unknown> {
  return (answer) =>
    respond({
      ...answer,
      response_type: 'ephemeral',
      replace_original: false,
      unfurl_links: false,
      unfurl_media: false,
    });
}

function clickFor(actionId: string, value: string): [Click | undefined, string] {
  const [name = '', ...detail] = actionId.split(':');
  if (name === 'command') return commandFor(value);
  // A source was picked for the command that the id names.
  if (name === 'pick_source') return commandFor(detail.join(':').replace('…', `#${value}`));
  if (name !== 'menu') return [clicks.get(name), value];
  const [action = '', rest = ''] = value.split(' ');
  return [clicks.get(action), rest];
}
