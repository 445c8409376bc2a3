import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { editClaim, setClaim } from '../../src/flows/claims.js';
import { claimsEdition } from '../../src/flows/views/claims.js';
import { setPartner } from '../../src/flows/partners.js';
import { MINUTE } from '../../src/core/time.js';
import { evidenceOf } from '../../src/flows/views/evidence.js';
import { makePdf } from '../../src/sandbox/samples/index.js';
import { people, textOf } from '../../src/sandbox/slack/index.js';
import { scratchFolder } from '../support/databases.js';
import { startWorld, terms, TESTER, type World } from '../support/world.js';

const fee = (euros: string) => terms(`The fee is €${euros}.`);
const sourceOf = async (world: World, id: string) => (await world.context.store.sources.byId(id))!;
const specOf = async (world: World, id: string) => (await sourceOf(world, id)).spec;

async function opens(person: World['ada'], id: string, { advanced = false } = {}) {
  await person.command(`/monitor edit ${id}`);
  await person.dialog('As the page answered');
  if (!advanced) return;
  await person.click(await person.dialog(), 'Advanced');
  await person.dialog('More of the rule');
}

test('two editors of one source keep each other’s changes, a conflict is refused, and all is in the history', async () => {
  const world = await startWorld();
  const { ada, ben } = world;
  await world.watch('acme', fee('10'), { name: 'Acme', runbook: 'Old.' });
  await opens(ada, 'acme');
  await opens(ben, 'acme');
  await ada.submit({ Runbook: 'Ada’s.' });
  await world.cli('source', 'edit', 'acme', '--anchor', 'fee');
  await ben.submit({ Owner: people.ben });
  await ben.dialog('Acme is saved');
  expect(await specOf(world, 'acme')).toMatchObject({
    runbook: 'Ada’s.',
    owner: people.ben.id,
    rule: { anchors: ['fee'] },
  });

  await opens(ada, 'acme');
  await opens(ben, 'acme');
  await ada.submit({ Name: 'Acme A' });
  await ben.submit({ Name: 'Acme B', Partner: 'Acme Ltd' });
  await ben.dialog('Nothing was saved: somebody else has meanwhile changed the name to “Acme A”');
  expect(await specOf(world, 'acme')).not.toHaveProperty('partner');
  await ben.submit();
  expect(await specOf(world, 'acme')).toMatchObject({ name: 'Acme B', partner: 'Acme Ltd' });

  await ada.ask('/monitor pause acme');
  await ada.ask('/monitor resume acme');
  await ben.command('/monitor remove acme');
  await ben.dialog('Stop watching');
  await ben.submit();
  const { rows } = await world.cli('history', 'acme', '--json');
  expect(rows.filter(({ event }) => event === 'edit').map(({ by, what }) => `${by[0]} ${what}`)).toEqual([
    'A edited',
    'B edited',
    'A edited',
    'B edited',
    'A paused',
    'A resumed',
    'B removed',
  ]);
  expect(textOf(await ada.ask('/monitor history acme'))).toContain(
    'Ada Sample changed the runbook from “Old.” to “Ada’s.”',
  );
  expect((await evidenceOf(world.context, 'acme')).events.at(-1)).toMatchObject({ edit: { action: 'removed' } });
});

test('what the dialog does not show plainly survives it', async () => {
  const world = await startWorld();
  const { ada } = world;
  const rule = { expect: [{ select: 'main', min: 1, max: 1 }], masks: ['€\\d+ '] };
  await world.watch('acme', fee('10'), { at: '06:00', rule });
  await opens(ada, 'acme');
  expect(textOf((await ada.submit({ Name: 'Acme' })).view!)).toContain('Acme is saved');

  await opens(ada, 'acme', { advanced: true });
  expect((await ada.submit({ 'How often': 'Every hour' })).errors).toEqual({
    'Time of day': 'This needs an interval of whole days',
  });
  expect(ada.values()['Ignore parts that match']).toBe('(?:€\\d+ )');
  await ada.submit({ 'How often': 'Every week', masks: '(?:€\\d+ )\nvisitors' });
  await ada.dialog('Not saved yet');
  await ada.submit();
  expect(await specOf(world, 'acme')).toMatchObject({
    every: '1w',
    at: '06:00',
    rule: { ...rule, masks: ['€\\d+ ', 'visitors'] },
  });
});

test('the add dialog speaks of the address that it shows, as it is now', async () => {
  const world = await startWorld();
  const { ada, site } = world;
  const url = site.serve('/terms', fee('84.50'));
  const body = makePdf(['Price list', ...Array(8).fill('A router costs 79 euros, once and for all.')]);
  await ada.command(`/monitor add ${url}`);
  await ada.dialog('€84.50');
  await ada.submit({
    Address: site.serve('/list', { headers: { 'content-type': 'application/pdf' }, body }),
    Runbook: 'Mine.',
  });
  await ada.dialog('A router costs');
  expect(ada.values()).toMatchObject({ Name: 'Price list', Runbook: 'Mine.' });
  expect(ada.values()['Must contain']).not.toContain('Acme');
  await ada.submit();
  await ada.dialog('Its first version will come');

  world.clock.advance(MINUTE);
  site.serve('/terms', fee('11.11'));
  await ada.command(`/monitor add ${url}`);
  await ada.dialog('€11.11');
  site.serve('/terms', { status: 404 });
  await ada.command(`/monitor add ${url}`);
  expect((await ada.dialog('could not be loaded')).submit?.text).toBe('Watch anyway');
  expect(textOf((await ada.submit()).view!)).toContain('Until it can, it has no first version');

  await ada.command(`/monitor add ${site.url('/list')}?utm_source=mail`);
  await ada.dialog('already watched');
  for (const typed of ['https//www.acme.example/terms', `${url} for the summer`]) {
    await ada.cancel();
    await ada.command(`/monitor add ${typed}`);
    await ada.dialog('This is not a web address');
  }
});

