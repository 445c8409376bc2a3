// What Slack sends when a person acts, and what it does with the app's ack.
import { respond } from '../api/responses.js';
import type { Control } from '../blocks/blocks.js';
import { type Option, suggestions } from '../blocks/composition.js';
import { type ElementOf, isField } from '../blocks/elements.js';
import { ImpossibleAction, parseOr, SlackError } from '../errors.js';
import { APP, type Channel, type Person, TEAM, teamOf } from '../state/directory.js';
import { keyOf, stateOnWire, valueOnWire } from '../state/values.js';
import { isView, type Surface } from '../state/views.js';
import { messageOnWire, viewOnWire } from '../wire.js';
import type { Origin, Workspace } from '../workspace.js';

const DEFAULT_MIN_QUERY_LENGTH = 3;

/** A person in a workspace. */
export interface Actor {
  workspace: Workspace;
  person: Person;
}

export function requireMember({ workspace, person }: Actor, id: string): Channel {
  const channel = workspace.directory.channel(id);
  if (!channel.members.includes(person.id)) throw new ImpossibleAction(`${person.name} is not in #${channel.name}.`);
  if (channel.archived) throw new ImpossibleAction(`#${channel.name} is archived.`);
  return channel;
}

/** Applies the body of an ack. If Slack would refuse it, the person sees an error. */
export function applyAck<Result>(workspace: Workspace, where: string, apply: () => Result): Result {
  try {
    return apply();
  } catch (error) {
    if (!(error instanceof SlackError)) throw error;
    workspace.violate('refused', where, error.message);
    throw new ImpossibleAction(`Slack refused the app's answer to ${where}: ${error.message}`);
  }
}

export function interact({ workspace, person }: Actor, type: string, details: object): Promise<object | null> {
  if (!workspace.manifest.settings.interactivity?.is_enabled)
    throw new ImpossibleAction('The app has interactivity turned off.');
  const payload = {
    type,
    token: 'sample',
    api_app_id: APP.id,
    // The app's workspace, even when the person is from another.
    team: { id: TEAM.id, domain: TEAM.domain },
    user: { id: person.id, username: person.handle, name: person.handle, team_id: teamOf(person) },
    enterprise: null,
    is_enterprise_install: false,
    ...details,
  };
  return workspace.dispatcher.ask(type, { type: 'interactive', payload });
}

const responseUrl = (workspace: Workspace, origin: Origin): string =>
  `${workspace.origin}/responses/${workspace.responseUrls.issue(origin)}`;

export async function runCommand(actor: Actor, channelId: string, line: string): Promise<void> {
  const { workspace, person } = actor;
  const [, command = '', text = ''] = /^(\S*)\s*([^]*)$/.exec(line.trim()) ?? [];
  const isKnown =
    workspace.hasScope('commands') &&
    workspace.manifest.features.slash_commands.some((each) => each.command === command);
  if (!isKnown) throw new ImpossibleAction(`${command} is not a valid command.`);
  if (person.role === 'outsider')
    throw new ImpossibleAction(`${command} works only for people of the workspace that installed the app.`);
  const channel = requireMember(actor, channelId);
  const origin = { user: person.id, channel: channel.id };
  const payload = {
    command,
    text,
    token: 'sample',
    api_app_id: APP.id,
    team_id: TEAM.id,
    team_domain: TEAM.domain,
    user_id: person.id,
    user_name: person.handle,
    channel_id: channel.id,
    channel_name: channel.name,
    is_enterprise_install: 'false',
    trigger_id: workspace.triggers.issue(person.id),
    response_url: responseUrl(workspace, origin),
  };
  const answer = await workspace.dispatcher.ask(command, { type: 'slash_commands', payload });
  if (answer) applyAck(workspace, command, () => respond(workspace, command, origin, answer));
}

/** Where an action took place. Of an ephemeral message an app is told nothing but its ts. */
function placeOf({ workspace, person }: Actor, surface: Surface): object {
  if (isView(surface))
    return { container: { type: 'view', view_id: surface.id }, view: viewOnWire(workspace, surface) };
  const { ts, channel, thread_ts, onlyFor, blocks } = surface;
  return {
    container: { type: 'message', message_ts: ts, channel_id: channel, thread_ts, is_ephemeral: Boolean(onlyFor) },
    channel: { id: channel, name: workspace.directory.nameOf(channel) },
    message: onlyFor ? undefined : messageOnWire(workspace, surface),
    state: stateOnWire(blocks, workspace.views.valuesOf(person.id, surface), workspace.origin),
  };
}

/** Reports a click on a button, the `option` chosen from a menu, or the value that a field now has. */
export async function sendAction(actor: Actor, surface: Surface, control: Control, option?: Option): Promise<void> {
  const { workspace, person } = actor;
  const { block, element } = control;
  if (isView(surface) ? surface.viewer !== person.id : surface.onlyFor && surface.onlyFor !== person.id) {
    throw new ImpossibleAction(`That is not on ${person.name}'s screen.`);
  }
  if (!isView(surface)) requireMember(actor, surface.channel);

  let action: object = { type: element.type, selected_option: option };
  if (element.type === 'button')
    action = { type: 'button', text: element.text, value: element.value, style: element.style };
  if (isField(element))
    action = valueOnWire(
      element,
      workspace.views.valuesOf(person.id, surface).get(keyOf(control)) ?? {},
      workspace.origin,
    );

  await interact(actor, 'block_actions', {
    ...placeOf(actor, surface),
    trigger_id: workspace.triggers.issue(person.id),
    response_url: isView(surface)
      ? undefined
      : responseUrl(workspace, { user: person.id, channel: surface.channel, message: surface }),
    actions: [
      { ...action, block_id: block.block_id, action_id: element.action_id, action_ts: workspace.messages.nextTs() },
    ],
  });
}

export type ExternalSelect = ElementOf<'external_select' | 'multi_external_select'>;
export const isExternal = (control: Control): control is Control<ExternalSelect> =>
  control.element.type.endsWith('external_select');

/** Asks the app for the options of an external select. */
export async function suggest(
  actor: Actor,
  surface: Surface,
  { block, element }: Control<ExternalSelect>,
  query: string,
): Promise<Option[]> {
  if (query.length < (element.min_query_length ?? DEFAULT_MIN_QUERY_LENGTH)) return [];
  const details = { ...placeOf(actor, surface), block_id: block.block_id, action_id: element.action_id, value: query };
  const answer = await interact(actor, 'block_suggestion', details);
  return applyAck(
    actor.workspace,
    'block_suggestion',
    () => parseOr('invalid_arguments', suggestions, answer ?? {}).options ?? [],
  );
}

export function openAppHome({ workspace, person }: Actor, tab: 'home' | 'messages'): Promise<void> {
  if (person.role === 'outsider') throw new ImpossibleAction('People from another workspace cannot open the app.');
  const view = tab === 'home' ? workspace.views.home(person.id) : undefined;
  return workspace.events.send('app_home_opened', {
    type: 'app_home_opened',
    user: person.id,
    channel: workspace.directory.directChannel(person).id,
    tab,
    view: view && viewOnWire(workspace, view),
    event_ts: workspace.messages.nextTs(),
  });
}
