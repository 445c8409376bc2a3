import type { Clock } from '../../../core/time.js';
import { attributes, type Content, html, type Html } from '../../html.js';
import { formatDate } from '../../slack/reading/dates.js';

/** For a control after which the pages are loaded. */
export const CHECKING = attributes({ 'data-doing': 'Smallprint is checking…', 'data-done': 'Checked.' });

/** The client script redraws `#app`, and leaves the rest alone. */
export function frame(title: string, className: string, content: Content): Html {
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${title}</title>
        <link rel="icon" href="data:," />
        <link rel="stylesheet" href="/page.css" />
        <link rel="stylesheet" href="/slack.css" />
        <link rel="stylesheet" href="/blocks.css" />
        <script type="module" src="/client.js"></script>
      </head>
      <body>
        <div id="app" class="${className}">${content}</div>
        <p id="status" class="toast" role="status"></p>
        <p id="problem" class="toast" role="alert" hidden></p>
        <dialog id="confirm" class="dialog" role="alertdialog" aria-labelledby="confirm-title">
          <header><h2 id="confirm-title"></h2></header>
          <p class="dialog-body words" id="confirm-text"></p>
          <footer>
            <button class="button" id="confirm-no"></button>
            <button class="button" id="confirm-yes"></button>
          </footer>
        </dialog>
      </body>
    </html>`;
}

export function clockControl(clock: Clock): Html {
  const step = (days: number): Html =>
    html`<button
      type="button"
      class="button"
      data-action="move-clock"
      data-days="${days}"
      data-doing="Moving the clock…"
      data-done="The clock has moved."
    >
      +${days} ${days === 1 ? 'day' : 'days'}
    </button>`;
  return html`<section aria-label="Demo clock">
    <h2>Demo clock</h2>
    <p>It is <time>${formatDate(clock.now(), '{date_long}, {time}', {})}</time>.</p>
    <div class="actions">${[1, 7, 15].map(step)}</div>
  </section>`;
}
