// What a message says of a source depends on what else has happened to it.

import { expect, test } from 'vitest';
import { DAY } from '../../src/core/time.js';
import { removeClaim } from '../../src/flows/claims.js';
import { lineToIgnore, proposalFor } from '../../src/flows/ignore.js';
import { recordCheck } from '../../src/flows/record-check.js';
import { addSource, editSource, removeSource } from '../../src/flows/sources.js';
import { candidateView } from '../../src/flows/views/candidates.js';
import { sourceStatus } from '../../src/flows/views/status.js';
import { channels, textOf } from '../../src/sandbox/slack/index.js';
import { conditions, FOLLOW, offer } from '../documents/support.js';
import { timelineOf } from '../evidence/unpack.js';
import { checkByHand, claim, costs, PRICED, returns } from '../standing/support.js';
import { NO_IMPACT, startWorld, terms, TESTER, type World } from '../support/world.js';

test('a failure at the former address is not put down to the new one', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', { status: 404 });
  const statusAt = async (path: string) => {
    await editSource(world.context, 'acme', { paused: true, url: world.site.url(path) }, TESTER);
    return textOf(await world.ada.ask('/monitor status acme'));
  };
  expect(await statusAt('/new')).toMatch(/Last load .*At the former address: .*404/);
  expect(await statusAt('/acme')).not.toContain('former address');
});

test.each(['edit acme', 'partner Acme'])('/monitor %s refuses a channel that the bot is not in', async (command) => {
  const world = await startWorld();
  await world.watch('acme', returns(30), { partner: 'Acme' });
  await world.ada.command(`/monitor ${command}`);
  if (command.startsWith('edit')) await world.ada.click(await world.ada.dialog('As the page answered'), 'Advanced');
  await world.ada.dialog('Its own channel');
  const refused = await world.ada.submit({ 'Its own channel': channels.withoutBot });
  expect(JSON.stringify(refused)).toMatch(/The bot is not in #.*invite/);
  await world.ada.submit({ 'Its own channel': channels.second });
  await world.ada.dialog('Saved');
  expect(textOf(await world.ada.ask('/monitor history acme'))).toContain(`set the channel to #${channels.second.name}`);
});

test('Ignore a line says how little of the line is left', async () => {
  const world = await startWorld();
  await world.watch('acme', terms('Members save 20% on installation. Ask us.'));
  await world.change('acme', terms('Members save 15% on installation. Ask us.'));
  await world.ada.click(await world.newest(), 'Ignore a line');
  await world.ada.dialog('Which line?');
  await world.ada.submit();
  expect(textOf(await world.ada.dialog('From now on'))).toContain('Of this line, only “Ask us.” is still watched.');
});

test('a card says that its update went with its source', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  const card = await world.newest();
  await world.decide('acme', { kind: 'accept', impact: 'update' });
  await removeSource(world.context, 'acme', TESTER);
  await world.bot.deliver();
  expect(textOf(world.slack.latest(card))).toContain('The source was removed, so that update is no longer awaited.');
});

test('an open card says why our data is to be updated besides', async () => {
  const world = await startWorld();
  await world.watch('acme', costs('€10'), PRICED);
  await claim(world, 'offer', ['acme'], { price: '€9' });
  await world.change('acme', costs('€12'));
  expect(textOf(await world.newest())).toMatch(
    /Our price is “€9”, but the accepted text says “€10”[^]*Update our data for another text by/,
  );
});

test('the summary does not say that a page came back whose address was replaced', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', returns(30));
  await world.change('acme', { status: 404 });
  await editSource(world.context, 'acme', { url: world.site.serve('/new', returns(30)) }, TESTER);
  expect((await world.cli('check', '--summary')).out).toContain('acme: read at another address, after 1 failure');
});

test('nor does it put two outages down to one that a new address ended', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', returns(30));
  for (const answer of [{ status: 404 }, returns(30), { status: 404 }]) {
    world.clock.advance(DAY / 4);
    await world.change('acme', answer);
  }
  await editSource(world.context, 'acme', { url: world.site.serve('/new', returns(30)) }, TESTER);
  expect((await world.cli('check', '--summary')).out).toContain(
    'read after each of 2 outages, with 2 failures in all, the last time at another address',
  );
});

