import { expect, test } from 'vitest';
import { setClaim } from '../../src/flows/claims.js';
import { summariseNow } from '../../src/flows/summarise.js';
import { buttonsOf, linksOf, mentionsOf, people, textOf } from '../../src/sandbox/slack/index.js';
import { startWorld, terms, TESTER } from '../support/world.js';

// Each world fails its test if the strict Slack refused anything, or saw a broadcast or an unfurl.

test('mentions, links and formatting on a partner’s page stay text', async () => {
  const world = await startWorld();
  const hostile = '<!channel> <@U0BEN> @here `code` *bold* <https://evil.example|click> :fire: €5';
  await world.watch('acme', terms('The fee is €1.'), { name: 'Acme <!here>' });
  await world.change('acme', terms('The fee is €2.', hostile.replaceAll('<', '&lt;')));
  const card = await world.newest();
  expect(textOf(card)).toContain(hostile);
  expect([mentionsOf(card), linksOf(card)]).toEqual([[], ['https://www.acme.example/acme']]);
  expect(card.text).toContain('Acme &lt;!here&gt;');
});

test('a NUL and a lone surrogate are read, stored and posted, with a stable fingerprint', async () => {
  const world = await startWorld();
  await world.watch('acme', terms('The fee is €1.'));
  const { version } = await world.change('acme', terms('The fee\0 is &#xD800; €2.'));
  expect(textOf(await world.newest())).toContain('€1 → €2');
  expect(
    await world.change('acme', terms('The fee\0 is &#xD800; €2.').replace('<main>', '<main id="new">')),
  ).toMatchObject({ version });
});

const lines = (count: number, say: (n: number) => string) => Array.from({ length: count }, (_, n) => say(n));

test.each([
  ['5,000 changed lines', (v: number) => lines(5000, (n) => `Clause ${n} costs €${n + v} "net" \\ gross.`)],
  ['one line of 300 kB', (v: number) => [lines(30_000, (n) => (n % 7 === 0 ? `word${n + v}` : `plain${n}`)).join(' ')]],
  ['one word of 100 kB', (v: number) => ['😀'.repeat(25_000 + v)]],
])('a diff of %s gives a card that says it is partial, and a redline whose pages Slack takes', async (_size, text) => {
  const world = await startWorld();
  await world.watch('acme', terms(...text(1)));
  await world.change('acme', terms(...text(2)));
  const card = await world.newest();
  expect(textOf(card)).toMatch(/shown here.*Show all/);
  expect(JSON.stringify(card.blocks).length).toBeLessThan(8000);
  await world.ada.click(card, 'Show all');
  await world.ada.click(await world.ada.dialog('Page 1 of'), 'Next');
  await world.ada.dialog('Page 2 of');
});

test('every message and view takes 500-character names, emoji and right-to-left text', async () => {
  const world = await startWorld();
  const { slack, ada } = world;
  const long = (n: number) => `${n} ${'عرض "خاص" 👩‍👩‍👧 '.repeat(40)}`.slice(0, 499).toWellFormed();
  const page = (n: number, fee: number) =>
    terms(`${long(n)} €${fee}`).replace('Acme terms</title>', `${long(n)}</title>`);
  const ids = lines(12, (n) => `${n}-${'x'.repeat(70)}`);
  slack.changePerson(people.ada, { name: long(0) });
  for (const [n, id] of ids.entries()) {
    const about = {
      name: long(n),
      partner: long(n),
      tags: ['😀'.repeat(50)],
      runbook: long(n).repeat(5),
      owner: people.ada.id,
    };
    await world.add(id, page(0, 1), {
      ...about,
      url: `/${id}?${'q'.repeat(1800)}`,
      rule: { fields: { fee: { type: 'money', pattern: '€\\d+' } } },
    });
    await setClaim(
      world.context,
      { id: `${n}${'c'.repeat(190)}`, sources: [ids[0], id], values: { fee: '€9', other: long(n) } },
      TESTER,
    );
  }
  const [id] = ids;
  const opens = async (surface, button: string, shows: string) => {
    await ada.click(surface, button, { nth: 0 });
    await ada.dialog(shows);
    await ada.cancel({ all: true });
  };

  await world.check();
  await opens(await world.newest(), 'One by one', 'Awaits a decision');
  await ada.click(await world.newest(), 'Accept all');
  await ada.submit({ Note: long(1).repeat(5) });
  await world.change(id, page(1, 2));
  const card = await world.newest();
  expect(buttonsOf(card)).toEqual(['Accept', 'Reject', 'Escalate']);
  for (const [button, shows] of [
    ['Reject', 'Why?'],
    ['Show all', 'Struck-out'],
    ['Ignore a line', 'Which line?'],
    ['Edit rule', 'More of the rule'],
    ['Unlist now', 'Not listed meanwhile'],
  ]) {
    await opens(card, button, shows);
  }
  await ada.click(card, 'Escalate');
  await ada.submit({ to: people.ben, Note: long(2).repeat(5) });
  await world.bot.deliver();
  await ada.click(slack.latest(card), 'Accept');
  await ada.submit({ impact: 'must be updated', Note: long(3).repeat(5) });
  await opens(await slack.redrawn(card, 'our data must be updated'), 'Data updated', 'What we publish now');

  await world.change(ids[1], { status: 404 });
  await opens(await world.newest(), 'Offer ended', 'paused');
  for (const other of ids) world.site.remove((await world.status(other)).url);
  await world.check();
  await world.pass(15 * 86_400_000);
  await summariseNow(world.context);
  await world.bot.deliver();

  for (const command of [
    'status',
    `status ${id}`,
    'status عرض',
    'pending',
    `history ${id}`,
    `pause ${id}`,
    'help',
    long(4),
  ])
    await ada.ask(`/monitor ${command}`);
  await opens(await ada.ask('/monitor claims'), 'Edit', 'Rests on');
  const home = await ada.openHome();
  expect(await ada.search('Filter by partner or tag', '', home)).toHaveLength(14);
  expect(slack.messages().filter((message) => textOf(message).includes('would not show more'))).toEqual([]);
});
