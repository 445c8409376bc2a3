import { attributes, html, type Html } from '../../html.js';
import { type Breakage, BREAKAGES, redirectsOf } from '../../samples/breakages.js';
import type { SamplePage, Samples } from '../../samples/index.js';
import { channels } from '../../slack/state/directory.js';
import type { BotState } from '../demo.js';
import { domId, linkTo, type Screen } from '../screen.js';
import { CHECKING, clockControl } from './frame.js';
import { partnerLink } from './text.js';

const BREAKAGE_LABELS: Record<Breakage, string> = {
  not_found: '404 Not found',
  server_error: '500 Server error',
  verification: 'Verification screen',
  ended: 'Offer has ended',
  front_page: 'Redirect to the front page',
  new_address: 'Move to a new address',
  other_host: 'Move to another host',
};

function pagePicker(pages: SamplePage[], current: SamplePage): Html {
  const option = ({ url, name }: SamplePage): Html =>
    html`<option ${attributes({ value: url, selected: url === current.url })}>${name}</option>`;
  const groups = [...new Set(pages.map(({ partner }) => partner))].map(
    (partner) =>
      html`<optgroup label="${partner}">${pages.filter((page) => page.partner === partner).map(option)}</optgroup>`,
  );
  return html`<select aria-label="Partner's page" data-goes="page">
    ${groups}
  </select>`;
}

/** The command that starts watching the page, or for a document the page that links to it. */
function offerToWatch(screen: Screen, { url }: SamplePage): Html {
  const linking = screen.demo.samples.pages.find(({ text }) => text.includes(`](${url})`));
  const command = attributes({
    'data-action': 'say',
    'data-channel': channels.main.id,
    'data-text': `/monitor add ${linking?.url ?? url}`,
    'data-opens': linkTo(screen, { pane: '', in: '' }),
  });
  return html`<div class="unwatched">
    <p>Smallprint does not watch this yet. Add it and accept its first version, then change it.</p>
    <button type="button" class="button primary" ${command}>Run /monitor add</button>
  </div>`;
}

function pageEditor(screen: Screen, { watched, hasBrowser }: BotState): Html {
  const { samples } = screen.demo;
  const pages = samples.pages.filter(({ scripted }) => hasBrowser || !scripted);
  const page = pages.find(({ url }) => url === screen.place.page) ?? samples.page(samples.offer.url);
  const { url, text, breakage } = page;
  const isWatched = [url, ...Object.values(redirectsOf(url))].some((address) => watched.includes(address));
  const breaker = (kind: Breakage): Html =>
    html`<button
      type="button"
      class="button"
      data-action="break-page"
      data-url="${url}"
      data-breakage="${kind}"
      aria-pressed="${String(kind === breakage)}"
      ${CHECKING}
    >
      ${BREAKAGE_LABELS[kind]}
    </button>`;
  return html`<section>
    <h2>Play the partner</h2>
    <p>Change a figure and save. The card arrives in Slack. A table’s first row holds its heads.</p>
    ${pagePicker(pages, page)}
    <a class="address" href="${partnerLink(url)}" target="_blank">${url}</a>
    ${!isWatched && offerToWatch(screen, page)}
    <form id="${domId(url)}" data-action="edit-page" data-url="${url}" ${CHECKING}>
      <textarea id="${domId(url, text)}" name="text" rows="10" aria-label="Page text" spellcheck="false">
${text}</textarea>
      <button class="button primary">Save page</button>
    </form>
    <h3>Or break or move it</h3>
    <div class="actions" role="group" aria-label="Break the page">
      ${BREAKAGES.map(breaker)}
      <button
        type="button"
        class="button"
        data-action="break-page"
        data-url="${url}"
        ${attributes({ disabled: !breakage })}
        ${CHECKING}
      >
        Mend
      </button>
    </div>
  </section>`;
}

function ourPageEditor({ url, text }: SamplePage): Html {
  return html`<section>
    <h2>Play our own editor</h2>
    <p>This page of ours states Acme’s offer. When Acme changes a figure, mend it here and click Data updated.</p>
    <a class="address" href="${partnerLink(url)}" target="_blank">${url}</a>
    <form id="${domId(url)}" data-action="edit-page" data-url="${url}" ${CHECKING}>
      <textarea id="${domId(url, text)}" name="text" rows="6" aria-label="What we publish" spellcheck="false">
${text}</textarea>
      <button class="button">Save our page</button>
    </form>
  </section>`;
}

function catalogue({ catalogue: offers, sharingPartner, sharedParagraph }: Samples): Html {
  const sharing = offers.filter(({ partner }) => partner === sharingPartner).length;
  return html`<section>
    <h2>Many pages at once</h2>
    <p>
      Download <a href="/offers.csv" download>offers.csv</a> and bring in its ${offers.length} offers with
      <code>/monitor import</code>. The ${sharing} pages of ${sharingPartner} share this paragraph:
    </p>
    <form data-action="edit-shared" ${CHECKING}>
      <textarea id="${domId(sharedParagraph)}" name="text" rows="3" aria-label="Shared paragraph" required>
${sharedParagraph}</textarea>
      <button class="button">Save on all ${sharing} pages</button>
    </form>
  </section>`;
}

const regulator = ({ regulator: { url } }: Samples): Html =>
  html`<section>
    <h2>Play the regulator</h2>
    <a class="address" href="${partnerLink(url)}" target="_blank">${url}</a>
    <form data-action="add-document" data-clears ${CHECKING}>
      <input
        name="title"
        aria-label="Title of a new document"
        placeholder="Title of a new document"
        autocomplete="off"
        required
      />
      <button class="button">Publish document</button>
    </form>
  </section>`;

export function panel(screen: Screen, state: BotState): Html {
  const { samples, clock } = screen.demo;
  return html`<aside class="panel" aria-label="Demo controls">
    ${pageEditor(screen, state)} ${ourPageEditor(samples.page(samples.ourPage.url))} ${clockControl(clock)}
    ${regulator(samples)} ${catalogue(samples)}
    <section><button type="button" class="button" data-action="check" ${CHECKING}>Check all pages now</button></section>
  </aside>`;
}
