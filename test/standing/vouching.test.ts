import { expect, test } from 'vitest';
import { DAY, HOUR } from '../../src/core/time.js';
import { recordCheck } from '../../src/flows/record-check.js';
import { editSource } from '../../src/flows/sources.js';
import { claimStatus } from '../../src/flows/views/claims.js';
import { NO_IMPACT, startWorld, terms, TESTER } from '../support/world.js';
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

const WRONG_PAGE = { kind: 'reject', reason: 'wrong-page', note: 'Not the offer.' } as const;

/** A change is open, its page has gone since, and a person has then checked the source or its claim. */
async function checkedBesideChange(checked: string | { claim: string }) {
  const world = await startWorld({ mode: null });
  await world.watch('acme', returns(30));
  await claim(world, 'offer', ['acme']);
  await world.change('acme', returns(14));
  await world.change('acme', { status: 404 });
  world.clock.advance(HOUR);
  await recordCheck(world.context, checked, { result: 'matches', scope: 'All.' }, TESTER);
  world.clock.advance(HOUR);
  return world;
}

test.each(['acme', { claim: 'offer' }])('an undone “wrong page” gives a check its cover back (%j)', async (checked) => {
  const world = await checkedBesideChange(checked);
  const { validUntil } = await claimStatus(world.context, 'offer');
  await world.decide('acme', WRONG_PAGE);
  expect((await claimStatus(world.context, 'offer')).validUntil).toBeLessThan(validUntil!);
  await world.decide('acme', { kind: 'undo' });
  expect((await claimStatus(world.context, 'offer')).validUntil).toBe(validUntil);
});

test.each([
  ['another sign that the page is gone', (world) => world.change('acme', { status: 302, headers: { location: '/' } })],
  [
    'another address',
    (world) => editSource(world.context, 'acme', { url: world.site.serve('/new', returns(14)) }, TESTER),
  ],
])('an undone “wrong page” confirms nothing by a check that was followed by %s', async (_, happen) => {
  const world = await checkedBesideChange('acme');
  world.site.serve('/', terms('Welcome to our shop.'));
  await world.decide('acme', WRONG_PAGE);
  await happen(world);
  await world.decide('acme', { kind: 'undo' });
  await world.decide('acme', NO_IMPACT);
  expect(await claimStatus(world.context, 'offer')).toMatchObject(UNREAD);
});

const FRONT_PAGE = { status: 302, headers: { location: '/' } };
const ENDED = '<main><p>This offer has ended.</p></main>';

test.each([
  [FRONT_PAGE, ENDED, 'under_review'],
  [ENDED, FRONT_PAGE, 'under_review'],
  [{ status: 404 }, { status: 410 }, 'under_review'],
  [FRONT_PAGE, { status: 302, headers: { location: '/?visit=2' } }, 'confirmed'],
  [ENDED, ENDED, 'confirmed'],
])('after a check made at %j, %j leaves the source %s', async (first, second, standing) => {
  const world = await startWorld({ mode: null });
  for (const path of ['/', '/?visit=2']) world.site.serve(path, returns(1));
  await world.watch('acme', returns(30));
  await world.change('acme', first);
  await checkByHand(world, 'acme');
  await world.change('acme', { status: 503 });
  world.clock.advance(DAY);
  await world.change('acme', second);
  expect(await world.status('acme')).toMatchObject({ standing });
});
