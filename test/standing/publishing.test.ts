import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { claimSchema } from '../../src/core/claim.js';
import { publishWithin } from '../../src/flows/claims.js';
import { textOf } from '../../src/sandbox/slack/index.js';
import { scratchFolder } from '../support/databases.js';
import { startWorld, terms, TESTER } from '../support/world.js';
import { costs } from './support.js';

test('the add dialog makes a claim, which an editor can end and remove', async () => {
  const world = await startWorld();
  const { ada, site } = world;
  const page = site.serve('/ours', terms('Only €10.'));
  const claims = async () => (await world.cli('claim', 'list', '--json')).rows;
  await ada.command(`/monitor add ${site.serve('/acme', costs('€10'))}`);
  const typed = { 'Where do we publish this?': page.replace('https://', ''), 'Valid until': '31 May' };
  expect((await ada.submit(typed)).errors).toEqual({ 'Valid until': expect.stringContaining('lacks its year') });
  await ada.fill({ 'Valid until': '31. Mai 2026' });
  await ada.click(await ada.dialog(), 'Advanced');
  await ada.dialog('Days between checks');
  await ada.submit();
  await ada.dialog('What we publish is the claim acme-terms');
  await ada.cancel();
  expect(await claims()).toMatchObject([{ name: 'Acme terms', page, until: '2026-05-31', pageError: null }]);

  await ada.click(await ada.ask('/monitor claims'), 'Edit');
  await ada.click(await ada.dialog('Edit claim'), 'End now');
  await ada.click(await ada.dialog('Ended Acme terms'), 'Edit');
  expect(await claims()).toMatchObject([{ reason: 'ended', listed: false }]);
  await ada.click(await ada.dialog('Edit claim'), 'Remove claim');
  await ada.dialog('No claims yet');
});

test('a spreadsheet of offers brings its claims, and importing it again changes only what differs', async () => {
  const world = await startWorld({ mode: null });
  const [acme, bolt, ours] = ['/acme', '/bolt', '/ours'].map((path) => world.site.serve(path, costs('€10')));
  const file = join(scratchFolder(), 'offers.csv');
  const imported = (until: string, ...flags: string[]) => {
    const rows = [
      `Fibre;${acme};${ours};${until}`,
      `Fibre for students;${acme};${ours}#students;03/05/2026`,
      `Bolt;${bolt};;ongoing`,
    ];
    writeFileSync(file, ['Offer;URL;Our page;Valid until', ...rows].join('\r\n'));
    return world.cli('import', file, ...flags);
  };
  const claims = async () => (await world.cli('claim', 'list', '--json')).rows;

  expect((await imported('31/05/2026', '--dry-run')).err).toContain('2 claims would be added');
  expect(await claims()).toEqual([]);
  expect((await imported('31/05/2026')).out).toContain('Not carried over: the last day. “ongoing” is not a date');
  await world.tick();
  expect(await claims()).toMatchObject([
    { claim: 'fibre', name: 'Fibre', sources: ['fibre'], page: ours, until: '2026-05-31', pageError: null },
    { claim: 'fibre-2', name: 'Fibre for students', sources: ['fibre'], until: '2026-05-03', pageError: null },
  ]);
  expect(world.site.log.filter(({ url }) => url === ours)).toHaveLength(1);
  expect((await imported('30/06/2026')).err).toContain('1 claim added or updated');
  expect((await claims()).map(({ until }) => until)).toEqual(['2026-06-30', '2026-05-03']);

  expect((await imported('soon', '--dry-run')).out).toContain('Not carried over: the last day. “soon”');
  writeFileSync(file, `URL;Claim\r\n${bolt};fibre`);
  expect((await world.cli('import', file, '--dry-run')).out).toContain(
    'Updates the claim fibre. It comes to rest on bolt too',
  );
});

test('a change under 500 claims gives one card, and a dialog that Slack takes', async () => {
  const world = await startWorld();
  const { context, ada } = world;
  await world.watch('acme', costs('€29.90'));
  const page = world.site.serve('/ours', terms('All of these cost 29,90 €.'));
  const claims = Array.from({ length: 500 }, (_, n) =>
    claimSchema.parse({ id: `offer-${n}`, sources: ['acme'], page, values: { price: '29.90' } }),
  );
  await context.store.write((tx) => publishWithin(context, tx, claims, TESTER));
  const before = world.slack.messages().length;
  await world.change('acme', costs('€34.90'));
  const [card, ...others] = world.slack.messages().slice(before);
  expect(others).toEqual([]);
  expect(textOf(card)).toMatch(
    /We still say on our page for offer-0 and 499 more: “All of these cost 29,90 €.”[^]*497 more places/,
  );

  await world.decide('acme', { kind: 'accept', impact: 'update' });
  await ada.click(world.slack.latest(card), 'Data updated');
  await ada.dialog('And 481 more');
  expect(textOf(await world.ben.openHome())).toContain('Outdated (500)');
});
