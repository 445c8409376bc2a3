import { expect, it } from 'vitest';
import { showsMore } from '../../src/diff/shows-more.js';
import { startWorld, terms } from '../support/world.js';

it('without a browser, only a source that needs one fails, with the fix', async () => {
  const world = await startWorld();
  await world.add('plain', terms('€1'));
  await world.add('scripted', terms('€2'), { rule: { render: true } });
  await world.add('screen', '<title>Just a moment...</title><h1>Checking your browser before accessing the site</h1>', {
    rule: { render: true },
  });

  const loads = Object.fromEntries((await world.check()).map((load) => [load.source, load]));
  expect(loads).toMatchObject({
    plain: { outcome: 'changed' },
    scripted: { outcome: 'error', reason: 'browser', message: expect.stringContaining('install Chromium') },
    // It never came as far as the browser.
    screen: { reason: 'challenge' },
  });
  const { rows } = await world.cli('doctor', '--json');
  expect(rows.find(({ check }) => check === 'browser')).toMatchObject({
    result: 'failed',
    fix: expect.stringContaining('Chromium'),
  });

  await world.cli('source', 'edit', 'scripted', '--no-render');
  expect(await world.check('scripted')).toMatchObject([{ outcome: 'changed' }]);
});

it('doctor names a browser that is not there, without sending its reader to doctor', async () => {
  const world = await startWorld({ mode: null, settings: { SMALLPRINT_BROWSER: '/nowhere/chromium' } });
  const { rows } = await world.cli('doctor', '--json');
  expect(rows.find(({ check }) => check === 'browser')).toMatchObject({
    result: 'failed',
    message: 'The browser did not start: there is no program at /nowhere/chromium.',
  });
});

it.for([
  ['a price', 'The plan costs €29, and a second line €9.', true],
  ['the same price, written otherwise', 'The plan costs 29.00 EUR.', false],
  ['a clock and a greeting', 'The plan costs €29. Good morning, it is 09:30 on 2 March 2026.', false],
  [
    'a clause',
    'The plan costs €29. Either party may terminate this agreement without notice where another materially breaches its obligations, becomes insolvent or ceases trading.',
    true,
  ],
] as const)('tells whether a browser shows more, where it adds %s', ([, text, expected]) => {
  const reading = (text: string) => ({ outcome: 'text', text }) as Parameters<typeof showsMore>[0];
  expect(showsMore(reading(text), reading('The plan costs €29.'))).toBe(expected);
});
