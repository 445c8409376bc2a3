import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Writable } from 'node:stream';
import { sql } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { fingerprint } from '../../src/core/fingerprint.js';
import { recordCheck } from '../../src/flows/record-check.js';
import { writeEvidencePack } from '../../src/present/evidence/pack.js';
import { people } from '../../src/sandbox/slack/index.js';
import { scratchFolder } from '../support/databases.js';
import { startWorld, terms, TESTER } from '../support/world.js';
import { fillWithEverything } from './everything.js';
import { unpacked } from './unpack.js';

test('a pack tells the whole story, and every hash in it can be checked without Smallprint', async () => {
  const world = await startWorld();
  await fillWithEverything(world);
  const out = join(scratchFolder(), 'acme.zip');
  expect(await world.cli('evidence', 'acme', '--out', out)).toMatchObject({ status: 0 });
  const { names, read, $ } = await unpacked(readFileSync(out));

  const story = $('body').text();
  for (const told of [
    'days = “30”',
    'no longer kept',
    'typed in or attached what they saw',
    'rejected it as the wrong page',
    'Undone on',
    'We agreed on 21 days.',
    'I have written to them.',
  ])
    expect(story).toContain(told);
  expect(
    $('blockquote del')
      .map((_, each) => $(each).text())
      .get(),
  ).toEqual(expect.arrayContaining(['30 days', '21 days']));
  for (const { attribs } of $('a').toArray())
    expect(
      attribs.href.startsWith('#') ? $(attribs.href).length === 1 : names.includes(attribs.href),
      attribs.href,
    ).toBe(true);

  expect(fingerprint(read('texts/text-0001.txt'))).toBe(JSON.parse(read('data/versions.json'))[0].fingerprint);
  for (const { seq, hash } of await world.context.store.records.ofSource('acme'))
    expect(read('SHA256SUMS')).toContain(`${hash}  records/record-${String(seq).padStart(4, '0')}.txt\n`);
  expect(names).toContain('supplied-by-hand/record-0003-seen-png.bin');

  await world.ada.command('/monitor evidence old');
  await world.ada.answer('in your direct messages');
  const [sent] = world.slack.directMessages(people.ada).at(-1)!.files!;
  expect((await unpacked(sent.bytes)).read('texts/text-0001.txt')).toContain('No longer sold.');
});

test('nothing from outside can run, and a failure leaves no half of a pack', async () => {
  const world = await startWorld({ mode: null });
  const markup = '"><script>alert(1)</script><img src=x onerror=alert(1)>';
  await world.watch('acme', terms('Calm.'), { name: markup, partner: markup });
  await world.change('acme', terms(`${markup.replaceAll('<', '&lt;')}<script>alert(2)</script>`));
  await world.decide('acme', { kind: 'reject', reason: 'disputed', note: markup });
  const file = { name: '../../run me.html', content: Buffer.from(markup) };
  await recordCheck(world.context, 'acme', { result: 'differs', scope: markup, file }, { ...TESTER, name: markup });
  const folder = scratchFolder();
  const out = join(folder, 'acme.zip');
  await world.cli('evidence', 'acme', '--out', out);
  const whole = readFileSync(out);

  const { names, $ } = await unpacked(whole);
  expect($('script, img')).toHaveLength(0);
  expect($('blockquote ins').text()).toContain(markup);
  expect(names.filter((name) => !/^[\w-]+\/[\w-]+\.(txt|bin|json)$/.test(name))).toEqual([
    'timeline.html',
    'SHA256SUMS',
  ]);

  expect((await world.cli('evidence', 'nobody', '--out', out)).status).toBe(1);
  expect(readFileSync(out).equals(whole)).toBe(true);
  expect(readdirSync(folder)).toEqual(['acme.zip']);
  const full = new Writable({ write: (_piece, _encoding, done) => done(new Error('The disk is full.')) });
  await expect(writeEvidencePack(world.context, 'acme', full)).rejects.toThrow('The disk is full.');

  const { reference } = await world.status('acme');
  await world.context.store.database.db.execute(sql`update blobs set size = size + 1 where hash = ${reference}`);
  expect((await world.cli('evidence', 'acme', '--out', out)).err).toContain('Left out as damaged: 1');
  expect((await unpacked(readFileSync(out))).$('#text-1').text()).toContain('the stored copy is damaged');
});
