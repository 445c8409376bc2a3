import { describe, expect, test } from 'vitest';
import { CATALOGUE_CSV } from '../../src/sandbox/samples/catalogue.js';
import { COUNTER, PRICE_LIST, SECOND_OFFER } from '../../src/sandbox/samples/texts.js';
import { people } from '../../src/sandbox/slack/index.js';
import { lacksChromium } from '../support/browser.js';
import { visitDemo } from './visitor.js';

describe.skipIf(lacksChromium())('in the demo', () => {
  test('an editor gets through their first day on a phone, without a terminal', { timeout: 400_000 }, async () => {
    const visitor = await visitDemo();
    const { page, panel, dialog, card, press, shot, closed, demo } = visitor;
    const acceptFirst = async (name: string) => {
      await press(card(`${name} has its first version`), 'Accept');
      await press(dialog, 'Accept');
      await closed();
    };

    const before = demo.slack.messages().length;
    await visitor.command('/monitor import');
    await dialog
      .getByLabel('File')
      .setInputFiles({ name: 'offers.csv', mimeType: 'text/csv', buffer: Buffer.from(CATALOGUE_CSV) });
    await press(dialog, 'Next');
    await dialog.getByText('80 sources would be added').waitFor();
    await shot('21-import');
    await press(dialog, 'Import');
    await dialog.getByText('80 sources added').waitFor();
    await press(dialog, 'Close');
    for (let left = 4; left > 0; left--) {
      const accept = page.getByRole('button', { name: 'Accept all 20' });
      await accept.nth(left - 1).waitFor();
      await accept.nth(left).waitFor({ state: 'detached' });
      if (left === 4) await shot('22-first-versions', card('20 first versions'));
      await accept.first().click();
      await press(dialog, 'Accept all');
      await closed();
    }
    expect(demo.slack.messages().length - before).toBe(4);

    for (const { url, name } of [PRICE_LIST, COUNTER]) {
      await visitor.command(`/monitor add ${url}`);
      await dialog.getByText(`This ${url.endsWith('.pdf') ? 'PDF' : 'text'} would be watched`).waitFor();
      await shot('23-add');
      await dialog.getByLabel('Name', { exact: true }).fill(name);
      await press(dialog, 'Watch');
      await press(dialog, 'Close');
      await acceptFirst(name);
    }

    await visitor.asPartner('Check all pages now');
    await press(card(`${COUNTER.name} changed`), 'More options');
    await page.getByRole('menuitem', { name: 'Ignore a line' }).click();
    await press(dialog, 'Next');
    await dialog.getByText('It hides nothing else').waitFor();
    await shot('24-ignore');
    await press(dialog, 'Ignore it');
    await closed();
    await shot('25-ignored', card('The rule changed too'));
    await press(card('The rule changed too'), 'Accept');
    await visitor.acceptWithNoImpact('Only the counter.');
    await closed();

    await acceptFirst(SECOND_OFFER.name);
    await acceptFirst('Acme summer offer');
    await visitor.editPage('30 days', '14 days');
    await press(card('30 days → 14 days'), 'Escalate');
    await dialog.getByLabel('To whom?').selectOption(people.ben.name);
    await dialog.getByLabel('Note').fill('Can they do that?');
    await press(dialog, 'Escalate');
    await closed();
    await demo.slack.until(() => demo.slack.directMessages(people.ben)[0]);

    await panel.getByLabel("Partner's page").selectOption(SECOND_OFFER.url);
    await panel.getByRole('link', { name: SECOND_OFFER.url }).waitFor();
    await visitor.asPartner('Offer has ended');
    await shot('26-gone', card('looks gone'));
    await press(card('looks gone'), 'Offer ended');
    await press(dialog, 'Unlist and pause');
    await press(dialog, 'Close');
    await card('This source is paused').waitFor();
    expect(
      await page
        .getByRole('article')
        .filter({ hasText: `${COUNTER.name} changed` })
        .count(),
    ).toBe(2);

    await page.getByRole('link', { name: 'Home' }).click();
    const home = page.getByLabel('Home', { exact: true });
    const heading = await home.getByText(/To review \(\d+\)/).innerText();
    await shot('28-home');
    for (let left = Number(/\d+/.exec(heading)); left > 0; left--) {
      await home.getByText(`To review (${left})`).waitFor();
      await press(home, 'Review');
      await press(dialog, 'Accept');
      await visitor.acceptWithNoImpact('Read.');
      await closed();
    }
    await home.getByText('No change awaits a decision, and nothing is failing.').waitFor();
  });
});
