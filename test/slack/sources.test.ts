import { expect, test } from 'vitest';
import { makePdf } from '../../src/sandbox/samples/index.js';
import { buttonsOf, channels, people, textOf } from '../../src/sandbox/slack/index.js';
import { NO_IMPACT, startWorld, terms, type World } from '../support/world.js';

const FEE = terms('The fee is €10.', '<span class="ad">Try our app.</span>');
const specOf = async (world: World, id: string) => (await world.context.store.sources.byId(id))!.spec;
const prose = (about: string) =>
  `<p>${`This part is about ${about}, and says at some length what applies to it. `.repeat(6)}</p>`;

test('adding shows what would be watched, proposes a name and an anchor, and brings a first card', async () => {
  const world = await startWorld();
  const { ada } = world;
  world.site.serve('/terms', FEE);
  await ada.command('/monitor add');
  expect((await ada.submit({ Address: 'http://www.acme.example/terms' })).errors).toEqual({
    Address: expect.stringContaining('https://'),
  });
  await ada.submit({ Address: 'www.acme.example/terms' });
  expect(textOf(await ada.dialog('would be watched'))).toMatch(/Acme terms[^]*The fee is €10[^]*characters/);
  expect(ada.values()).toMatchObject({ Name: 'Acme terms', 'Must contain': 'Acme terms' });
  expect(await world.context.store.sources.list()).toEqual([]);

  await ada.submit({ Partner: 'Acme', Owner: people.ben, 'How often': 'Every hour' });
  await world.slack.message('Acme terms has its first version');
  expect(await specOf(world, 'acme-terms')).toMatchObject({
    partner: 'Acme',
    owner: people.ben.id,
    every: '1h',
    rule: { anchors: ['Acme terms'] },
  });

  await ada.cancel();
  await ada.command('/monitor add <https://www.acme.example/terms#top>');
  expect(textOf(await ada.dialog('already watched'))).toContain('as “Acme terms”');
});

test('a PDF is recognised', async () => {
  const world = await startWorld();
  const url = world.site.serve('/list', {
    headers: { 'content-type': 'application/pdf' },
    body: makePdf(['Price list', ...Array(8).fill('A router costs 79 euros, once and for all.')]),
  });
  await world.ada.command(`/monitor add ${url}`);
  await world.ada.dialog('This PDF would be watched');
  await world.ada.submit();
  expect((await world.context.store.sources.list())[0].spec.rule.watch).toBe('auto');
});

test('another format than the accepted one is unreadable, until somebody has it read', async () => {
  const world = await startWorld();
  await world.watch('acme', FEE, { rule: { watch: 'auto' } });
  await world.change('acme', { body: makePdf(['The fee is 12 euros.']) });
  const notice = await world.slack.message('gives a PDF, but the accepted version is a web page');
  await world.ada.click(notice, 'Read it as a new version');
  // The notice quotes the new text too, so the card is known by its button.
  const card = await world.slack.until(() => world.slack.messages().find((each) => buttonsOf(each).includes('Accept')));
  expect(textOf(card)).toContain('12 euros');
  expect((await specOf(world, 'acme')).rule.allowFormat).toBe('pdf');
});

test('a region is chosen by its heading, and the site is asked only once', async () => {
  const world = await startWorld();
  const { ada, site } = world;
  const part = (id: string, heading: string) => `<section id="${id}"><h2>${heading}</h2>${prose(id)}</section>`;
  await ada.command(
    `/monitor add ${site.serve('/legal', `<title>Legal</title><main><h1>Legal</h1>${part('sales', 'Terms of sale')}${part('privacy', 'Privacy notice')}</main>`)}`,
  );
  await ada.dialog('Which part');
  const release = world.slack.faults.hang('views.update', { skip: 1 });
  await ada.fill({ Name: 'Their privacy', 'Which part of the page?': 'Privacy notice' });
  // Nothing can be typed or picked that the redraw would wipe.
  await ada.dialog('Reading the page');
  release();
  await world.slack.until(() => ada.values()['Must contain'] === 'Privacy notice');
  expect(site.log.filter(({ path }) => path === '/legal')).toHaveLength(1);
  await ada.submit();
  const file = await world.slack.until(() => world.slack.files()[0]);
  expect([file.text.includes('about privacy'), file.text.includes('about sales'), file.title]).toEqual([
    true,
    false,
    'Their privacy: observed text',
  ]);
});

