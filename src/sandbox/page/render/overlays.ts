import { isUtf8 } from 'node:buffer';
import { attributes, type Content, html, type Html } from '../../html.js';
import { labelOf } from '../../slack/reading/text.js';
import type { SlackFile } from '../../slack/state/files.js';
import type { Modal } from '../../slack/state/views.js';
import { linkTo, type Screen } from '../screen.js';
import { blocks } from './blocks.js';

const MAX_LINES_SHOWN = 3000;

export function dialog(screen: Screen, modal: Modal): Html {
  const { id, title, submit, close } = modal;
  return html`<div class="overlay" id="${id}">
    <form
      class="dialog"
      role="dialog"
      aria-label="${labelOf(title)}"
      tabindex="-1"
      data-surface="${id}"
      novalidate
      ${attributes({ 'data-action': submit && 'submit' })}
    >
      <header>
        <h2>${labelOf(title)}</h2>
        <button type="button" class="cross" data-action="close" aria-label="Dismiss">×</button>
      </header>
      <div class="dialog-body">${blocks({ ...screen, surface: modal })}</div>
      <footer>
        <button type="button" class="button" data-action="back">
          ${close ? labelOf(close) : submit ? 'Cancel' : 'Close'}
        </button>
        ${submit && html`<button class="button primary">${labelOf(submit)}</button>`}
      </footer>
    </form>
  </div>`;
}

function diffLine(line: string, inHead: boolean): Html {
  if (inHead || line.startsWith('@@')) return html`<span class="line meta">${line}</span>`;
  if (line.startsWith('+')) return html`<ins class="line">${line}</ins>`;
  return line.startsWith('-') ? html`<del class="line">${line}</del>` : html`<span class="line">${line}</span>`;
}

function contentOf({ name, title, bytes, text }: SlackFile): Content {
  if (name.endsWith('.jpg'))
    return html`<img class="picture" src="data:image/jpeg;base64,${bytes.toString('base64')}" alt="${title}" />`;
  if (!isUtf8(bytes) || bytes.includes(0)) return html`<p>This file is not text. Download it to open it.</p>`;
  const lines = text.replace(/\n$/, '').split('\n');
  const firstHunk = lines.findIndex((line) => line.startsWith('@@'));
  const shown = lines
    .slice(0, MAX_LINES_SHOWN)
    .map((line, index) =>
      name.endsWith('.diff') ? diffLine(line, index < firstHunk) : html`<span class="line">${line}</span>`,
    );
  return [
    html`<div class="listing">${shown}</div>`,
    lines.length > MAX_LINES_SHOWN && html`<p>Download the file for the lines after the first ${MAX_LINES_SHOWN}.</p>`,
  ];
}

export function fileViewer(screen: Screen, file: SlackFile): Html {
  return html`<div class="overlay" id="${file.id}">
    <div class="dialog wide" role="dialog" aria-label="${file.title}" tabindex="-1">
      <header>
        <h2>${file.title}</h2>
        <a class="button" href="/file?id=${file.id}" download>Download</a>
        <a class="cross" href="${linkTo(screen, { file: '' })}" aria-label="Close file">×</a>
      </header>
      <div class="dialog-body">${contentOf(file)}</div>
    </div>
  </div>`;
}