test('a document’s change is not dated by a load that did not read it', async () => {
  const world = await startWorld({ mode: null });
  world.site.serve('/a.pdf', conditions(3));
  await world.watch('acme', offer(10, { Conditions: '/a.pdf' }), FOLLOW);
  for (const answer of [{ status: 500 }, { status: 500 }, conditions(6)]) {
    world.clock.advance(DAY);
    world.site.serve('/a.pdf', answer);
    await world.check();
  }
  const caveat = 'which may have changed before that, or not at all. All was last read on Mon 2 Mar 2026';
  for (const day of ['2026-03-03', '2026-03-05']) expect((await world.cli('on', 'acme', day)).out).toContain(caveat);
  expect(await timelineOf(world)).toContain(caveat);
});

test('a check that mends the last entry of a change that was taken back is written on its card', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  const card = await world.newest();
  await claim(world, 'offer', ['acme'], { period: '14 days' });
  await world.change('acme', returns(30));
  await world.ada.click(world.slack.latest(card), 'Data updated');
  await world.ada.dialog('What did you update?');
  await world.ada.submit({ 'What did you update?': 'Back to 30.', period: '30 days' });
  await world.ada.dialog('Your check is recorded');
  await world.bot.deliver();
  expect(textOf(world.slack.latest(card))).toContain('Back to 30.');
});

test('a passing error is not given as the sign that a page is gone', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  const card = await world.newest();
  for (const status of [404, 500]) await world.change('acme', { status });
  expect(textOf(world.slack.latest(card))).toContain('The page looked gone in an earlier load. The last load: ');
});

test('the history names what an edit changed of the address and the rule', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  const url = world.site.url('/new');
  await editSource(world.context, 'acme', { url, rule: { dropLines: ['Noise'] } }, TESTER);
  expect(textOf(await world.ada.ask('/monitor history acme'))).toContain(
    `changed the address to ${url}, and edited the rule (lines to ignore)`,
  );
});

test('wherever a change is decided on, it is said if the page has left it', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  for (const days of [14, 30, 14, 30]) await world.change('acme', returns(days));
  const status = await world.ada.ask('/monitor status acme');
  expect(textOf(status)).toContain('It showed an accepted text, and not the one that awaits a decision.');
  await world.ada.click(await world.slack.message('This page has alternated'), 'Accept');
  expect(textOf(await world.ada.dialog('What does it mean'))).toContain(
    'The page showed another text at its last load.',
  );
  await world.change('acme', { status: 404 });
  expect((await world.cli('export-review')).out).toMatch(/The last load failed[^]*404/);
});

test('what applied on a day says that the page was left to checks by hand', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', returns(30));
  await claim(world, 'offer', ['acme']);
  await editSource(world.context, 'acme', { rule: { watch: 'manual' } }, TESTER);
  world.clock.advance(9 * DAY);
  expect((await world.cli('on', 'acme', '2026-03-10')).out).toMatch(
    /set to checks by hand, and not loaded, since Mon 2 Mar[^]*does not say whether a claim was listed/,
  );
});

test('the pack and the Accept dialog name the heading that the card names', async () => {
  const world = await startWorld();
  const page = (days: number) =>
    terms(`<h2>Leaving</h2><ul><li>New customers only<li>Cancel within ${days} days.</ul>`);
  await world.watch('acme', page(30));
  await world.change('acme', page(21));
  await world.ada.click(await world.newest(), 'Accept');
  expect(textOf(await world.ada.dialog('What does it mean'))).toContain('Leaving\n');
  expect(await timelineOf(world)).toContain('under “<bdi>Leaving</bdi>”');
});

test('a shared card says that an update went with its source', async () => {
  const world = await startWorld();
  const card = await world.shareChange(returns(30), returns(14));
  for (const id of ['acme', 'bolt']) await world.decide(id, { kind: 'accept', impact: 'update' });
  await removeSource(world.context, 'bolt', TESTER);
  await world.bot.deliver();
  expect(textOf(world.slack.latest(card))).toContain('No longer watched, so that no update is awaited: bolt');
});

test('a card that an edit brought names the undecided change that came before it', async () => {
  const world = await startWorld();
  await world.watch('acme', terms('The bonus is €10.', 'More.'));
  await world.change('acme', terms('The bonus is €15.', 'More.'));
  const first = await world.newest();
  await editSource(world.context, 'acme', { rule: { dropLines: ['^The bonus'] } }, TESTER);
  await world.check();
  const [card, undecided] = [await world.newest(), 'Undecided when the source was edited: €10 → €15.'];
  expect(textOf(card)).toContain(undecided);
  await world.ada.click(card, 'Accept');
  expect(textOf(await world.ada.dialog('What does it mean'))).toContain(undecided);

  await editSource(world.context, 'acme', { rule: { dropLines: [] } }, TESTER);
  await world.check();
  expect(textOf(world.slack.latest(first))).toMatch(/^acme changed\n(?![^]*Undecided)[^]*Decide by/);
});

