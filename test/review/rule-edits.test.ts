import { expect, test } from 'vitest';
import { buttonsOf, textOf } from '../../src/sandbox/slack/index.js';
import { startWorld, terms, type World } from '../support/world.js';

const page = ({ fee = 10, advert = 'Try our app.', nonce = 'a' } = {}) =>
  terms(`The fee is €${fee}.`, `<span class="ad" data-nonce="${nonce}">${advert}</span>`);

async function start(rule = {}) {
  const world = await startWorld();
  await world.watch('acme', page(), { rule });
  return world;
}

async function editAndLoad(world: World, flags: string[], served: string) {
  await world.cli('source', 'edit', 'acme', ...flags);
  await world.change('acme', served);
  return textOf(await world.newest());
}

/** As if the stored responses had been read by an older reader, which gave a text without the advert. */
async function pretendOlderReader({ context: { store } }: World) {
  const source = (await store.sources.byId('acme'))!;
  await store.sources.save([
    {
      ...source,
      spec: { ...source.spec, rule: { ...source.spec.rule, remove: [] } },
      response: { ...source.response!, reader: 0 },
    },
  ]);
  for (const version of await store.archive.versions(['acme']))
    await store.archive.saveVersion({ ...version, reader: 0 });
}

test('an edit alone is labelled so, shows what leaves the watch, and still needs a person', async () => {
  const world = await start();
  expect(await editAndLoad(world, ['--remove', '.ad'], page({ nonce: 'b' }))).toMatch(
    /only the rule changed[^]*Try our app/,
  );
  await world.ada.click(await world.newest(), 'Accept');
  expect((await world.ada.submit()).view).toBeNull();
  expect(await world.status('acme')).toMatchObject({ standing: 'confirmed' });
});

test.each([
  ['in what is still watched', { remove: [] }, ['--remove', '.ad'], page({ fee: 12 })],
  ['in what leaves the watch', { remove: [] }, ['--remove', '.ad'], page({ advert: 'A surcharge applies.' })],
  ['in what enters the watch', { remove: '.ad' }, ['--remove', ''], page({ advert: 'A surcharge applies.' })],
])('an edit does not hide a partner’s change %s', async (_where, rule, flags, served) => {
  const card = await editAndLoad(await start(rule), flags, served);
  expect(card).toContain('The rule changed too');
  expect(card).not.toContain('only the rule');
});

test('an edit under an open change is no rule-only candidate, and keeps the clock', async () => {
  const world = await start();
  await world.change('acme', page({ fee: 12 }));
  const { reviewDue } = await world.status('acme');
  world.clock.advance(60_000);
  expect(await editAndLoad(world, ['--remove', '.ad'], page({ fee: 12 }))).toMatch(/€10 → €12[^]*The rule changed too/);
  expect((await world.status('acme')).reviewDue).toBe(reviewDue);
});

test('an edit that leaves the text alone redraws the open card under a new pin', async () => {
  const world = await start();
  await world.change('acme', page({ fee: 12 }));
  const old = await world.newest();
  await editAndLoad(world, ['--anchor', 'Acme'], page({ fee: 12 }));
  expect((await world.newest()).ts).toBe(old.ts);
  await world.ada.click(old, 'Accept');
  await world.ada.dialog('was edited after');
  await world.ben.click(await world.newest(), 'Accept');
  await world.ben.dialog('What does it mean');
});

test('an edit that makes the text equal the reference closes the card, in its author’s name', async () => {
  const world = await start();
  const longer = page().replace('</main>', '<p>Today only!</p></main>');
  await world.change('acme', longer);
  const { name } =
    (await world.cli('source', 'edit', 'acme', '--drop-line', '^Today'),
    (await world.context.store.sources.revisions('acme'))[1].actor);
  await world.check('acme');
  expect(textOf(await world.newest())).toContain(`Closed by ${name}’s edit of the rule`);
  expect(buttonsOf(await world.newest())).toEqual([]);
});

test('a new reader does not pose as a change', async () => {
  const world = await start({ remove: '.ad' });
  await pretendOlderReader(world);
  await world.change('acme', page({ nonce: 'b' }));
  expect(textOf(await world.newest())).toContain('only Smallprint’s way of reading changed');
});

test('a new reader does not hide a change', async () => {
  const world = await start({ remove: '.ad' });
  await pretendOlderReader(world);
  await world.change('acme', page({ fee: 12 }));
  expect(textOf(await world.newest())).toMatch(/€10 → €12[^]*way of reading changed too/);
});

test('making a source an index cannot close a change that awaits review', async () => {
  const world = await start();
  await world.change('acme', page({ fee: 12 }));
  const edit = await world.cli('source', 'edit', 'acme', '--watch', 'sentinels', '--items', 'p', '--key', '.');
  expect(edit).toMatchObject({ status: 1, err: expect.stringContaining('awaits review') });
});
