import { expect, test } from 'vitest';
import { decide } from '../../src/flows/decide.js';
import { setPartner } from '../../src/flows/partners.js';
import { addSource, editSource, removeSource } from '../../src/flows/sources.js';
import { buttonsOf, people, textOf } from '../../src/sandbox/slack/index.js';
import { index, INDEX_RULE } from '../evidence/everything.js';
import { timelineOf } from '../evidence/unpack.js';
import { NO_IMPACT, startWorld, terms, type World } from '../support/world.js';

const fee = (euros: number) => terms(`The fee is €${euros}.`);
const inSlack = ({ id, name }: { id: string; name: string }) =>
  ({ via: 'slack', team: 'T0SAMPLE', user: id, name }) as const;
const [ADA, BEN] = [inSlack(people.ada), inSlack(people.ben)];

function helpers(world: World, id = 'acme') {
  return {
    by: async (actor, intent: object = NO_IMPACT, pin?: string) =>
      (await decide(world.context, id, pin ?? (await world.status(id)).pin, { intent, actor })).act,
    reference: async () => (await world.status(id)).reference,
    count: async (source = id) => (await world.context.store.sources.byId(source))!.spec.approvals ?? 1,
  };
}

test('only two people who accept the same version move the reference', async () => {
  const world = await startWorld();
  const { by, reference } = helpers(world);
  await world.watch('acme', fee(1));
  const first = await reference();
  await world.cli('source', 'edit', 'acme', '--approvals', '2');
  await world.change('acme', fee(2));

  expect(await by(ADA)).toMatchObject({ kind: 'approve' });
  expect(textOf(await world.newest())).toMatch(/Ada Sample approved the change[^]*A second person must accept it too/);
  await expect(by(ADA)).rejects.toThrow('approved this already');
  const again = await world.cli(
    'accept',
    'acme',
    (await world.status('acme')).pin,
    '--by',
    'ada  sample',
    '--update-needed',
  );
  expect(again.err).toContain('approved this already');

  // Neither an approval of an earlier version counts, nor one from before this version came back.
  await world.change('acme', fee(3));
  expect(await by(BEN)).toMatchObject({ kind: 'approve' });
  await world.change('acme', fee(2));
  await world.cli('source', 'edit', 'acme', '--approvals', '1');
  expect(await by(BEN, { kind: 'accept', impact: 'update', variant: true })).toMatchObject({ kind: 'approve' });
  expect(await reference()).toBe(first);

  expect(await by(ADA)).toMatchObject({ kind: 'accept', impact: 'update', variant: false, approval: { by: BEN.name } });
  expect(await reference()).not.toBe(first);
  expect((await world.cli('verify')).status).toBe(0);

  await by(ADA, { kind: 'undo' });
  expect(await reference()).toBe(first);
  await expect(by(BEN)).rejects.toThrow('approved this already');
  await by(ADA, { kind: 'undo' });
  expect(await by(ADA)).toMatchObject({ kind: 'approve' });
  expect((await world.cli('history', 'acme')).out).toContain('changed the number of approvals from “2” to “1”');

  const { store } = world.context;
  const [subject] = await store.subjects.liveOf(['acme']);
  await store.subjects.save([
    { ...subject, review: { ...subject.review, approval: { ...subject.review.approval!, actor: BEN } } },
  ]);
  expect((await world.cli('verify')).status).toBe(1);
});