test('a change is not put down to edits of the rule that cancelled each other out', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', returns(30));
  for (const dropLines of [['Noise'], []]) await editSource(world.context, 'acme', { rule: { dropLines } }, TESTER);
  world.clock.advance(DAY);
  await world.change('acme', returns(14));
  expect((await world.cli('on', 'acme', '2026-03-03')).out).toContain('The change fell between two loads');
  expect(await timelineOf(world)).toContain('The change fell between');
});

test('a change that links to a document on a host that nobody allowed says that it is not read', async () => {
  const world = await startWorld();
  world.site.serve('/a.pdf', conditions(3));
  await world.watch('acme', offer(10, { Conditions: '/a.pdf' }), FOLLOW);
  await world.change('acme', offer(10, { Conditions: '/a.pdf', Fees: 'https://cdn.example/fees.pdf' }));
  expect(textOf(await world.newest())).toContain('Allow cdn.example');
});

test('the pack does not say that a text lasted through a failure', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', returns(30));
  for (const page of [{ status: 404 }, returns(30)]) await world.change('acme', page);
  expect(await timelineOf(world)).toContain('The page again showed');
});

test('a check does not split the failures around it in two', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  world.clock.advance(DAY);
  await world.change('acme', { status: 503 });
  await world.cli('record-check', 'acme', '--by', 'Ada', '--result', 'matches', '--scope', 'All of it');
  world.clock.advance(DAY / 4);
  await world.check('acme');
  expect((await world.cli('on', 'acme', 'today')).out.match(/.* failed: /g)).toEqual([
    expect.stringContaining('2 loads from'),
  ]);
});

test('an undecided change is not put down to the partner where our rule had a part in it', async () => {
  const world = await startWorld();
  await world.watch('acme', terms('The bonus is €10.', 'More.'));
  await editSource(world.context, 'acme', { rule: { dropLines: ['^More'] } }, TESTER);
  await world.change('acme', terms('The bonus is €15.', 'More.'));
  await editSource(world.context, 'acme', { rule: { dropLines: [] } }, TESTER);
  await world.check();
  expect(textOf(await world.newest())).toContain('€10 → €15, and more. Some or all of that may be our own doing.');
});

test('nobody is advised to stop watching a discount', async () => {
  const world = await startWorld();
  await world.watch('acme', terms('Members save 20%.'));
  for (const percent of [15, 10]) {
    await world.change('acme', terms(`Members save ${percent}%.`));
    await world.decide('acme', { kind: 'accept', impact: 'none', note: 'Not ours.' });
  }
  await world.change('acme', terms('Members save 5%.'));
  expect(textOf(await world.newest())).not.toContain('narrowing');
});

test('a change that an edit hid is named on every later card, until somebody decides', async () => {
  const world = await startWorld();
  const page = (bonus: number, more: string) => terms(`The bonus is €${bonus}.`, more);
  await world.watch('acme', page(10, 'More.'));
  await world.change('acme', page(15, 'More.'));
  await editSource(world.context, 'acme', { rule: { dropLines: ['^The bonus'] } }, TESTER);
  for (const more of ['More.', 'Less.']) await world.change('acme', page(15, more));
  expect(textOf(await world.newest())).toContain('Undecided when the source was edited: €10 → €15.');
  await world.decide('acme', { kind: 'accept', impact: 'update' });
  await world.change('acme', page(15, 'Most.'));
  expect(textOf(await world.newest())).not.toContain('Undecided');
});

test('the summary counts a failure once, though a wrong page made a recovery void', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', returns(30));
  for (const answer of [{ status: 500 }, returns(14)]) await world.change('acme', answer);
  await world.decide('acme', { kind: 'reject', reason: 'wrong-page', note: 'Not it.' });
  await world.change('acme', returns(30));
  expect((await world.cli('check', '--summary')).out).toContain('acme: read after 2 failures');
});

test('a load of an alternating page’s accepted text is no all-clear', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  for (const days of [14, 30, 14, 30]) await world.change('acme', returns(days));
  await world.ada.command('/monitor check acme');
  await world.ada.answer('An earlier change still awaits a decision.');
  expect((await world.cli('export-review')).out).toContain('At its last load the page showed an accepted text');
});