test('pausing and resuming say what they did', async () => {
  const world = await startWorld();
  await world.add('brochure', '', { rule: { watch: 'manual' } });
  const says = async (command: string) => textOf(await world.ada.ask(`/monitor ${command} brochure`));
  expect(await says('resume')).toBe('brochure was not paused.');
  expect(await says('pause')).toContain('is paused.');
  expect(await says('pause')).toBe('brochure was paused already.');
  expect(await says('resume')).toContain('checked by hand, and never loaded');
});

test('an untouched input that Slack submits as empty is kept, and one that was emptied can still be cleared', async () => {
  const world = await startWorld();
  const { ada, slack } = world;
  const settings = { name: 'Acme', runbook: 'Careful.', owner: people.ben.id, every: '6h', tags: ['a'] };
  await world.watch('acme', fee('10'), { ...settings, partner: 'Acme', rule: { anchors: ['fee'] } });
  slack.faults.untouchedAsNull = true;
  await opens(ada, 'acme', { advanced: true });
  await ada.submit({ Partner: null, 'Days to review': '5' });
  expect(textOf(await ada.dialog('Which of these did you mean to clear?'))).toContain('from before your edits');
  await ada.submit({ 'Which of these did you mean': ['Partner'] });
  await ada.dialog('Acme is saved');
  const { spec, revision } = await sourceOf(world, 'acme');
  expect(spec).toMatchObject({ ...settings, reviewDays: 5, rule: { anchors: ['fee'] } });
  expect([spec.partner, revision]).toEqual([undefined, 1]);
});

test.each([
  [{ order: 'ignore' }, {}, { 'When lines only move': 'That is a change' }],
  [{ render: true }, { render: true }, { 'How to load it': 'Without a browser' }],
])('a source can do without what its partner turns on (%j)', async (partners, own, choice) => {
  const world = await startWorld();
  await setPartner(world.context, 'Acme', { rule: partners }, TESTER);
  await world.add('acme', terms('Text.'), { partner: 'Acme', rule: { watch: 'manual', ...own } });
  await world.ada.command('/monitor edit acme');
  await world.ada.click(await world.ada.dialog('Advanced'), 'Advanced');
  await world.ada.dialog('How to load it');
  await world.ada.submit(choice);
  await world.ada.dialog('Not saved yet');
  await world.ada.submit();
  await world.ada.dialog('acme is saved');
  await setPartner(world.context, 'Acme', { reviewDays: 5 }, TESTER);
  const { rule } = (await sourceOf(world, 'acme')).spec;
  expect([rule.order, rule.render]).toEqual([undefined, undefined]);
});

test('so can one that is added or imported, until the key is cleared', async () => {
  const world = await startWorld({ mode: null });
  await world.cli('partner', 'set', 'Acme', '--order', 'ignore');
  await world.cli(
    'source',
    'add',
    'acme',
    world.site.serve('/acme', terms('Text.')),
    '--partner',
    'Acme',
    '--order',
    'keep',
  );
  expect((await sourceOf(world, 'acme')).spec.rule.order).toBeUndefined();
  for (const format of ['yaml', 'csv']) {
    const file = join(scratchFolder(), `sources.${format}`);
    writeFileSync(file, (await world.cli('source', 'export', '--format', format)).out);
    await world.cli('source', 'edit', 'acme', '--order', '');
    expect((await sourceOf(world, 'acme')).spec.rule.order).toBe('ignore');
    await world.cli('import', file);
    expect((await sourceOf(world, 'acme')).spec.rule.order).toBeUndefined();
  }
});

test('one page can be kept at two approvals while its partner’s lowering waits', async () => {
  const world = await startWorld();
  await world.cli('partner', 'set', 'Acme', '--approvals', '2');
  await world.add('acme', terms('Text.'), { partner: 'Acme' });
  await setPartner(world.context, 'Acme', { approvals: 1 }, { via: 'api', name: 'portal' });
  await world.ada.command('/monitor edit acme');
  await world.ada.click(await world.ada.dialog('Advanced'), 'Advanced');
  await world.ada.dialog('How to load it');
  await world.ada.submit({ 'Who must accept': 'Two people' });
  await world.ada.dialog('is saved');
  expect(await world.context.store.sources.byId('acme')).toMatchObject({ lowering: null, declared: { approvals: 2 } });
});

test('a partner that is typed in another case is the known one, unless that corrects the source’s own', async () => {
  const world = await startWorld();
  await world.watch('acme', fee('10'), { partner: 'acme ltd' });
  await world.watch('other', fee('12'));
  for (const [id, typed] of [
    ['acme', 'Acme Ltd'],
    ['other', 'ACME LTD'],
  ]) {
    await opens(world.ada, id);
    await world.ada.submit({ Partner: typed });
    await world.ada.dialog('is saved');
    expect(await specOf(world, id)).toMatchObject({ partner: 'Acme Ltd' });
  }
});

test('a refused edit of a claim names it as it is called', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', fee('10'));
  await setClaim(world.context, { id: 'offer', name: 'Two', sources: ['acme'] }, TESTER);
  const edition = await claimsEdition(world.context);
  await editClaim(world.context, { id: 'offer', name: 'Zwei' }, edition, TESTER);
  await expect(editClaim(world.context, { id: 'offer', name: 'Deux' }, edition, TESTER)).rejects.toThrow(
    'open Zwei anew',
  );
});
