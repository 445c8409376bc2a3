import { randomUUID } from 'node:crypto';
import { setTimeout as pause } from 'node:timers/promises';
import { type Diagnosis, failed, ok, warning } from '../../core/diagnosis.js';
import { MINUTE } from '../../core/time.js';
import { noteTestClick, takeTestClick } from '../../flows/test-card.js';
import { actions, button, message, modal, saying, section, UNADORNED } from '../blocks/layout.js';
import type { SlackContext } from '../context.js';
import { channelAdvice } from '../delivery/errors.js';
import { MessageFinder } from '../delivery/message-finder.js';
import { labelled } from '../delivery/sender.js';
import type { Handlers } from '../interaction/handlers.js';
import { slackError } from '../slack-error.js';
import { share } from '../upload.js';
import { refusal } from './checks.js';

const CLICK_TIMEOUT = 3 * MINUTE;
const LOOK_AGAIN_MS = 200;

const SAMPLE_DIFF = '--- accepted\n+++ observed\n@@ -1 +1 @@\n-This is a sample.\n+This is a test.\n';

export const testCardHandlers: Handlers = {
  clicks: {
    doctor_test: {
      right: 'act',
      async handle({ context }, key) {
        await noteTestClick(context, key);
        return modal('It works', [section('Your click reached Smallprint, and you may decide on changes.')]);
      },
    },
  },
};

/** Goes the whole way that a change goes: a card, a file, a click, a redraw and the searches. */
export async function* tryTestCard(
  slack: SlackContext,
  signal: AbortSignal,
  onWait: () => void,
): AsyncGenerator<Diagnosis> {
  const { workspace, context } = slack;
  const { chat } = workspace.client;
  const { channel } = workspace.settings;
  const [key, since] = [randomUUID(), context.clock.now()];
  const card = message('A test of Smallprint', [
    section('This is a test of Smallprint. Its thread should hold a file. Please click the button.'),
    actions(button('Test the click', 'doctor_test', key, { style: 'primary' })),
  ]);

  let ts: string;
  try {
    ({ ts } = await workspace.post({ channel, ...card, ...UNADORNED, ...labelled(key) }));
  } catch (error) {
    yield refusal('test card', error, channelAdvice(slackError(error) ?? ''));
    return;
  }
  yield ok('test card', `Posted: ${await workspace.permalink({ channel, ts })}`);

  const file = { filename: 'test.diff', title: 'A test', content: SAMPLE_DIFF, snippet: 'diff' } as const;
  const files: string[] = [];
  const noteIds = (ids: string[]): Promise<void> => Promise.resolve(void files.push(...ids));
  const uploaded = await share(workspace, { channel, thread: ts }, [file], noteIds).then(
    () => ok('test file', 'Uploaded to the card’s thread.'),
    (error: unknown) => refusal('test file', error, 'Ask an administrator of the workspace to allow file uploads.'),
  );
  yield uploaded;

  onWait();
  const clicked = await clickOn(slack, key, signal);
  yield clicked
    ? ok('click', 'It arrived, from somebody who may decide.')
    : failed(
        'click',
        'No click by an editor arrived.',
        'If one clicked: turn Interactivity on, let no other deployment use this Slack app, and in HTTP mode check the Request URL and SLACK_SIGNING_SECRET.',
      );

  const ending = saying(`This was a test of Smallprint. ${clicked ? 'The click arrived.' : 'No click arrived.'}`);
  yield await chat.update({ channel, ts, ...ending, parse: 'none' }).then(
    () => ok('redraw', 'The card was updated.'),
    (error: unknown) => refusal('redraw', error, 'Ask an administrator of the workspace to let apps edit messages.'),
  );

  const finder = new MessageFinder(workspace);
  const inChannel = finder.find({ channel, thread: undefined }, { key, files: [], since });
  yield await searched('search', 'The card', 'the channel’s history', inChannel);
  if (uploaded.result !== 'ok') return;
  // Under another key, since a thread's listing begins with the card itself.
  const inThread = finder.find({ channel, thread: ts }, { key: `${key}:file`, files, since });
  yield await searched('file search', 'The file', 'the card’s thread', inThread);
}

function searched(check: string, what: string, where: string, search: Promise<string | null>): Promise<Diagnosis> {
  return search.then(
    (found) =>
      found === null
        ? warning(check, `${what} is not found in ${where}.`, 'Check this machine’s clock, and try again.')
        : ok(check, `${what} is found in ${where}, so a send that is in doubt will not be repeated.`),
    (error: unknown) => refusal(check, error, 'Let the app read the channel’s history.'),
  );
}

async function clickOn({ context }: SlackContext, key: string, signal: AbortSignal): Promise<boolean> {
  const { clock } = context;
  for (const end = clock.now() + CLICK_TIMEOUT; clock.now() < end && !signal.aborted;) {
    if (await takeTestClick(context, key)) return true;
    // Real time: what is waited for is a person, not the clock.
    await pause(LOOK_AGAIN_MS);
  }
  return false;
}
