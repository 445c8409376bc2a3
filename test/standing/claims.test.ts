import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fingerprint } from '../../src/core/fingerprint.js';
import { DAY, HOUR, iso } from '../../src/core/time.js';
import { type Entry, people, textOf } from '../../src/sandbox/slack/index.js';
import { START } from '../support/clock.js';
import { scratchFolder } from '../support/databases.js';
import { startWorld, terms } from '../support/world.js';
import { addManual, checkByHand, claim, costs, PRICED, returns, saying, summariesOf } from './support.js';

test('with the bot stopped, claim list shows a lapse on time', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', returns(30));
  await claim(world, 'offer', ['acme']);
  await world.stop();
  const list = async () => (await world.cli('claim', 'list', '--json')).rows;

  world.clock.advance(7 * DAY - 1);
  expect(await list()).toMatchObject([{ claim: 'offer', listed: true, validUntil: iso(START + 7 * DAY) }]);
  world.clock.advance(1);
  expect(await list()).toMatchObject([{ standing: 'lapsed', reason: 'stale', listed: false, validUntil: null }]);
});

test('claims are set, refused and removed on the command line, and keep their history', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', costs('€9.99'), PRICED);
  const set = (...flags: string[]) => world.cli('claim', 'set', 'offer', ...flags);

  expect(await set('--source', 'nobody')).toMatchObject({ status: 1, err: expect.stringContaining('"nobody"') });
  expect(await set('--source', 'acme', '--field', 'price')).toMatchObject({ status: 2 });
  expect(await set('--source', 'acme', '--field', 'price=cheap')).toMatchObject({ status: 2 });
  for (const price of ['9.99 EUR', '9.99 EUR', '8 EUR']) await set('--source', 'acme', '--field', `price=${price}`);
  expect((await world.cli('claim', 'list')).out).toBe(
    'offer  Under review: what we publish differs from the accepted text. Listed, for now until Mon 9 Mar 2026, 10:00. Not yet checked against its source.\n' +
      '  Our price is “8 EUR”, but the accepted text says “€9.99”\n',
  );
  expect((await world.cli('source', 'remove', 'acme')).status).toBe(1);
  expect((await world.cli('claim', 'remove', 'offer')).status).toBe(0);
  expect((await world.cli('claim', 'remove', 'offer')).status).toBe(1);

  const history = await world.context.store.claims.historyOf('acme');
  expect(history.map(({ values }) => values)).toEqual([{ price: '9.99 EUR' }, { price: '8 EUR' }, {}]);
});

test('a check keeps the file that was seen, and a claim has the oldest check of its sources', async () => {
  const world = await startWorld({ mode: null });
  await addManual(world, 'members');
  await addManual(world, 'students');
  await claim(world, 'offer', ['members', 'students']);
  const listed = async () => (await world.cli('claim', 'list', '--json')).rows[0];
  expect(await listed()).toMatchObject({ reason: 'never_accepted', lastChecked: null });
  expect((await world.cli('claim', 'list')).out).toContain('no check by hand covers it');

  const file = join(scratchFolder(), 'seen.txt');
  const record = (id: string, result: string, ...flags: string[]) =>
    world.cli('record-check', id, '--by', 'Ada', '--result', result, '--scope', 'The price', ...flags);
  writeFileSync(file, '');
  expect((await record('members', 'matches', '--file', file)).status).not.toBe(0);
  expect((await record('members', 'fine')).err).toContain('result');
  writeFileSync(file, 'Members pay 5 €.');
  await record('members', 'matches', '--file', file);

  const attachment = { name: 'seen.txt', hash: fingerprint('Members pay 5 €.') };
  expect(await world.context.store.records.ofSource('members')).toMatchObject([
    { at: START, actor: { name: 'Ada' }, act: { result: 'matches', scope: 'The price', attachment } },
  ]);
  expect(Buffer.from((await world.context.store.archive.content(attachment.hash))!).toString()).toBe(
    'Members pay 5 €.',
  );
  expect(await listed()).toMatchObject({ listed: false, lastChecked: null });

  world.clock.advance(DAY);
  await record('students', 'updated');
  expect(await listed()).toMatchObject({ listed: true, lastChecked: iso(START), validUntil: iso(START + 30 * DAY) });
  await record('students', 'differs');
  expect(await listed()).toMatchObject({ listed: false, reason: 'check_failed' });
});

test('/monitor checked records who checked, with the text or the file that they saw', async () => {
  const world = await startWorld();
  const { ada } = world;
  await addManual(world, 'members');
  for (const seen of [
    { 'The text that you saw': 'Members pay 5 €.' },
    { 'Or the file that you saw': { name: 'mail.txt', content: 'Members pay 6 €.' } },
  ] as Record<string, Entry>[]) {
    await ada.command('/monitor checked members');
    await ada.submit({ 'What did you find?': 'Our data matches', 'What did you compare?': 'The price', ...seen });
    await ada.dialog('Your check is recorded');
    await ada.cancel();
  }
  const actor = { via: 'slack', user: people.ada.id, name: people.ada.name };
  expect(await world.context.store.records.ofSource('members')).toMatchObject([
    { actor, act: { attachment: { name: 'seen.txt', hash: fingerprint('Members pay 5 €.') } } },
    { actor, act: { attachment: { name: 'mail.txt', hash: fingerprint('Members pay 6 €.') } } },
  ]);
  expect(await world.status('members')).toMatchObject({ reason: 'manual_check', lastChecked: iso(START) });
});

test('a check covers a failing source only if it was made since the failures began', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', returns(30));
  await checkByHand(world, 'acme');
  world.clock.advance(HOUR);
  await world.change('acme', { status: 404 });
  expect(await world.status('acme')).toMatchObject({ reason: 'unreadable', validUntil: iso(START + 7 * DAY) });
  await checkByHand(world, 'acme');
  expect(await world.status('acme')).toMatchObject({
    reason: 'manual_check',
    validUntil: iso(START + HOUR + 30 * DAY),
  });
});

test('a field that diverges, is ambiguous or has gone is on the card, and in one summary', async () => {
  const world = await startWorld();
  await world.watch('acme', costs('€9.99'), { ...PRICED, name: 'Acme' });
  await claim(world, 'offer', ['acme'], { price: '9.99 EUR' });
  await world.tick();

  for (const [page, words] of [
    [costs('€12.99'), 'price: the page says “€12.99”; offer publishes “9.99 EUR”'],
    [costs('€10–20'), 'price: the page says “€10–20”, which can mean'],
    [terms('Ask in the shop.'), 'price: the rule does not find it in the page; offer publishes “9.99 EUR”'],
  ]) {
    await world.change('acme', page);
    expect(textOf(await world.newest())).toContain(`Field ${words}`);
    expect(textOf(await world.newest())).toContain('Claims at stake: offer');
    await world.pass(DAY);
    await world.pass(DAY);
    expect(summariesOf(world).filter((text) => text.includes(`Acme: ${words}`))).toHaveLength(1);
  }
  expect(saying(world.slack.messages(), 'Fields that diverge or cannot be read')).toHaveLength(3);
});

test('a wrong value of ours is reported though the page has not changed', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', costs('1.299,00 €'), { ...PRICED, language: 'de' });
  await claim(world, 'right', ['acme'], { price: '1299 EUR' });
  await claim(world, 'wrong', ['acme'], { price: '1199 EUR' });
  expect((await world.cli('check', '--summary')).out).toContain(
    'Fields that diverge or cannot be read (1)\n- acme: price: the page says “1.299,00 €”; wrong publishes “1199 EUR”',
  );
});