test('a shared card names the pages on which its edit stands elsewhere', async () => {
  const world = await startWorld();
  const pages = { acme: 'Included', bolt: 'Not included', cora: 'Included' };
  const page = (heading: string, days: number) =>
    terms(`</p><h2>${heading}</h2><p>The use of the lounge on ${days} days of the year.`);
  for (const [id, heading] of Object.entries(pages)) await world.watch(id, page(heading, 5));
  for (const [id, heading] of Object.entries(pages)) world.site.serve(`/${id}`, page(heading, 9));
  await world.check();
  const text = textOf(await world.slack.message('The same change on 3 pages'));
  expect(text).toContain('Included: 5 days → 9 days');
  expect(text).toContain('Those places are acme’s. On bolt: “Not included”.');
  expect(text).not.toContain('On cora');
  await world.decide('bolt', { kind: 'accept', impact: 'update' });
  expect(textOf(await world.slack.message('The same change on 3 pages'))).toContain('On bolt: “Not included”.');
});

test('Accept all says which pages showed another text at their last load', async () => {
  const world = await startWorld();
  await world.shareChange(returns(30), returns(14));
  for (const days of [7, 14, 30]) await world.change('bolt', returns(days));
  await world.ada.click(await world.slack.message('The same change on 2 pages'), 'Accept all 2');
  await world.ada.dialog('Showed another text at the last load: bolt.');
});

test('the summary has no recovery from failures that an undo took back', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  await world.decide('acme', { kind: 'reject', reason: 'wrong-page', note: 'Not it.' });
  await world.change('acme', returns(30));
  await world.decide('acme', { kind: 'undo', note: 'It was.' });
  expect((await world.cli('check', '--summary')).out).not.toContain('read after');
});

test('App Home says that a change is not what its page showed last', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  for (const days of [14, 30, 14, 30]) await world.change('acme', returns(days));
  expect(textOf(await world.ada.openHome())).toContain('Changed, though its last load showed another text');
});

test('“on” says which text was rejected as the wrong page', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  await world.decide('acme', { kind: 'reject', reason: 'wrong-page', note: 'Not it.' });
  expect(textOf(await world.ada.ask('/monitor on acme today'))).toContain(
    'showed Text 2, and failed: The page shows a text that was rejected',
  );
});

test('lines that went on both sides of a heading are not put under one', async () => {
  const world = await startWorld();
  const page = (included: string, extra: string) =>
    terms(
      `</p><h2>Included</h2><ul><li>A visit.${included}</ul><h2>Charged extra</h2><ul>${extra}<li>Paper bills.</ul><p>`,
    );
  await world.watch('acme', page('<li>Help by phone.', '<li>A second line.'));
  await world.change('acme', page('', ''));
  expect(textOf(await world.newest())).toMatch(
    /Removed · Included[^]*Help by phone[^]*Removed · Charged extra[^]*A second line/,
  );
});

test('a shared card counts an approval that still stands beside a later dispute', async () => {
  const world = await startWorld();
  for (const id of ['acme', 'bolt']) await world.watch(id, returns(30));
  for (const id of ['acme', 'bolt']) {
    await editSource(world.context, id, { approvals: 2 }, TESTER);
    world.site.serve(`/${id}`, returns(14));
  }
  await world.check();
  const card = await world.slack.message('The same change on 2 pages');
  await world.ada.click(card, 'Accept all 2');
  await world.ada.submit({ impact: 'No impact', Note: 'Read.' });
  await world.decide('bolt', { kind: 'reject', reason: 'disputed', note: 'Too short.' });
  expect(textOf(world.slack.latest(card))).toMatch(/2 of 2: Ada Sample approved[^]*1 of 2: .* disputed/);
});

test('a shared card, its dialog and the export name the dispute of a version that came before', async () => {
  const world = await startWorld();
  for (const id of ['acme', 'bolt']) await world.watch(id, returns(30));
  await world.change('bolt', returns(7));
  await world.decide('bolt', { kind: 'reject', reason: 'disputed', note: 'Too short.' });
  for (const id of ['acme', 'bolt']) world.site.serve(`/${id}`, returns(14));
  await world.check();
  const card = await world.slack.message('The same change on 2 pages');
  const dispute = /bolt · On another version, .* disputed/;
  expect(textOf(card)).toMatch(dispute);
  await world.ada.click(card, 'Accept all 2');
  await world.ada.dialog(dispute);
  expect((await world.cli('export-review')).out).toMatch(/On another version: .*disputed.*Too short/);
});

