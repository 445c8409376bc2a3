import { sql } from 'drizzle-orm';
import { describe, expect, test } from 'vitest';
import { buttonsOf, textOf } from '../../src/sandbox/slack/index.js';
import { startWorld, terms, type World } from '../support/world.js';
import { Machine } from './machine.js';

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
async function pretendOlderReader({ context: { store } }: World, id = 'acme', rule: object = { remove: [] }) {
  const source = (await store.sources.byId(id))!;
  await store.sources.save([
    {
      ...source,
      spec: { ...source.spec, rule: { ...source.spec.rule, ...rule } },
      response: { ...source.response!, reader: 0 },
    },
  ]);
  for (const version of await store.archive.versions([id])) await store.archive.saveVersion({ ...version, reader: 0 });
  await store.database.db.execute(sql`update loads set reader = 0 where source = ${id}`);
}

test('an edit alone is labelled so, shows what leaves the watch, and still needs a person', async () => {
  const world = await start();
  expect(await editAndLoad(world, ['--remove', '.ad'], page({ nonce: 'b' }))).toMatch(
    /only the rule changed[^]*Try our app/,
  );
  const card = await world.newest();
  await editAndLoad(world, ['--remove', ''], page());
  await world.cli('check', '--summary');
  await editAndLoad(world, ['--remove', '.ad'], page());
  const said = [world.slack.latest(card), ...world.slack.thread(card)].map((message) => textOf(message)).join();
  expect([said.includes('awaits a decision again'), said.includes('alternates')]).toEqual([true, false]);
  expect((await world.cli('check', '--summary')).out).toContain('New to review (1)');

  await world.ada.click(world.slack.latest(card), 'Accept');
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
  expect(textOf(await world.newest())).toContain(`Closed after ${name}’s edit of the source`);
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

test('an upgrade that reaches its sources one by one has one message and no files, and hides no change', async () => {
  const world = await startWorld();
  const withMenu = (menu: string, changes = {}) => `${page(changes)}<footer><p>Imprint</p><p>${menu}</p></footer>`;
  const ids = ['a', 'b', 'c', 'fee', 'advert'];
  for (const id of ids) {
    await world.watch(id, withMenu('12 visitors'));
    await pretendOlderReader(world, id, { remove: ['.ad'] });
  }
  const [messages, files] = [world.slack.messages().length, world.slack.files().length];
  for (const id of ['a', 'b', 'c']) {
    world.clock.advance(3_600_000);
    await world.change(id, withMenu('15 visitors'));
    await world.decide(id, { kind: 'accept', impact: 'none', note: 'Only the reading.' });
  }
  expect(world.slack.files()).toHaveLength(files);
  await world.change('fee', withMenu('15 visitors', { fee: 12 }));
  // The new reader drops it, but the old one would have told.
  await world.change('advert', withMenu('15 visitors', { advert: 'The app now costs €2.' }));
  expect(
    world.slack
      .messages()
      .slice(messages)
      .map(({ text }) => text),
  ).toEqual([
    '3 sources: only Smallprint’s way of reading changed',
    expect.stringMatching(/^fee changed: €10 → €12/),
    expect.stringMatching(/^advert changed/),
  ]);
});

test('making a source an index cannot close a change that awaits review', async () => {
  const world = await start();
  await world.change('acme', page({ fee: 12 }));
  const edit = await world.cli('source', 'edit', 'acme', '--watch', 'sentinels', '--items', 'p', '--key', '.');
  expect(edit).toMatchObject({ status: 1, err: expect.stringContaining('awaits review') });
});

describe('an edit is not the partner’s doing', () => {
  /** A is accepted. In the steps, `B` is a load, `+B` one after an edit, and `=B` one that only the rule explains. */
  function after(steps: string, machine = new Machine()) {
    if (machine.review.reference === null) {
      machine.load('A');
      machine.decide({ kind: 'accept' });
    }
    machine.announcements.length = 0;
    for (const step of steps.split(' ')) {
      if (step.length > 1) machine.revision += 1;
      machine.load(step.at(-1)!, step.startsWith('='));
    }
    return machine;
  }
  const told = ({ announcements }: Machine) => announcements.map(({ kind }) => kind).join(' ');
  const undoAnEscalation = (machine: Machine) => {
    machine.decide({ kind: 'escalate', to: 'somebody', note: 'n' });
    machine.decide({ kind: 'undo' });
  };

  test.each(['=B =C =D', '=B', 'B C D E +F'])('so after %s, changes alert as they otherwise would', (edits) => {
    const expected = edits.includes('=')
      ? 'new_card new_card new_card same_card'
      : 'new_card new_card same_card same_card';
    expect(told(after('W X Y Z', after(edits)))).toBe(expected);
  });

  test.each(['=B +A =B', 'B +C +B', 'B A +B'])('so %s is told, but as no alternation', (steps) => {
    const machine = after(steps);
    expect(told(machine)).toMatch(/returned$/);
    expect(machine.review.alternates).toBe(false);
    expect(told(after('D B', machine))).toBe('new_card returned');
    expect(after('A', after(steps)).review.open).toBeNull();
  });

  test('nor when an undo replays it', () => {
    const machine = after('=B +A =B C');
    const { open, alternates, supersessions } = machine.review;
    undoAnEscalation(machine);
    expect(machine.review).toMatchObject({ open, alternates, supersessions });
  });

  test('though release 0.1.0 counted it: the next change alerts', () => {
    const machine = after('=B =C =D =E');
    machine.review.supersessions = 3;
    expect(told(after('F', machine))).toBe('new_card');
  });

  test('though release 0.1.0 took it for alternation: decisions made on that stand, and can be undone', () => {
    const machine = after('=B +A =B');
    machine.review.alternates = machine.review.open!.hasReturned = true;
    const { id } = after('A', machine).review.open!;
    expect(machine.decide({ kind: 'accept', impact: 'none', note: 'n', variant: true })).toBe(true);

    undoAnEscalation(after('C', machine));
    expect(machine.review).toMatchObject({ reference: 'B', variants: ['A'], open: { version: 'C' } });
    expect(machine.candidates.get(id)!.status).toBe('accepted');

    after('A', machine).decide({ kind: 'undo' });
    expect(machine.review).toMatchObject({ reference: 'A', variants: [], open: null, clock: null, alternates: false });
    expect([...machine.candidates.values()].filter(({ status }) => status === 'open')).toEqual([]);
  });
});
