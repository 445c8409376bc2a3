import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DAY } from '../../src/core/time.js';
import { decideTogether } from '../../src/flows/decide.js';
import { buttonsOf, textOf } from '../../src/sandbox/slack/index.js';
import { scratchFolder } from '../support/databases.js';
import { NO_IMPACT, startWorld, TESTER } from '../support/world.js';

const index = (...numbers: number[]) => ({
  etag: true,
  body: `<table>${numbers.map((n) => `<tr><td><a href="docs/${n}.pdf">Measure ${n}</a></td></tr>`).join('')}</table>`,
});
const rule = { watch: 'sentinels', items: 'tr', key: 'a@href', context: 'td' };
const key = (n: number) => `https://www.acme.example/docs/${n}.pdf`;

async function acknowledged(...numbers: number[]) {
  const world = await startWorld();
  await world.add('measures', index(...numbers), { rule, runbook: 'Add a row to measures.csv.' });
  await world.check();
  await world.ada.click(await world.newest(), 'Accept all');
  await world.ada.submit({ impact: 'No impact', Note: 'All in our data.' });
  return world;
}

test('the keys of a first load share one message, and each is acknowledged under its own pin', async () => {
  const world = await acknowledged(1, 2, 3);
  expect(world.slack.messages()).toHaveLength(1);
  expect(await world.context.store.records.ofSource('measures')).toHaveLength(3);
  expect(await world.status('measures')).toMatchObject({ standing: 'confirmed', keys: [] });
  expect(await world.change('measures', index(3, 1, 2))).toMatchObject({ outcome: 'unchanged' });
});

test('“Accept all” on a long index lets other writers in meanwhile, and leaves a sound chain', async () => {
  const world = await startWorld({ mode: null });
  await world.add('measures', index(...Array(1200).keys()), { rule });
  await world.check();
  const pins = (await world.status('measures')).keys!.map(({ pin }) => pin);

  const accepting = decideTogether(world.context, pins, { intent: NO_IMPACT, actor: TESTER });
  const recordedSoFar = () => world.context.store.write(async (tx) => (await tx.records.head()).length);
  let meanwhile = 0;
  while (meanwhile === 0) meanwhile = await recordedSoFar();
  expect(meanwhile).toBeLessThan(pins.length);
  expect(await accepting).toEqual({ recorded: 1200, refused: [] });
  expect((await world.cli('verify')).status).toBe(0);
});

test('a new key has a card, a clock and a pin of its own, needs a note, and can be undone', async () => {
  const world = await acknowledged(1, 2);
  expect(await world.change('measures', index(1, 2, 3))).toMatchObject({ outcome: 'changed' });
  const card = await world.newest();
  expect(textOf(card)).toMatch(/has a new item[^]*Measure 3[^]*docs\/3.pdf[^]*Add a row/);
  const { keys, standing } = await world.status('measures');
  expect([standing, keys!.map((one) => one.key)]).toEqual(['under_review', [key(3)]]);

  const { pin } = keys![0];
  expect((await world.cli('accept', 'measures', pin, '--by', 'Tess')).status).toBe(2);
  expect((await world.cli('accept', 'measures', pin, '--by', 'Tess', '--no-impact', 'A press release.')).status).toBe(
    0,
  );
  world.clock.advance(DAY);
  await world.ada.click(await world.slack.redrawn(card, 'acknowledged'), 'Undo');
  await world.slack.redrawn(card, 'Decide by');
  expect((await world.status('measures')).keys).toMatchObject([{ key: key(3), reviewDue: keys![0].reviewDue }]);

  world.clock.advance(13 * DAY);
  expect(await world.status('measures')).toMatchObject({ standing: 'lapsed', reason: 'review_overdue' });
});

test('a key that vanishes is reported once, and stays open if nobody had looked at it', async () => {
  const world = await acknowledged(1, 2);
  await world.change('measures', index(1, 2, 3));
  await world.change('measures', index(2));
  expect((await world.cli('check', '--force', '--summary')).out).toMatch(/Gone from an index \(1\)\n.*1\.pdf.*3\.pdf/);
  expect((await world.cli('check', '--force', '--summary')).out).not.toContain('Gone from');
  expect((await world.status('measures')).keys).toHaveLength(1);
});

