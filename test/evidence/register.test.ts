import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { DAY } from '../../src/core/time.js';
import { editSource, removeSource } from '../../src/flows/sources.js';
import { people } from '../../src/sandbox/slack/index.js';
import { checkByHand, returns } from '../standing/support.js';
import { NO_IMPACT, startWorld, TESTER } from '../support/world.js';

const NOTE = '=HYPERLINK("x"), Größe;+1\n-2';

test('the register has every decision and check, as text, on the command line and in Slack', async () => {
  const world = await startWorld();
  const url = await world.watch('acme', returns(30), { name: '@Terms', partner: 'Acme Rail' });
  await world.watch('bolt', returns(1), { partner: 'Bolt' });
  world.clock.advance(DAY);
  await world.change('acme', returns(14));
  await world.decide('acme', { ...NO_IMPACT, note: NOTE });
  world.clock.advance(DAY);
  await world.decide('acme', { kind: 'undo' });
  await editSource(world.context, 'acme', { url: world.site.url('/moved') }, TESTER);
  await checkByHand(world, 'acme');
  await removeSource(world.context, 'bolt', TESTER);

  const { out } = await world.cli('register');
  expect(parse(out, { bom: true, columns: true })).toMatchObject([
    { record: '1', localTime: '2026-03-02 10:00', name: "'@Terms", by: 'Tess Tester', account: 'cli:tess', url },
    { source: 'bolt', partner: 'Bolt' },
    { event: 'accept', outcome: 'none', undoneIn: '4', note: `'=HYPERLINK("x"), Größe;'+1\n'-2` },
    { event: 'undo', undoes: '3', url },
    { event: 'check', outcome: 'matches', url: world.site.url('/moved') },
  ]);
  expect([out[0], /[,;\t\n]"*[=+\-@]/.test(out)]).toEqual(['\ufeff', false]);

  const rows = async (...flags: string[]) => (await world.cli('register', '--json', ...flags)).rows;
  expect(await rows('--from', '2026-03-03', '--to', '2026-03-03')).toMatchObject([{ note: NOTE, undoneIn: 4 }]);
  expect(await rows('--partner', 'bolt', '--to', '2026-12-31')).toMatchObject([{ source: 'bolt' }]);
  for (const [flags, status, cause] of [
    [['--partner', 'Acme'], 1, 'Acme Rail, Bolt'],
    [['--from', '03/02/2026'], 2, 'year-month-day'],
    [['--from', 'today', '--to', 'yesterday'], 2, 'ends before'],
  ] as const)
    expect(await world.cli('register', ...flags)).toMatchObject({
      status,
      out: '',
      err: expect.stringContaining(cause),
    });

  for (const [typed, answer] of [
    ['', /5 entries/],
    ['acme rail 2026-03-02 2026-03-03', /for acme rail from 2026-03-02 to 2026-03-03.*2 entries/],
    ['—to 2026-03-02 --partner Bolt', /1 entry/],
    ['Bolt today', /no decision or check for Bolt from today/],
    ['3.2.2026', /year-month-day/],
  ] as const) {
    await world.ada.command(`/monitor register ${typed}`);
    await world.ada.answer(answer);
  }
  const [file] = world.slack.files(world.slack.directMessages(people.ada)[0]);
  expect([file.name, file.bytes.toString()]).toEqual(['smallprint-register-2026-03-04.csv', out]);
});

test('the register has both people who accepted', async () => {
  const world = await startWorld({ mode: null });
  await world.add('acme', returns(30), { approvals: 2 });
  await world.check('acme');
  for (const by of ['Ann', 'Bo']) await world.cli('accept', 'acme', (await world.status('acme')).pin, '--by', by);
  expect((await world.cli('register', '--json')).rows).toMatchObject([
    { record: 1, event: 'approve', by: 'Ann' },
    { event: 'accept', by: 'Bo', approvedIn: 1, approvedBy: 'Ann' },
  ]);
});
