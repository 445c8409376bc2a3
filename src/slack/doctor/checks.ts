import { readFile } from 'node:fs/promises';
import { WebClient } from '@slack/web-api';
import { z } from 'zod';
import { type Diagnosis, failed, ok, skipped, warning } from '../../core/diagnosis.js';
import { causeOf } from '../../core/errors.js';
import { distinct } from '../../core/lists.js';
import { isGroupId } from '../../core/slack-ids.js';
import { counted } from '../../core/words.js';
import { channelAdvice, concernsChannel } from '../delivery/errors.js';
import { Permissions } from '../permissions.js';
import { slackError } from '../slack-error.js';
import type { Workspace } from '../workspace.js';

const REINSTALL = 'Paste manifest.json into the app’s App Manifest page, and reinstall the app.';

const manifestSchema = z.object({ oauth_config: z.object({ scopes: z.object({ bot: z.array(z.string()) }) }) });

/** Asks Slack about each of its settings, and posts nothing. `channels` are those that sources name. */
export async function* checkSlack(workspace: Workspace, channels: string[]): AsyncGenerator<Diagnosis> {
  const { channel, editors = [] } = workspace.settings;
  let scopes: string[] | undefined;
  try {
    const us = await workspace.client.auth.test();
    scopes = us.response_metadata?.scopes;
    yield ok('bot token', `Signed in to ${us.team ?? 'the workspace'} as @${us.user ?? 'the bot'}.`);
  } catch (error) {
    yield refusal('bot token', error, 'Set SLACK_BOT_TOKEN to the Bot User OAuth Token under OAuth & Permissions.');
    return;
  }
  yield await checkScopes(scopes);
  yield await checkTransport(workspace);
  for (const id of distinct([channel, ...channels])) yield await checkChannel(workspace, id);
  for (const id of editors) yield await checkEditor(workspace, id);
}

/** `fix` is for what Slack refuses. A lack of scopes or of a connection has a fix of its own. */
export function refusal(check: string, error: unknown, fix: string): Diagnosis {
  const name = slackError(error);
  if (name !== null) return failed(check, `Slack refuses (${name}).`, name === 'missing_scope' ? REINSTALL : fix);
  const advice = 'Check that this machine can reach slack.com (or SLACK_API_URL), and try again.';
  return failed(check, `Slack gave no clear answer: ${causeOf(error)}`, advice);
}

async function checkScopes(granted: string[] | undefined): Promise<Diagnosis> {
  if (!granted) return warning('scopes', 'Slack did not say which scopes the token has.', 'Try --test-card.');
  const manifest = await readFile(new URL('../../../manifest.json', import.meta.url), 'utf8');
  const needed = manifestSchema.parse(JSON.parse(manifest)).oauth_config.scopes.bot;
  const missing = needed.filter((scope) => !granted.includes(scope));
  return missing.length === 0
    ? ok('scopes', `The token has all ${needed.length} scopes of manifest.json.`)
    : failed('scopes', `The token lacks ${missing.join(', ')}.`, REINSTALL);
}

async function checkTransport(workspace: Workspace): Promise<Diagnosis> {
  const { transport } = workspace.settings;
  if (!('appToken' in transport))
    return skipped('signing secret', 'Only a request from Slack can prove it.', 'Run doctor --test-card.');
  const fix = 'Turn Socket Mode on, and set SLACK_APP_TOKEN to an app-level token with the scope connections:write.';
  return new WebClient(transport.appToken, workspace.clientOptions()).apps.connections.open().then(
    () => ok('app token', 'Slack offers a socket.'),
    (error: unknown) => ({ ...refusal('app token', error, fix), ...(slackError(error) !== null && { fix }) }),
  );
}

export async function checkChannel({ client }: Workspace, id: string): Promise<Diagnosis> {
  try {
    const { channel = {} } = await client.conversations.info({ channel: id });
    const name = `#${channel.name ?? id} (${id})`;
    if (channel.is_archived) return failed('channel', `${name} is archived.`, channelAdvice('is_archived'));
    if (!channel.is_member) return failed('channel', `The bot is not in ${name}.`, 'Type /invite @Smallprint in it.');
    if (!channel.is_ext_shared) return ok('channel', `The bot is in ${name}.`);
    const shared = `${name} is shared with another organisation, whose people can read every card and file.`;
    return warning('channel', shared, 'If they should not, choose another channel.');
  } catch (error) {
    const name = slackError(error) ?? '';
    const verdict = refusal('channel', error, concernsChannel(name) ? channelAdvice(name) : 'Check its id.');
    return { ...verdict, message: `${id}: ${verdict.message}` };
  }
}

async function checkEditor(workspace: Workspace, id: string): Promise<Diagnosis> {
  const fix = 'Correct it in SMALLPRINT_EDITORS.';
  if (!isGroupId(id)) {
    return new Permissions(workspace).require(id, 'act').then(
      ({ name }) => ok('editor', `${name} (${id}) may decide.`),
      (error: unknown) => failed('editor', `${id} would be told: ${causeOf(error)}`, fix),
    );
  }
  try {
    const { users = [] } = await workspace.client.usergroups.users.list({ usergroup: id });
    const size = `The group ${id} has ${counted(users.length, 'member')}.`;
    return users.length > 0 ? ok('editor', size) : warning('editor', size, 'Add the editors to it.');
  } catch (error) {
    const verdict = refusal('editor', error, `${fix} Groups need a paid plan; the ids of people do not.`);
    return { ...verdict, message: `${id}: ${verdict.message}` };
  }
}