test('citing a key in the team’s CSV closes its card, though the page has not changed', async () => {
  const world = await startWorld();
  const csv = join(scratchFolder(), 'measures.csv');
  const cite = (...numbers: number[]) =>
    writeFileSync(csv, `Name;Source URL\r\n${numbers.map((n) => `M${n};${key(n)}\r\n`).join('')}`);
  cite(1);
  await world.add('measures', index(1, 2), { rule: { ...rule, reviewed: { csv, column: 'source url' } } });
  await world.check();
  expect(textOf(await world.newest())).toContain('Measure 2');

  cite(1, 2);
  expect(await world.check()).toMatchObject([{ outcome: 'unchanged' }]);
  expect([textOf(await world.newest()).includes('now cites it'), buttonsOf(await world.newest())]).toEqual([true, []]);

  cite(2);
  await world.check();
  expect((await world.status('measures')).keys).toMatchObject([{ key: key(1) }]);

  await world.change('measures', index(2));
  cite(1, 2);
  await world.check();
  expect(await world.status('measures'), 'cited after it left the index').toMatchObject({ keys: [], reason: null });

  writeFileSync(csv, 'Name,Link\n');
  expect(await world.check()).toMatchObject([
    { outcome: 'unreadable', message: expect.stringMatching(/source url.*Name.*Link/s) },
  ]);
});

test('keys that are no longer cited alert once for their card', async () => {
  const world = await startWorld();
  const csv = join(scratchFolder(), 'measures.csv');
  await world.add('measures', index(1, 2, 3), { rule: { ...rule, reviewed: { csv, column: 'url' } } });
  for (const cited of [[], [1, 2, 3], []]) {
    writeFileSync(csv, ['url', ...cited.map(key)].join('\n'));
    await world.check();
  }
  expect(world.slack.thread(world.slack.messages()[0])).toHaveLength(1);
});

test('a check made from a key’s card uses its pin up', async () => {
  const world = await acknowledged(1, 2);
  await world.change('measures', index(1, 2, 3));
  await world.ada.click(await world.newest(), 'Unlist now');
  await world.ada.submit({ scope: 'A row is missing.' }, { times: 2 });
  expect(await world.context.store.records.ofSource('measures')).toHaveLength(3);
});

test('an empty index is unreadable, never “all reviewed”', async () => {
  const world = await acknowledged(1, 2);
  expect(await world.change('measures', index())).toMatchObject({ outcome: 'unreadable' });
  expect(await world.status('measures')).toMatchObject({ standing: 'under_review', reason: 'unreadable' });
});

test('for bytes the card gives type, size and hash, and both files are kept', async () => {
  const world = await startWorld();
  const file = (...bytes: number[]) => ({ headers: { 'content-type': 'image/png' }, body: Buffer.from(bytes) });
  await world.watch('logo', file(0, 1, 2), { rule: { watch: 'bytes' } });
  await world.change('logo', file(0, 1, 2, 255));
  const { reference, candidate } = await world.status('logo');
  expect(textOf(await world.newest())).toMatch(
    new RegExp(`image/png[^]*3 bytes[^]*${reference}[^]*image/png[^]*4 bytes[^]*${candidate}`),
  );
  const { archive } = world.context.store;
  const kept = await Promise.all((await archive.versions(['logo'])).map((version) => archive.raw(version)));
  expect(kept.map((raw) => [...raw!.body]).sort()).toEqual([
    [0, 1, 2],
    [0, 1, 2, 255],
  ]);
});

test('“on” dates the list that it gives of an index', async () => {
  const world = await acknowledged(1, 2);
  expect(textOf(await world.ada.ask('/monitor on measures today'))).toMatch(/At the load of .*, it listed 2 items/);
});

test('a deadline that is sooner by seconds is not called sooner', async () => {
  const world = await acknowledged(1, 2);
  await world.change('measures', index(1, 2, 3));
  world.clock.advance(5000);
  await world.change('measures', index(1, 2, 3, 4));
  expect(textOf(await world.newest())).toMatch(/Measure 4(?![^]*sooner)[^]*Decide by/);
});
