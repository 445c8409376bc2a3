import { describe, expect, test } from 'vitest';
import { runProgram } from '../../src/cli/program.js';
import { SCRIPTED } from '../../src/sandbox/samples/texts.js';
import { people } from '../../src/sandbox/slack/index.js';
import { lacksChromium } from '../support/browser.js';
import { visitDemo } from './visitor.js';

describe.skipIf(lacksChromium())('in the demo', () => {
  test(
    'the tour mends our page, a stale acceptance is refused, and an unreviewed offer leaves the portal',
    { timeout: 300_000 },
    async () => {
      const visitor = await visitDemo(process.env.PATH);
      const { page, panel, dialog, card, press, shot, closed } = visitor;

      const first = card('Acme summer offer has its first version');
      await first.waitFor();
      await shot('01-first-version');
      await press(first, 'Accept');
      await dialog.getByText('Later versions').waitFor();
      await shot('02-accept-first');
      await press(dialog, 'Accept');
      await closed();
      await first.getByText('accepted the first version').waitFor();

      const tour = page.getByRole('region', { name: 'What to try' });
      const takeStep = (button: string) =>
        Promise.all([
          page.waitForResponse((answer) => answer.request().postData()?.includes('edit-page') === true),
          press(tour, button),
        ]);
      await takeStep('Change “30 days” to “14 days”');
      const second = card('30 days → 14 days');
      await second.getByRole('link', { name: '1 reply' }).waitFor();
      expect(await second.innerText()).toMatch(/We still say on our page for Best fibre deals: .*30-day trial/);
      await shot('03-card', second);
      await second.getByRole('link', { name: '1 reply' }).click();
      await page.getByRole('link', { name: 'Acme summer offer: changes' }).click();
      expect(await page.getByRole('insertion').innerText()).toContain('within 14 days');
      await shot('04-diff');
      await page.getByRole('link', { name: 'Close file' }).click();
      await page.getByRole('link', { name: 'Close thread' }).click();

      await tour.getByText('Step 3').waitFor();
      await press(second, 'Accept');
      await dialog.getByRole('radio', { name: 'Our data must be updated' }).check();
      await shot('05-accept');
      await press(dialog, 'Accept');
      await closed();
      await takeStep('Change “30-day” to “14-day”');
      await tour.getByText('Step 5').waitFor();
      // The card is redrawn, and its buttons move.
      await second.getByText('We still say').waitFor({ state: 'detached' });
      await press(second, 'Data updated');
      await dialog.getByLabel('What did you update?').fill('The trial.');
      await press(dialog, 'Record');
      await dialog.getByText('Confirmed.').waitFor();
      await press(dialog, 'Close');
      await tour.getByText('The check of our page is on record').waitFor();
      expect(await second.innerText()).not.toContain('We still say');

      await visitor.editPage('€79.00', '€89.00');
      await press(card('€79.00 → €89.00'), 'Accept');
      await dialog.getByText('What does it mean for us?').waitFor();
      await visitor.editPage('€29.90 a month', '€34.90 a month');
      // The refusal can link only to a card that is posted.
      await visitor.demo.slack.message('€29.90 → €34.90');
      await visitor.acceptWithNoImpact('We do not publish the fee.');
      await dialog.getByText('The page changed after').waitFor();
      await shot('06-refused');
      await dialog.getByRole('link', { name: 'Go to the current card' }).waitFor();
      await press(dialog, 'Close');

      const third = card('€29.90 → €34.90');
      await shot('07-newer-card', third);
      await press(third, 'Accept');
      await visitor.acceptWithNoImpact('A test.');
      await closed();
      await third.getByRole('button', { name: 'Undo' }).waitFor();
      await shot('08-accepted');
      await visitor.command('/monitor history acme');
      await card('newest first').getByText(people.ada.name).first().waitFor();
      await shot('09-history');
      let history = '';
      await runProgram(
        ['history', 'acme-summer'],
        { out: (text) => (history += text), err: console.error },
        { environment: { SMALLPRINT_DATA_DIR: visitor.demo.dataFolder } },
      );
      expect(history).toContain(`${people.ada.name} accepted the change`);

      await panel.getByLabel('Title of a new document').fill('Prize draws');
      await visitor.asPartner('Publish document');
      await shot('10-new-item', card(/has a new item.*Prize draws/s));

      await visitor.editPage('14 days', '7 days');
      await panel.getByRole('link', { name: 'Sample portal' }).click();
      const offer = panel.getByRole('article', { name: 'Best fibre deals' });
      await offer.waitFor();
      await shot('11-portal', panel.locator('body'));
      await panel.getByRole('button', { name: '+15 days' }).click();
      await offer.waitFor({ state: 'detached' });
      await card('Daily summary').waitFor();
      await shot('12-lapse');
      expect(await card('Acme summer offer has lapsed').innerText()).toContain('Not listed: Best fibre deals');

      await panel.getByRole('link', { name: 'Back to Slack' }).click();
      await panel.getByLabel("Partner's page").selectOption(SCRIPTED.url);
      await panel.getByRole('button', { name: 'Run /monitor add' }).click();
      await dialog.getByText('This page needs a browser').waitFor();
      await press(dialog, 'Watch');
      await press(dialog, 'Close');
      await press(card(/Ember.* has its first version/), 'Accept');
      await press(dialog, 'Accept');
      await closed();
      await visitor.editPage('€15.00', '€17.00');
      await card('€15.00 → €17.00')
        .getByRole('link', { name: /^\d repl/ })
        .click();
      await page.getByRole('link', { name: /observed\.jpg/ }).click();
      await dialog.getByRole('img').waitFor();
    },
  );
});