test('two people who click at the same moment move it, also with “Accept all” on the keys of an index', async () => {
  const world = await startWorld();
  const { ada, ben } = world;
  await world.add('acme', fee(1), { approvals: 2 });
  await world.check();
  const card = await world.newest();
  await Promise.all([ada, ben].map((person) => person.click(card, 'Accept')));
  await ada.dialog('needs two people');
  await Promise.all([ada.submit(), ben.submit()]);
  expect(await world.status('acme')).toMatchObject({ standing: 'confirmed' });

  await world.add('measures', index(1, 2, 3), { approvals: 2, rule: INDEX_RULE });
  await world.check('measures');
  const shared = await world.newest();
  const acceptAll = async (person: typeof ada) => {
    await person.click(shared, 'Accept all');
    return (await person.submit({ impact: 'No impact', Note: 'Fine.' })).view;
  };
  await acceptAll(ada);
  await world.slack.redrawn(shared, 'A second person must accept 3');
  expect(textOf(await ben.openHome())).toMatch(/Approved by Ada Sample[^\n]*That can be you/);
  expect(textOf(await ada.openHome())).not.toContain('That can be you');
  await ada.click(shared, 'Accept all');
  await ada.dialog('approved all of these already');
  await ada.cancel();
  await acceptAll(ben);
  expect((await world.status('measures')).keys).toEqual([]);
});

test('lowering the count from Slack or the API waits for a second person, whichever way it goes', async () => {
  const world = await startWorld();
  const { ada, ben, slack, context } = world;
  const { count } = helpers(world);
  await world.cli('partner', 'set', 'Acme', '--approvals', '2');
  const url = await world.add('acme', fee(1), { partner: 'Acme' });
  const keepTwo = async () => {
    const request = await world.newest();
    await ben.click(request, 'Keep two');
    expect(buttonsOf(await slack.redrawn(request, 'A new version needs two:'))).toEqual([]);
  };

  await setPartner(context, 'Acme', { approvals: 1 }, ADA);
  expect(await count()).toBe(2);
  await ben.command('/monitor partner Acme');
  await ben.dialog('Two approvals are still needed');
  await ben.cancel();
  await keepTwo();
  await editSource(context, 'acme', { partner: null }, { via: 'api', name: 'portal' });
  await world.cli('source', 'edit', 'acme', '--name', 'Acme');
  expect(await count()).toBe(2);
  await keepTwo();
  await removeSource(context, 'acme', ADA);
  for (const id of ['acme', 'other']) {
    await addSource(context, { id, url, paused: true }, ADA);
    expect(await count(id)).toBe(2);
    await keepTwo();
  }

  await ada.command('/monitor edit other');
  await ada.click(await ada.dialog('As the page answered'), 'Advanced');
  await ada.dialog('More of the rule');
  expect(textOf((await ada.submit({ approvals: 'One person' })).view!)).toContain('until a second person agrees');
  await ada.cancel();
  const request = await slack.message(/would be enough for other[^]*until somebody else agrees/);
  await ada.click(request, 'Agree');
  await ada.dialog('Somebody else has to agree');
  await ben.click(request, 'Agree');
  await slack.redrawn(request, 'A new version needs one');
  expect([await count('other'), await count('acme')]).toEqual([1, 2]);
  expect((await world.cli('history', 'other')).out).toMatch(
    /Ada Sample made a change by which one[^]*Ben Sample changed the number of approvals/,
  );
});

test('one person cannot make a change that needs two vanish by editing the rule', async () => {
  const world = await startWorld();
  await world.watch('acme', terms());
  await world.cli('source', 'edit', 'acme', '--approvals', '2');
  await world.change('acme', terms('We may raise the price at any time.'));
  const hide = () => editSource(world.context, 'acme', { rule: { dropLines: ['raise'] } }, ADA);
  await expect(hide()).rejects.toThrow('needs two people');
  await helpers(world).by(ADA);
  await expect(hide()).rejects.toThrow('needs two people');
  await world.decide('acme', { kind: 'undo' });
  await helpers(world).by(BEN);
  await hide();
  await world.check();
  expect(await world.status('acme')).toMatchObject({ standing: 'confirmed' });
});

