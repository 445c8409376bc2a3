// The line above the demo that says what to do next. It follows the state of one claim, so it has none of its own.
import { attributes, type Content, html, type Html } from '../../html.js';
import type { SamplePage } from '../../samples/index.js';
import type { BotState } from '../demo.js';
import { linkTo, type Screen } from '../screen.js';
import { CHECKING } from './frame.js';

const STEPS = 5;

/** Changes of Acme's terms, each with the change of our own page that it calls for. */
const CHANGES = [
  { theirs: ['30 days', '14 days'], ours: ['30-day', '14-day'] },
  { theirs: ['€29.90', '€34.90'], ours: ['29.90 EUR', '34.90 EUR'] },
] as const;

const step = (number: number, content: Content): Html =>
  html`<p><strong class="step">Step ${number} of ${STEPS}</strong> ${content}</p>`;

function editButton(screen: Screen, { url, text }: SamplePage, [from, to]: readonly [string, string]): Html {
  const edit = attributes({
    'data-action': 'edit-page',
    'data-url': url,
    'data-text': text.replaceAll(from, to),
    'data-opens': linkTo(screen, { pane: '', in: '' }),
  });
  return html`<button type="button" class="button primary" ${edit} ${CHECKING}>Change “${from}” to “${to}”</button>`;
}

function afterwards(screen: Screen, { hasBrowser }: BotState): Html {
  const { bonus, scripted } = screen.demo.samples;
  const link = ({ url }: { url: string }, words: string): Html =>
    html`<a href="${linkTo(screen, { page: url, pane: 'panel' })}">${words}</a>`;
  return html`<p>
    <strong class="step">Done</strong> The check of our page is on record, with who made it. Try
    ${link(bonus, 'conditions in a PDF')}, ${hasBrowser && [link(scripted, 'prices from a script'), ', ']} breaking a
    page, or <code>/monitor history acme</code>.
  </p>`;
}

function nextStep(screen: Screen, state: BotState): Content {
  const { samples } = screen.demo;
  if (!state.claim) return null;
  const { reason, isOutdated, isChecked } = state.claim;
  const [theirs, ours] = [samples.page(samples.offer.url), samples.page(samples.ourPage.url)];
  const controls = (heading: string): Html =>
    html`<a href="${linkTo(screen, { page: theirs.url, pane: 'panel' })}">${heading}</a>`;

  if (reason === 'never_accepted')
    return step(
      1,
      html`We advertise Acme’s offer. Click <b>Accept</b> on the card with the first version of <i>${theirs.name}</i>.`,
    );
  if (reason === null && isChecked) return afterwards(screen, state);
  if (reason === null) {
    const change = CHANGES.find(({ theirs: [from] }) => theirs.text.includes(from));
    const words = html`Now be Acme, and change the terms without telling us: ${change && 'here, or'} under
    ${controls('Play the partner')}.`;
    return [step(2, words), change && editButton(screen, theirs, change.theirs)];
  }
  if (reason === 'changed') {
    const words = isOutdated
      ? html`<b>We still say</b> on the card quotes our own sentence that is now wrong. Click <b>Accept</b>, and choose
          <b>Our data must be updated</b>.`
      : html`Decide on Acme’s card. To see <b>We still say</b>, change a figure that our own page repeats.`;
    return step(3, words);
  }
  if (isOutdated) {
    const change = CHANGES.find(
      ({ theirs: [, now], ours: [was] }) => theirs.text.includes(now) && ours.text.includes(was),
    );
    const words = html`Now mend our own page: ${change && 'here, or'} under ${controls('Play our own editor')}.`;
    return [step(4, words), change && editButton(screen, ours, change.ours)];
  }
  return (
    reason === 'update_needed' && step(5, html`Click <b>Data updated</b> on the card, to put your check on record.`)
  );
}

export function tour(screen: Screen, state: BotState): Html {
  return html`<section class="tour" aria-label="What to try" aria-live="polite">${nextStep(screen, state)}</section>`;
}
