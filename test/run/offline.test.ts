import { createServer } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { DAY, MINUTE } from '../../src/core/time.js';
import { listenOnLoopback } from '../../src/sandbox/loopback.js';
import { terms } from '../support/world.js';
import { onHost, startRuns } from './support.js';

test('our own DNS being down blames no partner, is told once, fails health and is retried at once', async () => {
  const world = await startRuns({ mode: 'socket' });
  const names = ['a', 'b', 'c'];
  for (const name of names) await world.watch(name, terms('30 days'), onHost(name));
  const health = async () => {
    const response = await fetch(`http://127.0.0.1:${world.bot.port}/healthz`);
    return { code: response.status, ...((await response.json()) as object) };
  };
  const told = () =>
    world.slack
      .messages()
      .map(({ text }) => text)
      .filter((text) => /reach any site/.test(text));
  const { resolve } = world.site.network;
  let lost = /./;
  vi.spyOn(world.site.network, 'resolve').mockImplementation((host) => resolve(lost.test(host) ? 'lost' : host));

  for (const wait of [DAY, MINUTE, MINUTE]) await world.pass(wait);
  for (const name of names) expect(await world.loads(name)).toHaveLength(1);
  expect(told()).toEqual(['Smallprint cannot reach any site']);
  expect(await health()).toMatchObject({ code: 503, troubles: [{ part: 'network' }] });
  expect((await world.cli('check', '--force')).err).toMatch(/its own network or DNS/);

  // One site has really closed meanwhile.
  lost = /^a\./;
  await world.pass(MINUTE);
  const latest = await Promise.all(names.map(async (name) => (await world.loads(name))[1]));
  expect(latest).toMatchObject([{ reason: 'dns' }, { outcome: 'unchanged' }, { outcome: 'unchanged' }]);
  expect(told()).toEqual(['Smallprint could not reach any site']);
  expect(await health()).toMatchObject({ code: 200 });

  // Names are found, but something in between cuts every connection.
  const firewall = await listenOnLoopback(createServer((socket) => socket.resetAndDestroy()));
  onTestFinished(() => firewall.close());
  world.site.hangUp();
  world.site.network.port = firewall.port;
  lost = /^$/;
  await world.pass(DAY);
  expect(await world.loads('b')).toHaveLength(2);
  expect(await health()).toMatchObject({ code: 503, troubles: [{ part: 'network' }] });
});