test.each([
  ['Keep two', 2],
  ['Agree', 1],
])('a page that joins a partner whose lowering waits needs two until that is settled by %s', async (answer, after) => {
  const world = await startWorld();
  const { count } = helpers(world, 'late');
  await world.cli('partner', 'set', 'Acme', '--approvals', '2');
  await world.add('acme', fee(1), { partner: 'Acme' });
  await setPartner(world.context, 'Acme', { approvals: 1 }, ADA);
  const request = await world.newest();
  await addSource(world.context, { id: 'late', url: world.site.serve('/late', fee(1)), partner: 'Acme' }, BEN);
  expect(await count()).toBe(2);
  expect((await world.cli('history', 'late')).out).not.toContain('one approval would be enough');
  await world.ben.click(request, answer);
  await expect.poll(async () => (await world.context.store.sources.byId('late'))!.lowering).toBeNull();
  expect(await count()).toBe(after);
});

test('an approval that a second person agreed to is not void in the register, whatever came after', async () => {
  const world = await startWorld({ mode: null });
  const { by } = helpers(world);
  await world.watch('acme', fee(1));
  await world.cli('source', 'edit', 'acme', '--approvals', '2');
  await world.change('acme', fee(2));
  for (const person of [ADA, BEN]) await by(person);
  await by(BEN, { kind: 'undo' });
  await world.change('acme', fee(3));
  expect((await world.cli('register', '--json')).rows.map((row) => row.void)).toEqual([null, null, null, null]);
});

test('a request for one approval names all that agreeing would lower, also a page that has joined since', async () => {
  const world = await startWorld();
  await world.add('acme', fee(5), { partner: 'Acme' });
  await setPartner(world.context, 'Acme', { approvals: 2 }, BEN);
  await setPartner(world.context, 'Acme', { approvals: 1 }, BEN);
  await world.bot.deliver();
  const request = await world.slack.message('one approval would be enough');
  const url = world.site.serve('/bolt', fee(6));
  await addSource(world.context, { id: 'bolt', url, partner: 'Acme' }, ADA);
  await world.bot.deliver();
  expect(textOf(world.slack.latest(request))).toContain('enough for acme, bolt.');
});

test('a shared card credits an approver only with the pages that she approved', async () => {
  const world = await startWorld();
  for (const id of ['acme', 'bolt']) await world.watch(id, fee(5));
  await editSource(world.context, 'acme', { approvals: 2 }, BEN);
  for (const id of ['acme', 'bolt']) world.site.serve(`/${id}`, fee(6));
  await world.check();
  const card = await world.slack.message('The same change on 2 pages');
  for (const [id, actor] of [
    ['acme', ADA],
    ['acme', BEN],
    ['bolt', BEN],
  ] as const)
    await decide(world.context, id, (await world.status(id)).pin, { intent: NO_IMPACT, actor });
  await world.bot.deliver();
  expect(textOf(world.slack.latest(card))).toMatch(/1 of 2: Ben Sample accepted the change, together with Ada/);
});

test('what two people agreed for an address holds, whatever an older source there had', async () => {
  const world = await startWorld();
  const { count } = helpers(world);
  const url = await world.add('first', fee(1), { approvals: 2 });
  const replace = async (old: string, id: string) => {
    await removeSource(world.context, old, ADA);
    await addSource(world.context, { id, url, paused: true }, ADA);
    return count(id);
  };
  expect(await replace('first', 'second')).toBe(2);
  await world.ben.click(await world.newest(), 'Agree');
  await world.slack.message('A new version needs one');
  expect(await replace('second', 'third')).toBe(1);
});

test('the history and the pack say that an approval became void', async () => {
  const world = await startWorld();
  const { by } = helpers(world);
  await world.watch('acme', fee(1));
  await editSource(world.context, 'acme', { approvals: 2 }, ADA);
  await world.change('acme', fee(2));
  await by(ADA, { kind: 'accept', impact: 'update' });
  await by(BEN);
  await by(BEN, { kind: 'undo' });
  for (const euros of [1, 2]) await world.change('acme', fee(euros));
  for (const person of [ADA, BEN]) await by(person);
  expect(textOf(await world.ada.ask('/monitor history acme')).match(/approval is void/g)).toHaveLength(1);
  expect((await timelineOf(world)).match(/no longer counts/g)).toHaveLength(1);
});
