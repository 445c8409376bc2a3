import type { Locator } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { startDemo } from '../../src/cli/demo/demo.js';
import { launchChromium, PHONE } from '../support/browser.js';

/** Somebody at the demo: Slack at a phone's width in one tab, and the partner's panel in another. The bot looks for a browser on `searchPath`. */
export async function visitDemo(searchPath?: string) {
  const faults: unknown[] = [];
  const [demo, browser] = await Promise.all([
    startDemo(undefined, (line) => faults.push(line), searchPath),
    launchChromium(),
  ]);
  onTestFinished(async () => {
    if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/last.png` });
    await browser.close();
    await demo.close();
    expect([...faults, ...demo.slack.violations]).toEqual([]);
  });
  const [page, panel] = [
    await browser.newPage({ viewport: PHONE, deviceScaleFactor: process.env.SCREENSHOTS ? 2 : 1 }),
    await browser.newPage(),
  ];
  for (const tab of [page, panel]) {
    tab.on('pageerror', (error) => faults.push(error)).setDefaultTimeout(60_000);
    await tab.goto(demo.url);
  }

  const dialog = page.getByRole('dialog').last();
  const press = (within: Locator, name: string | RegExp) =>
    within.getByRole('button', { name, exact: true }).first().click();
  return {
    demo,
    page,
    panel,
    dialog,
    press,
    card: (hasText: string | RegExp) => page.getByRole('log').first().getByRole('article').filter({ hasText }).last(),

    /** On a slow machine a dialog says "Done." instead of closing by itself. */
    async closed() {
      await page.getByRole('dialog').filter({ hasNotText: 'Done.' }).waitFor({ state: 'detached' });
      if (await dialog.isVisible()) await press(dialog, 'Close');
      await dialog.waitFor({ state: 'detached' });
    },

    async command(line: string) {
      await page.getByLabel('Message or command').fill(line);
      await page.getByRole('button', { name: 'Send' }).first().click();
    },

    /** Presses a button of the panel, and waits until Smallprint has loaded the pages. */
    async asPartner(button: string) {
      await Promise.all([panel.waitForResponse(/\/action/), panel.getByRole('button', { name: button }).click()]);
    },

    async editPage(from: string, to: string) {
      const text = panel.getByLabel('Page text');
      await text.fill((await text.inputValue()).replace(from, to));
      await this.asPartner('Save page');
    },

    async acceptWithNoImpact(note: string, button = 'Accept') {
      await dialog.getByRole('radio', { name: 'No impact' }).check();
      await dialog.getByLabel('Note').fill(note);
      await press(dialog, button);
    },

    /** With SCREENSHOTS set to a folder, keeps a picture of each step there. */
    async shot(name: string, part?: Locator) {
      if (process.env.SCREENSHOTS) {
        await page.locator('#status').evaluate((toast) => (toast.textContent = ''));
        await (part ?? page).screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` });
      }
    },
  };
}
