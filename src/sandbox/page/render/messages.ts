import { SECOND } from '../../../core/time.js';
import { counted } from '../../../core/words.js';
import { attributes, type Content, html, type Html } from '../../html.js';
import { formatDate } from '../../slack/reading/dates.js';
import type { SlackFile } from '../../slack/state/files.js';
import type { Message } from '../../slack/state/messages.js';
import { linkTo, type Screen } from '../screen.js';
import { blocks } from './blocks.js';

const dateOf = ({ textSettings }: Screen, { ts }: Message, format: string): string =>
  formatDate(Number(ts) * SECOND, format, textSettings);

function fileCard(screen: Screen, { id, title, name, bytes }: SlackFile): Html {
  const size = bytes.length < 1000 ? counted(bytes.length, 'byte') : `${Math.round(bytes.length / 1000)} kB`;
  return html`<a class="file" href="${linkTo(screen, { file: id })}">
    <span class="file-icon" aria-hidden="true">${name.endsWith('.diff') ? '±' : '≡'}</span>
    <span><strong>${title}</strong> <small>${title !== name && `${name} · `}${size}</small></span>
  </a>`;
}

function threadLink(screen: Screen, { ts }: Message): Html {
  const { length } = screen.workspace.messages.repliesTo(ts, screen.person.id);
  const label = length > 0 ? counted(length, 'reply', 'replies') : 'Reply in thread';
  return html`<a class="replies ${length === 0 && 'none'}" href="${linkTo(screen, { thread: ts, at: '' })}"
    >${label}</a
  >`;
}

export function message(screen: Screen, shown: Message, where: 'channel' | 'thread'): Html {
  const { ts, onlyFor, files = [] } = shown;
  const author = screen.workspace.directory.person(shown.user);
  const isBot = author.role === 'bot';
  const marks = attributes({ 'aria-current': screen.place.at === ts && 'true', 'data-surface': ts });
  return html`<article
    id="${where}-${ts}"
    class="message ${onlyFor && 'ephemeral'}"
    aria-label="Message from ${author.name}"
    ${marks}
  >
    <div class="avatar ${author.role}" aria-hidden="true">${isBot ? '§' : Array.from(author.name)[0]}</div>
    <div class="message-body">
      <header>
        <strong>${author.name}</strong> ${isBot && html`<span class="tag">App</span>`}
        <time>${dateOf(screen, shown, '{time}')}</time>
        ${!isBot && shown.edits > 0 && html`<small>(edited)</small>`}
        ${onlyFor && html`<small>Only visible to you</small>`}
        ${author.id === screen.person.id && html`<button type="button" class="quiet" data-action="erase" data-message="${ts}">Delete</button>`}
      </header>
      ${blocks({ ...screen, surface: shown, copy: where })} ${files.map((file) => fileCard(screen, file))}
      ${where === 'channel' && !onlyFor && threadLink(screen, shown)}
    </div>
  </article>`;
}

/** With a line wherever a new day begins. */
export function messageList(screen: Screen, messages: Message[]): Content {
  const days = messages.map((each) => dateOf(screen, each, '{date_long_pretty}'));
  return messages.map((each, index) => [
    days[index] !== days[index - 1] && html`<div class="day" id="day-${each.ts}"><span>${days[index]}</span></div>`,
    message(screen, each, 'channel'),
  ]);
}
