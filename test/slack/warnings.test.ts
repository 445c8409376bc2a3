import { expect, test } from 'vitest';
import { textOf } from '../../src/sandbox/slack/index.js';
import { startWorld } from '../support/world.js';

const INTRO = `<p>${'Choose the plan that suits your team, and change it whenever you like. '.repeat(4)}</p>`;
const pricing = (plans = '') =>
  `<title>Pricing</title><script src="/app.js"></script><main><h1>Pricing</h1>${INTRO}${plans}</main>`;
const plan = (name: string, price: string) => `<div><h3>${name}</h3><p>${price}</p><p>per month</p></div>`;
const WARNING = 'its text has almost none';

test('a warning is said in the preview, on the first card, in App Home and in status, until it is dismissed or untrue', async () => {
  const world = await startWorld();
  const { ada, site, slack } = world;
  const codesOf = async (id: string) => (await world.status(id)).warnings.map(({ code }) => code);

  await ada.command(`/monitor add ${site.serve('/seen', pricing())}`);
  await ada.click(await ada.dialog(WARNING), 'Dismiss');
  await ada.dialog(/characters\.\nAs the page answered/);
  await ada.submit({ Name: 'Seen' });
  expect(textOf(await slack.message('Seen has its first version'))).not.toContain(WARNING);
  expect(await codesOf('seen')).toEqual([]);
  await ada.cancel();

  await world.add('acme', pricing());
  await world.check('acme');
  expect(await codesOf('acme')).toEqual(['prices_missing']);
  const card = await slack.message(WARNING);
  const home = await ada.openHome();
  expect(textOf(home)).toMatch(/Not read in full \(1\)[^]*almost none/);
  await ada.click(card, 'Dismiss');
  await slack.until(() => !textOf(slack.latest(card)).includes(WARNING));
  expect(textOf(await ada.openHome())).not.toContain('Not read in full');

  await world.watch('plans', pricing());
  expect(await codesOf('plans')).toEqual(['prices_missing']);
  await world.change('plans', pricing(plan('Start', '$19')));
  expect(await codesOf('plans')).toEqual([]);
});

test('a card says whose price moved', async () => {
  const world = await startWorld();
  const plans = (price: string) => pricing(`<div>${plan('Start', '$19')}${plan('Connect', price)}</div>`);
  await world.watch('acme', plans('$99'));
  await world.change('acme', plans('$109'));
  expect(textOf(await world.slack.message('changed'))).toContain('Connect · per month: $99 → $109');
});
