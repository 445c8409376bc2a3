import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { DAY } from '../../src/core/time.js';
import { addManual, checkByHand, claim } from '../standing/support.js';
import { startWorld } from '../support/world.js';

test('the manual’s receiver shows and hides an offer, and refuses what is not signed', async () => {
  const [, code] = /```js\n(.*?)\n```/s.exec(readFileSync('docs/events.md', 'utf8'))!;
  const SMALLPRINT_WEBHOOK_SECRET = `whsec_${Buffer.alloc(32, 'made up').toString('base64')}`;
  const receiver = spawn(process.execPath, ['--input-type=module', '--eval', code], {
    env: { SMALLPRINT_WEBHOOK_SECRET, PORT: '0' },
  });
  onTestFinished(() => void receiver.kill());
  const lines = createInterface(receiver.stdout)[Symbol.asyncIterator]();
  const said = async () => (await lines.next()).value;
  const SMALLPRINT_WEBHOOK_URL = `http://127.0.0.1:${(await said()).split(' ').at(-1)}/`;
  expect((await fetch(SMALLPRINT_WEBHOOK_URL, { method: 'POST', body: '{}' })).status).toBe(401);

  const world = await startWorld({ mode: null, settings: { SMALLPRINT_WEBHOOK_URL, SMALLPRINT_WEBHOOK_SECRET } });
  await addManual(world, 'acme');
  await checkByHand(world, 'acme');
  await claim(world, 'summer', ['acme']);
  await world.pass(31 * DAY);
  expect([await said(), await said()]).toEqual(['Show summer', 'Hide summer']);
});
