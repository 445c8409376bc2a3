import { attributes, type Content, html, type Html } from '../../html.js';
import { APP, type Channel, channels, TEAM } from '../../slack/state/directory.js';
import type { Message } from '../../slack/state/messages.js';
import { linkTo, type Screen } from '../screen.js';
import { blocks } from './blocks.js';
import { message, messageList } from './messages.js';
import { dialog, fileViewer } from './overlays.js';

const channelsOf = ({ workspace, person }: Screen): Channel[] =>
  [...workspace.directory.channels.values()].filter(
    ({ kind, members }) => kind !== 'im' && members.includes(person.id),
  );

const messagesIn = ({ workspace, person }: Screen, channel: Channel): Message[] =>
  workspace.messages.inChannel(channel.id, person.id);

function sidebar(screen: Screen, current: string): Html {
  const { workspace, person } = screen;
  const link = (to: string, label: Content): Html =>
    html`<a
      href="${linkTo(screen, { in: to, thread: '', at: '' })}"
      ${attributes({ 'aria-current': to === current && 'page' })}
      >${label}</a
    >`;
  const direct = messagesIn(screen, workspace.directory.directChannel(person)).length;
  const app = [
    html`<h2>${workspace.directory.nameOf(APP.userId)}</h2>`,
    link('home', 'Home'),
    link('messages', ['Messages ', direct > 0 && html`<span class="badge">${direct}</span>`]),
  ];
  return html`<nav class="sidebar" aria-label="Workspace">
    <p class="team">${TEAM.name}</p>
    <h2>Channels</h2>
    ${channelsOf(screen).map(({ id, name }) => link(id, `# ${name}`))} ${person.role !== 'outsider' && app}
  </nav>`;
}

function composer(channel: Channel, label: string, placeholder: string, thread?: string): Html {
  return html`<form
    class="composer"
    id="composer-${thread ?? channel.id}"
    data-action="say"
    data-clears
    ${attributes({ 'data-channel': channel.id, 'data-thread': thread })}
  >
    <input name="text" aria-label="${label}" placeholder="${placeholder}" autocomplete="off" required />
    <button class="button primary">Send</button>
  </form>`;
}

function conversation(screen: Screen, channel: Channel): Html {
  const { workspace, person } = screen;
  const isDirect = channel.kind === 'im';
  const title = isDirect ? 'Messages' : `# ${channel.name}`;
  const messages = messagesIn(screen, channel);
  const command = workspace.manifest.features.slash_commands[0]?.command ?? '';
  const opens = attributes({ 'data-opens-tab': isDirect && 'messages', 'data-as': person.id });
  return html`<section class="conversation" id="in-${channel.id}" ${opens}>
    <header><h2>${title}</h2></header>
    <div class="scroll from-bottom">
      <div role="log" aria-label="${title}">
        ${messages.length > 0 ? messageList(screen, messages) : html`<p class="empty">Nothing here yet.</p>`}
      </div>
    </div>
    ${!isDirect && composer(channel, 'Message or command', `Try ${command} help`)}
  </section>`;
}

function home(screen: Screen): Html {
  const surface = screen.workspace.views.home(screen.person.id);
  return html`<section
    class="conversation"
    id="home"
    aria-label="Home"
    data-opens-tab="home"
    data-as="${screen.person.id}"
  >
    <header><h2>Home</h2></header>
    <div class="scroll home" ${attributes({ 'data-surface': surface?.id })}>
      ${surface ? blocks({ ...screen, surface }) : html`<p class="empty">The app has published nothing here yet.</p>`}
    </div>
  </section>`;
}

function thread(screen: Screen, channel: Channel): Content {
  const { workspace, person, place } = screen;
  const parent = workspace.messages.find(channel.id, place.thread ?? '');
  if (!parent) return null;
  return html`<section class="conversation thread" id="thread-of-${parent.ts}" aria-label="Thread">
    <header>
      <h2>Thread</h2>
      <a class="cross" href="${linkTo(screen, { thread: '' })}" aria-label="Close thread">×</a>
    </header>
    <div class="scroll from-bottom">
      <div>
        ${[parent, ...workspace.messages.repliesTo(parent.ts, person.id)].map((each) => message(screen, each, 'thread'))}
      </div>
    </div>
    ${composer(channel, 'Reply', 'Reply…', parent.ts)}
  </section>`;
}

export function slackPane(screen: Screen): Html {
  const { workspace, person, place } = screen;
  const { directory, views, files } = workspace;
  const tab = person.role !== 'outsider' && (place.in === 'home' || place.in === 'messages') ? place.in : null;
  const channel = tab
    ? directory.directChannel(person)
    : (channelsOf(screen).find(({ id }) => id === place.in) ?? directory.channel(channels.main));

  const modal = views.stack(person.id).at(-1);
  const file = files.get(place.file ?? '');
  const overlay = modal ? dialog(screen, modal) : file && fileViewer(screen, file);
  // A dialog covers Slack only: the partner can change a page while it is open.
  return html`<main class="slack" aria-label="Slack stand-in">
    <div class="workspace" ${attributes({ inert: Boolean(overlay), 'aria-hidden': overlay && 'true' })}>
      ${sidebar(screen, tab ?? channel.id)}
      ${tab === 'home' ? home(screen) : [conversation(screen, channel), thread(screen, channel)]}
    </div>
    ${overlay}
  </main>`;
}
