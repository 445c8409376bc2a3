import { attributes, html, type Html } from '../../html.js';
import type { Person } from '../../slack/state/directory.js';
import type { BotState } from '../demo.js';
import { linkTo, type Screen } from '../screen.js';
import { frame } from './frame.js';
import { panel } from './panel.js';
import { slackPane } from './slack.js';
import { tour } from './tour.js';

const ROLE_NOTES: Partial<Record<Person['role'], string>> = { guest: ' (guest)', outsider: ' (other workspace)' };

function personPicker({ workspace, person }: Screen): Html {
  const options = [...workspace.directory.people.values()]
    .filter(({ role }) => role !== 'bot')
    .map(
      ({ id, name, role }) =>
        html`<option ${attributes({ value: id, selected: id === person.id })}>${name}${ROLE_NOTES[role]}</option>`,
    );
  return html`<div class="who">
    <label for="who">You are</label>
    <select id="who" data-goes="as">
      ${options}
    </select>
  </div>`;
}

export function mainPage(screen: Screen, state: BotState): Html {
  const showsPanel = screen.place.pane === 'panel';
  const pane = (name: string, label: string, isCurrent: boolean): Html =>
    html`<a
      class="pane-link"
      href="${linkTo(screen, { pane: name })}"
      ${attributes({ 'aria-current': isCurrent && 'page' })}
      >${label}</a
    >`;
  return frame(
    'Smallprint demo',
    `main-page ${showsPanel ? 'shows-panel' : 'shows-slack'}`,
    html`<header class="top">
        <h1>Smallprint</h1>
        <p class="notice">A stand-in for Slack, with sample data</p>
        ${personPicker(screen)}
        <nav aria-label="Demo">
          ${pane('', 'Slack', !showsPanel)} ${pane('panel', 'Demo controls', showsPanel)}
          <a href="/portal">Sample portal</a>
        </nav>
      </header>
      ${tour(screen, state)} ${slackPane(screen)} ${panel(screen, state)}`,
  );
}
