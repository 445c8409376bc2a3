import { describe, expect, test } from 'vitest';
import { runProgram } from '../../src/cli/program.js';
import { people } from '../../src/sandbox/slack/index.js';
import { lacksChromium } from '../support/browser.js';
import { visitDemo } from './visitor.js';

describe.skipIf(lacksChromium())('in the demo', () => {
  test(
    'a change is reviewed, a stale acceptance is refused, and an unreviewed offer leaves the portal',
    { timeout: 300_000 },
    async () => {
      const visitor = await visitDemo();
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

      await visitor.editPage('30 days', '14 days');
      const second = card('30 days → 14 days');
      await second.getByRole('link', { name: '1 reply' }).waitFor();
      await shot('03-card', second);
      await second.getByRole('link', { name: '1 reply' }).click();
      await page.getByRole('link', { name: 'Acme summer offer: changes' }).click();
      expect(await page.getByRole('insertion').innerText()).toContain('within 14 days');
      await shot('04-diff');
      await page.getByRole('link', { name: 'Close file' }).click();
      await page.getByRole('link', { name: 'Close thread' }).click();

      await press(second, 'Accept');
      await dialog.getByText('What does it mean for us?').waitFor();
      await shot('05-accept');
      await visitor.editPage('€29.90 a month', '€34.90 a month');
      await visitor.acceptWithNoImpact('We do not publish the period.');
      await dialog.getByText('The page changed again').waitFor();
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
      const offer = panel.getByRole('article', { name: 'Acme fibre 500' });
      await offer.waitFor();
      await shot('11-portal', panel.locator('body'));
      await panel.getByRole('button', { name: '+15 days' }).click();
      await offer.waitFor({ state: 'detached' });
      await card('Daily summary').waitFor();
      await shot('12-lapse');
      expect(await card('Acme summer offer has lapsed').innerText()).toContain('No longer listed: Best fibre deals');
    },
  );
});