test('an edit previews its effect on the stored response, and errors stand beside their fields', async () => {
  const world = await startWorld();
  const { ada } = world;
  const untouched = { name: 'Acme', tags: ['a'], owner: people.ben.id, channel: channels.main.id, every: '6h' };
  await world.watch('acme', FEE, { ...untouched, rule: { masks: ['€\\d+ '], minLength: 50 } });
  const requests = world.site.log.length;
  await ada.command('/monitor edit acm');
  await ada.dialog('would be watched');
  await ada.fill({ Partner: 'Acme Ltd' });
  await ada.click(await ada.dialog(), 'Advanced');
  await ada.dialog('More of the rule');
  expect((await ada.submit({ 'Leave out': 'p[' })).errors).toEqual({ 'Leave out': expect.stringContaining('p[') });
  expect(
    (await ada.submit({ 'Leave out': '.ad', more: 'reviewed: {csv: /etc/passwd, column: x}' })).errors,
  ).toHaveProperty(['More of the rule']);
  await ada.submit({ more: null });
  expect(textOf(await ada.dialog('The effect of this edit'))).toContain('Try our app');
  expect([world.site.log.length, (await specOf(world, 'acme')).rule.remove]).toEqual([requests, []]);

  await ada.submit();
  await world.slack.message('only the rule changed');
  expect(await specOf(world, 'acme')).toMatchObject({
    partner: 'Acme Ltd',
    ...untouched,
    rule: { remove: ['.ad'], masks: ['€\\d+ '], minLength: 50 },
  });
});

test('“Ignore a line” silences a counter, and warns before it hides a price', async () => {
  const world = await startWorld();
  const { ada, slack } = world;
  const page = (visitors: number, fee = 10) => terms(`The fee is €${fee}.`, `This page has had ${visitors} visitors.`);
  await world.watch('acme', page(998));
  await world.change('acme', page(999, 12));
  await ada.click(await world.newest(), 'Ignore a line');
  expect(textOf((await ada.submit({ line: 'The fee' })).view!)).toContain('Careful: this hides a price');
  await ada.cancel();

  await ada.click(await world.newest(), 'Ignore a line');
  expect(textOf((await ada.submit({ line: 'visitors' })).view!)).not.toContain('Careful');
  await ada.submit();
  expect(textOf(await slack.message('The rule changed too'))).toContain('€10 → €12');
  await world.decide('acme', NO_IMPACT);
  expect(await world.change('acme', page(10_240, 12))).toMatchObject({ outcome: 'unchanged' });
  expect(await world.change('acme', page(10_241, 13))).toMatchObject({ outcome: 'changed' });
});

test('“Ignore a line” asks which part is noise where several changed', async () => {
  const world = await startWorld();
  const { ada, slack } = world;
  const page = (percent: number, people: number) => terms(`${percent}% off, ${people} people viewing`);
  await world.watch('acme', page(20, 12));
  await world.change('acme', page(25, 15));
  await ada.click(await world.newest(), 'Ignore a line');
  await ada.submit();
  expect(textOf((await ada.submit({ 'Which part is noise?': ['12 → 15'] })).view!)).not.toContain('Careful');
  await ada.submit();
  await slack.message('The rule changed too');
  await world.decide('acme', NO_IMPACT);
  expect(await world.change('acme', page(25, 3))).toMatchObject({ outcome: 'unchanged' });
  expect(await world.change('acme', page(5, 3))).toMatchObject({ outcome: 'changed' });
});