test('the card of a partner’s edit names a change that the edit hides', async () => {
  const world = await startWorld();
  const page = (price: number) => terms(`Welcome.</p><p class="fee">The fee is €${price}.`);
  for (const id of ['acme', 'bolt']) await world.watch(id, page(45), { partner: 'Acme' });
  await world.change('bolt', page(52));
  await world.cli('partner', 'set', 'Acme', '--remove', '.fee');
  await world.check();
  const card = await world.slack.message('2 sources that the edit');
  const hidden = 'bolt · Undecided when the source was edited: €45 → €52.';
  expect(textOf(card)).toContain(hidden);
  await world.ada.click(card, 'Accept all 2');
  await world.ada.dialog(hidden);
  expect((await world.cli('export-review')).out.match(/was undecided when the source was edited/g)).toHaveLength(1);
});

test('a shared card says where an edit of ours had a part in the change', async () => {
  const world = await startWorld();
  const page = (days: number) => terms(`Return goods within ${days} days.</p><p class="note">A note.`);
  for (const id of ['acme', 'bolt']) await world.watch(id, page(30));
  for (const id of ['acme', 'bolt']) {
    await editSource(world.context, id, { rule: { remove: ['.note'] } }, TESTER);
    world.site.serve(`/${id}`, page(14));
  }
  await world.check();
  expect(textOf(await world.slack.message('The same change on 2 pages'))).toContain(
    'Some or all of it may be our own doing, since the address or our way of reading changed: acme, bolt',
  );
});

test('failed loads that showed other words are not told as the same', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30), { rule: { anchors: ['return goods'] } });
  const saying = (words: string) => `<main><p>${words}</p><p>${'Thank you for your visit. '.repeat(20)}</p></main>`;
  await world.change('acme', saying('The offer continues.'));
  const notice = await world.newest();
  for (let loads = 0; loads < 2; loads++) await world.change('acme', saying('The discount is over.'));
  expect(await timelineOf(world)).toMatch(/The offer continues[^]*The same in 2 loads[^]*The discount is over/);
  expect(textOf(world.slack.latest(notice))).toMatch(
    /The offer continues[^]*Since then, it showed:[^]*The discount is over/,
  );
});

test('the status of a source says what its reading cannot see', async () => {
  const world = await startWorld();
  await world.watch('acme', terms('See the <a href="/conditions.pdf">terms and conditions</a>.'));
  const [{ message }] = (await world.status('acme')).warnings;
  expect(textOf(await world.ada.ask('/monitor status acme'))).toContain(message);
});

test('a text that is kept for a document is not put down to an address that never gave it', async () => {
  const world = await startWorld();
  const former = world.site.serve('/a.pdf', conditions(3));
  await world.watch('acme', offer(10, { Conditions: '/a.pdf' }), FOLLOW);
  for (const fee of [10, 12]) await world.change('acme', offer(fee, { Conditions: '/b.pdf' }));
  expect(textOf(await world.ada.ask('/monitor status acme'))).toMatch(
    /the text that another address gave on .* is kept/,
  );
  expect((await timelineOf(world)).split(`as it was read at another address, ${former}, on`)).toHaveLength(3);
});

test('a card’s headline gives a range whole, and once', async () => {
  const world = await startWorld();
  await world.watch('acme', terms('Delivery takes 2-3 working days, and costs €3–€5.'));
  await world.change('acme', terms('Delivery takes 3-5 working days, and costs €4–€6.'));
  expect(textOf(await world.newest())).toMatch(/^acme changed\n€3–€5 → €4–€6\n2-3 working days → 3-5 working days\n/);
});

test('a page that looks gone since an edit of ours says that the edit may be why', async () => {
  const world = await startWorld();
  for (const id of ['acme', 'bolt']) await world.watch(id, returns(30), { rule: { anchors: ['return goods'] } });
  await world.change('bolt', { status: 404 });
  world.clock.advance(1000);
  for (const id of ['acme', 'bolt']) await editSource(world.context, id, { rule: { dropLines: ['^You may'] } }, TESTER);
  await world.check();
  const [acme, bolt] = [await world.slack.message('acme looks gone'), await world.slack.message('bolt looks gone')];
  expect([acme, bolt].map((notice) => textOf(notice).includes('edit of the source, which may be the cause'))).toEqual([
    true,
    false,
  ]);
});

