import { expect, test } from 'vitest';
import { DAY, HOUR } from '../../src/core/time.js';
import { claimStatus } from '../../src/flows/views/claims.js';
import { startWorld } from '../support/world.js';
import { addManual, checkByHand, claim, returns } from './support.js';

const UNREAD = { standing: 'under_review', reason: 'unreadable' };

test('a load or a check vouches only for the address at which it was made', async () => {
  const world = await startWorld({ mode: null });
  const moved = world.site.serve('/moved', { status: 503 });
  for (const id of ['edited', 'added-again', 'covered']) await world.watch(id, returns(30));
  await claim(world, 'offer', ['edited']);
  await addManual(world, 'manual');
  await world.change('covered', { status: 503 });
  for (const id of ['covered', 'manual']) await checkByHand(world, id);

  for (const id of ['edited', 'covered', 'manual']) await world.cli('source', 'edit', id, '--url', moved);
  await world.cli('source', 'remove', 'added-again');
  await world.cli('source', 'add', 'added-again', moved);
  const all = async () => (await world.cli('status', '--json')).rows;
  expect(await all()).toMatchObject(Array(4).fill(UNREAD));
  await world.pass(HOUR);
  expect(await all()).toMatchObject(Array(4).fill(UNREAD));
  expect((await claimStatus(world.context, 'offer')).listed).toBe(true);

  await checkByHand(world, 'manual');
  await world.change('edited', returns(30));
  expect(await world.status('manual')).toMatchObject({ standing: 'confirmed', reason: 'manual_check' });
  expect(await world.status('edited')).toMatchObject({ standing: 'confirmed', reason: null });
});

test('a sign that the page is gone ends an earlier check’s cover, and no passing error takes it back', async () => {
  const world = await startWorld({ mode: null });
  const elsewhere = { status: 301, headers: { location: 'https://www.elsewhere.example/' } };
  for (const [id, gone] of Object.entries({ ended: { status: 410 }, redirected: elsewhere })) {
    await world.watch(id, returns(30));
    await world.change(id, { status: 503 });
    await checkByHand(world, id);
    expect((await world.status(id)).reason).toBe('manual_check');
    for (const page of [gone, { status: 503 }]) {
      await world.change(id, page);
      expect(await world.status(id), id).toMatchObject(UNREAD);
    }

    // Whoever checks now knows of it.
    await checkByHand(world, id);
    world.clock.advance(DAY);
    await world.change(id, gone);
    expect(await world.status(id), id).toMatchObject({ standing: 'confirmed', reason: 'manual_check' });
  }
});

test('a page that can be read at last does not unlist what a check covers', async () => {
  const world = await startWorld({ mode: null });
  await world.add('acme', { status: 404 });
  await world.check();
  await checkByHand(world, 'acme');
  world.clock.advance(HOUR);
  await world.change('acme', returns(30));
  expect(await world.status('acme')).toMatchObject({ standing: 'under_review', reason: 'changed' });
});

test('nor does one that comes back while its first version is undecided', async () => {
  const world = await startWorld({ mode: null });
  await world.add('acme', returns(30));
  await world.check();
  world.clock.advance(HOUR);
  await world.change('acme', { status: 404 });
  await checkByHand(world, 'acme');
  const { validUntil } = await world.status('acme');
  await world.change('acme', returns(30));
  expect(await world.status('acme')).toMatchObject({ standing: 'under_review', validUntil });
});