test('“Unlist now” makes the claims lapse at once, and leaves the change open', async () => {
  const world = await startWorld();
  await world.watch('acme', FEE);
  await world.cli('claim', 'set', 'offer', '--source', 'acme');
  await world.change('acme', terms('The fee is €99.'));
  await world.ada.click(await world.newest(), 'Unlist now');
  await world.ada.dialog('Not listed meanwhile: offer');
  await world.ada.submit({ scope: 'We show €10.' });
  expect((await world.cli('claim', 'list', '--json')).rows).toMatchObject([{ listed: false, reason: 'check_failed' }]);
  expect((await world.status('acme')).candidate).not.toBeNull();
});

async function gone() {
  const world = await startWorld();
  await world.watch('acme', FEE, { name: 'Acme', rule: { anchors: 'The fee' } });
  await world.change('acme', terms('This offer has ended.').replace('<h1>', '<p>Sorry, that was all.</p><h1>'));
  return { world, ...world, card: await world.newest() };
}

test('a source that looks gone gets one card for each streak, with what came instead', async () => {
  const { world, slack, card } = await gone();
  expect(textOf(card)).toMatch(/Acme looks gone[^]*Sorry, that was all/);
  expect(buttonsOf(card)).toEqual(['Offer ended', 'New address', 'Fix rule', 'Checked by hand']);
  await world.change('acme', { status: 404 });
  await world.change('acme', FEE);
  expect([(await world.newest()).ts, buttonsOf(slack.latest(card))]).toEqual([card.ts, []]);
  await world.change('acme', { status: 410 });
  expect((await world.newest()).ts).not.toBe(card.ts);
});

test('“Offer ended” records that our data differs, and pauses', async () => {
  const { world, ada, slack, card } = await gone();
  await ada.click(card, 'Offer ended');
  await ada.submit();
  expect(textOf(await slack.redrawn(card, 'paused'))).toContain('The offer has ended.');
  expect([(await world.status('acme')).reason, (await specOf(world, 'acme')).paused]).toEqual(['check_failed', true]);
});

test('“New address” previews the page there, and carries the reference on', async () => {
  const { world, ada, slack, site, card } = await gone();
  await ada.click(card, 'New address');
  await ada.dialog('cannot be watched as it is');
  await ada.submit({ Address: site.serve('/moved', FEE) });
  await ada.dialog('would be watched');
  await ada.submit();
  await slack.redrawn(card, 'Another address was read in its place on');
  expect(await world.status('acme')).toMatchObject({ url: site.url('/moved'), standing: 'confirmed' });
});

test('“Checked by hand” covers the source, and archives the PDF that was seen', async () => {
  const { world, ada, card } = await gone();
  await ada.click(card, 'Checked by hand');
  await ada.submit({
    result: 'Our data matches',
    scope: 'By e-mail.',
    file: { name: 'mail.pdf', content: 'The fee is €10.' },
  });
  expect(await world.status('acme')).toMatchObject({ standing: 'confirmed', reason: 'manual_check' });
  const { act } = (await world.context.store.records.ofSource('acme')).at(-1)!;
  expect(String(await world.context.store.archive.content(act.attachment.hash))).toBe('The fee is €10.');
});

test('a gone card’s buttons still work after a decision on the source', async () => {
  const world = await startWorld();
  await world.watch('acme', FEE);
  await world.change('acme', terms('The fee is €12.'));
  await world.change('acme', { status: 404 });
  await world.decide('acme', NO_IMPACT);
  await world.ada.click(await world.newest(), 'Offer ended');
  await world.ada.dialog('It is also paused');
});

test('a mistake before “Advanced” is explained, and what was typed is still there', async () => {
  const { ada, site, slack } = await startWorld();
  await ada.command(`/monitor add ${site.serve('/terms', FEE)}`);
  await ada.dialog('would be watched');
  await ada.fill({ Address: 'http://www.acme.example/', Runbook: 'Long and careful.' });
  await ada.click(await ada.dialog(), 'Advanced');
  await ada.dialog('must start with https://');
  await ada.cancel();
  expect(ada.values().Runbook).toBe('Long and careful.');

  slack.faults.refuse('views.push', 'expired_trigger_id');
  await ada.click(await ada.dialog(), 'Advanced');
  await slack.message('must start with https://', slack.workspace.directory.directChannel(ada.id));
  expect(ada.values().Runbook).toBe('Long and careful.');
});