test('a check is refused if the page has gone since its dialog was opened', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  const opened = async () => {
    await world.ada.command('/monitor checked acme');
    await world.ada.dialog('What did you find?');
  };
  const submit = () => world.ada.submit({ 'What did you find?': 'Our data matches', 'What did you compare?': 'All.' });
  await opened();
  await world.change('acme', { status: 404 });
  await submit();
  expect(await world.status('acme')).toMatchObject({ standing: 'under_review' });
  await world.ada.dialog('did not look this way when this was opened');
  await opened();
  await submit();
  expect(await world.status('acme')).toMatchObject({ standing: 'confirmed', reason: 'manual_check' });
});

test('the figure that we still say is marked, and not the start of another', async () => {
  const world = await startWorld();
  await world.watch('acme', costs('€5'));
  await claim(world, 'offer', ['acme'], { text: 'A router is €50, a plug €5.99, and delivery €5.' });
  await world.change('acme', costs('€7'));
  expect(JSON.stringify((await world.newest()).blocks)).toContain('a plug €5.99, and delivery "');
});

test('a text that was rejected is not quoted as what came since', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  await world.decide('acme', { kind: 'reject', reason: 'wrong-page', note: 'Not it.' });
  await world.change('acme', returns(14));
  expect(textOf(await world.slack.message('looks gone'))).not.toMatch(/Since then|latest load/);
});

test('“on” names the failed loads between the two that it says showed the same', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', returns(30));
  for (const answer of [{ status: 503 }, returns(30)]) {
    world.clock.advance(2 * DAY);
    await world.change('acme', answer);
  }
  expect((await world.cli('on', 'acme', '2026-03-03')).out).toMatch(/and the same on Fri 6 Mar[^]*Wed 4 Mar.* failed/);
});

test('“One by one” says of as many as the card that our data is still to be updated', async () => {
  const world = await startWorld();
  const card = await world.shareChange(returns(30), returns(14));
  await claim(world, 'offer', ['acme'], { returns: '30 days' });
  for (const id of ['acme', 'bolt']) await world.decide(id, { kind: 'accept', impact: 'update' });
  await checkByHand(world, 'acme', { result: 'updated' });
  await world.ada.click(world.slack.latest(card), 'One by one');
  expect(textOf(await world.ada.dialog('bolt')).match(/still to be updated/g)).toHaveLength(2);
});

test('a notice puts its first cause in the past once there is another', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', { status: 404 });
  await world.change('acme', { status: 503 });
  expect(textOf(await world.slack.message('looks gone'))).toMatch(/At the time: [^]*404[^]*The latest load: [^]*503/);
});

test('after an undo, the status says that the last load did not show the change', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  for (const days of [14, 30, 14]) await world.change('acme', returns(days));
  await world.decide('acme', NO_IMPACT);
  await world.change('acme', returns(30));
  await world.decide('acme', { kind: 'undo' });
  expect(textOf(await world.ada.ask('/monitor status acme'))).toContain('not the one that awaits a decision');
});

test('the summary does not call a page unchanged that goes on alternating', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  const summaryAfter = async (...shown: number[]) => {
    for (const days of shown) await world.change('acme', returns(days));
    return (await world.cli('check', '--summary')).out;
  };
  await summaryAfter(14, 30, 14, 30);
  expect(await summaryAfter(14)).toContain('0 unchanged, 1 changed');
  expect(await summaryAfter(14)).toContain('1 unchanged, 0 changed');
});

test('a run of like loads does not span a pause', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  for (const paused of [false, false, true, false, false, false]) {
    await editSource(world.context, 'acme', { paused }, TESTER);
    world.clock.advance(DAY);
    if (!paused) await world.change('acme', returns(30));
  }
  expect(await timelineOf(world)).toMatch(/2 loads in a row, until Wed 4 Mar[^]*paused[^]*resumed[^]*3 loads in a row/);
});

test('a pack says that its redlines leave out the line that names a document', async () => {
  const world = await startWorld();
  const address = world.site.serve('/bonus.pdf', conditions(3));
  await world.watch('acme', offer(10, { Conditions: address }), FOLLOW);
  await world.change('acme', offer(10, { 'Bonus terms': address }));
  expect(await timelineOf(world)).toContain('The lines that begin with “── Document” are Smallprint’s own');
});

test('the summary tells of a change whose card came for an edit of the rule', async () => {
  const world = await startWorld();
  const dropping = (...dropLines: string[]) => editSource(world.context, 'acme', { rule: { dropLines } }, TESTER);
  await world.watch('acme', terms('The fee is €10.', 'It cannot be combined.'));
  await dropping('combined');
  await world.check();
  await world.change('acme', terms('The fee is €10.'));
  await dropping();
  await world.check();
  const { out } = await world.cli('check', '--summary');
  expect(out).toMatch(/0 unchanged, 1 changed[^]*New to review \(1\)\n- acme: changed\n/);
});

test('an entry says that its page alternates, wherever it is shown', async () => {
  const world = await startWorld();
  await world.watch('acme', costs('€9'));
  await claim(world, 'offer', ['acme'], { plus: '€9' });
  await world.change('acme', costs('€4'));
  expect(textOf(await world.ada.ask('/monitor claims'))).toContain('(€9 → €4)');
  for (const price of ['€9', '€4', '€9']) await world.change('acme', costs(price));
  expect(textOf(await world.ada.ask('/monitor claims'))).toContain(
    '(€9 → €4, on a page that has alternated between texts)',
  );
});

test('an open card and its dialog say that a later rule may hide the return of what is struck out', async () => {
  const world = await startWorld();
  const [without, whole] = [terms('Members save 20%.'), terms('Members save 20%.</p><p>It cannot be combined.')];
  await world.watch('acme', whole);
  await world.change('acme', without);
  const card = await world.newest();
  const LINE = 'The rule was edited after this was seen, so struck-out text may be back on the page, unwatched.';
  await editSource(world.context, 'acme', { rule: { hosts: ['files.example'] } }, TESTER);
  await world.change('acme', without);
  expect(textOf(world.slack.latest(card))).not.toContain(LINE);
  await editSource(world.context, 'acme', { rule: { dropLines: ['combined'] } }, TESTER);
  await world.change('acme', whole);
  expect(textOf(world.slack.latest(card))).toContain(LINE);
  await world.ada.click(world.slack.latest(card), 'Accept');
  expect(textOf(await world.ada.dialog('as seen on'))).toContain(LINE);
});

test('the text of a document that went keeps its own heading while its successor cannot be read', async () => {
  const world = await startWorld();
  world.site.serve('/a.pdf', conditions(3));
  await world.watch('acme', offer(10, { Conditions: '/a.pdf' }), FOLLOW);
  for (const fee of [10, 12]) {
    await world.change('acme', offer(fee, { Privacy: '/b.pdf' }));
    const { version } = (await world.context.store.sources.byIds(['acme']))[0].response;
    const text = await world.context.store.archive.text('acme', version);
    expect(text.match(/── Document: \w+/g)).toEqual(['── Document: Conditions']);
  }
  expect(textOf(await world.newest())).toMatch(/“Privacy” cannot be read \(the text that another address gave/);
});

test('a source that is added again, and still cannot be read, gets a new notice', async () => {
  const world = await startWorld();
  const url = await world.watch('acme', returns(30));
  await world.change('acme', '<title>Acme</title>');
  const first = await world.slack.message('acme cannot be read');
  await removeSource(world.context, 'acme', TESTER);
  world.clock.advance(DAY);
  await addSource(world.context, { id: 'acme', url }, TESTER);
  await world.check();
  const second = await world.slack.message('acme cannot be read');
  expect(second.ts).not.toBe(first.ts);

  world.clock.advance(DAY);
  await world.check();
  expect((await world.slack.message('acme cannot be read')).ts).toBe(second.ts);
});

test('a notice that has ended says so when its rejection is undone after all', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  await world.decide('acme', { kind: 'reject', reason: 'wrong-page', note: 'Not ours.' });
  await world.check();
  const notice = await world.slack.message('looks gone');
  await world.change('acme', returns(30));
  expect(textOf(world.slack.latest(notice))).toContain('The address gave a text');
  await world.decide('acme', { kind: 'undo' });
  expect(textOf(world.slack.latest(notice))).toContain('The rejection was undone');
});

test('a source that is now checked by hand names the acceptance of its first version as a way out of its lapse', async () => {
  const world = await startWorld();
  await world.add('acme', returns(30));
  await world.check();
  await world.change('acme', { status: 404 });
  await editSource(world.context, 'acme', { rule: { watch: 'manual' } }, TESTER);
  await world.bot.deliver();
  expect(textOf(await world.slack.message('looked gone'))).toContain(
    'until it is checked by hand, or its first version is accepted while its last load is fresh.',
  );
  await world.decide('acme', { kind: 'accept' });
  expect((await world.status('acme')).standing).not.toBe('lapsed');
});

test('the summary takes no undo for a change, though the page had alternated', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', returns(30));
  for (const days of [14, 30, 14]) await world.change('acme', returns(days));
  await world.cli('check', '--summary');
  world.clock.advance(DAY);
  await world.decide('acme', NO_IMPACT);
  await world.decide('acme', { kind: 'undo' });
  expect((await world.cli('check', '--summary')).out).toContain('1 unchanged, 0 changed');
});

test('a card gives the cause for which a claim is not listed while its source is', async () => {
  const world = await startWorld();
  await world.watch('acme', costs('€10'));
  await claim(world, 'offer', ['acme'], { price: '€10' });
  await world.change('acme', costs('€12'));
  const card = await world.newest();
  await world.decide('acme', { kind: 'accept', impact: 'update' });
  await checkByHand(world, 'acme', { result: 'updated' });
  await world.pass(15 * DAY);
  expect(textOf(world.slack.latest(card))).toContain(
    'Not listed: offer (the update of our data was not completed in time)',
  );
});

test('a card says that the escalation of another version has ended', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  await world.decide('acme', { kind: 'escalate', to: world.ben.id, note: 'Look.' });
  for (const days of [30, 14, 7]) {
    world.clock.advance(DAY);
    await world.change('acme', returns(days));
  }
  expect(textOf(await world.slack.message('30 days → 7 days'))).toMatch(/On another version[^]*That request ended/);
});

test('the summary does not take an open first version for the change that it lists', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', returns(30));
  await world.change('acme', returns(14));
  await world.decide('acme', { kind: 'undo' });
  await world.decide('acme', { kind: 'accept' });
  await world.change('acme', returns(30));
  await world.decide('acme', { kind: 'undo' });
  expect((await world.cli('check', '--summary')).out).not.toMatch(/New to review[^]*acme: changed$/m);
});

async function proposalForWhatChanged(world: World) {
  const { own } = await sourceStatus(world.context, 'acme');
  const found = await candidateView(world.context, own.review.open!.id);
  const { parts } = await lineToIgnore(world.context, found, 0);
  const changed = parts.flatMap(({ before, after }, at) => (before === after ? [] : at));
  return proposalFor(world.context, found, { line: 0, parts: changed });
}

test('a line is not ignored if too little of the page would be left to read', async () => {
  const world = await startWorld({ mode: null });
  const page = (people: number) =>
    `<h1>Camp</h1><p>${'A pitch is yours for the night. '.repeat(5)}<p>Just now ${people} people are viewing this offer.`;
  await world.watch('acme', page(12));
  await world.change('acme', page(15));
  await expect(proposalForWhatChanged(world)).rejects.toThrow(/could then not be read. Only \d+ characters/);
});

test('a line is not ignored if it has the phrase that the page must contain', async () => {
  const world = await startWorld({ mode: null });
  await world.watch('acme', terms('Spring Sale 12 left'), { rule: { anchors: ['Spring Sale'] } });
  await world.change('acme', terms('Spring Sale 9 left'));
  await expect(proposalForWhatChanged(world)).rejects.toThrow(/could then not be read. The text lacks/);
});

test('the warning of a claim that a check of its own covers says that a load averts it too', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await claim(world, 'offer', ['acme']);
  await world.change('acme', { status: 500 });
  await recordCheck(world.context, { claim: 'offer' }, { result: 'matches', scope: 'All' }, TESTER);
  await world.pass(29 * DAY);
  expect(textOf(await world.slack.message('offer lapses on'))).toContain(
    'unless the page is read again or checked by hand',
  );
});

test('a warning still says that its deadline passed when the claim has been removed and made again', async () => {
  const world = await startWorld();
  await world.watch('acme', costs('€10'), PRICED);
  await claim(world, 'offer', ['acme'], { price: '€9' });
  await world.pass(13 * DAY);
  const warning = await world.slack.message('unless our data is updated');
  await world.pass(2 * DAY);
  await removeClaim(world.context, 'offer', TESTER);
  await claim(world, 'offer', ['acme']);
  await world.pass(DAY);
  expect(textOf(world.slack.latest(warning))).toContain('and that deadline passed');
});

test('the warning of a claim whose source is paused asks for what averts it', async () => {
  const world = await startWorld();
  await world.watch('acme', returns(30));
  await claim(world, 'offer', ['acme']);
  await checkByHand(world, 'acme', { result: 'differs' });
  await recordCheck(world.context, { claim: 'offer' }, { result: 'matches', scope: 'All' }, TESTER);
  await editSource(world.context, 'acme', { paused: true }, TESTER);
  await world.pass(6 * DAY);
  expect(textOf(await world.slack.message('offer lapses on'))).toContain('unless it is resumed and read again');
});
