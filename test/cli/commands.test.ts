import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runProgram } from '../../src/cli/program.js';
import { scratchFolder } from '../support/databases.js';
import { startWorld, terms } from '../support/world.js';

const fee = (euros: number) => terms(`The fee is €${euros}.`);

function file(name: string, content: string) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, content);
  return path;
}

/** A command with nothing running, on a data folder that does not exist yet. */
async function alone(argv: string[], settings = {}) {
  const folder = join(scratchFolder(), 'data');
  const said = { out: '', err: '' };
  const terminal = { out: (text: string) => (said.out += text), err: (text: string) => (said.err += text) };
  const status = await runProgram(argv, terminal, { environment: { SMALLPRINT_DATA_DIR: folder, ...settings } });
  return { status, ...said, stored: existsSync(folder) };
}

test('a source’s whole life, with the JSON of each command, and no bot running', async () => {
  const world = await startWorld();
  await world.stop();
  const json = async (...argv: string[]) => (await world.cli(...argv, '--json')).rows;
  const url = world.site.serve('/terms', fee(10));
  await json(
    'source',
    'add',
    'acme',
    url,
    '--select',
    'main',
    '--anchor',
    'Acme',
    '--anchor',
    'fee',
    '--every',
    '2d',
    '--at',
    '6:00',
  );
  expect(world.site.log).toEqual([]);
  expect(await json('source', 'list')).toMatchObject([
    { source: 'acme', name: null, url, paused: false, rule: { select: ['main'], anchors: ['Acme', 'fee'] } },
  ]);

  const [{ fingerprint, ...load }] = await json('check');
  expect(load).toEqual({ source: 'acme', outcome: 'changed', reason: null, message: null });
  expect(await json('check')).toEqual([]);
  expect(world.slack.messages()).toHaveLength(1);
  const [status] = await json('status', 'acme');
  expect(status).toEqual({
    source: 'acme',
    url,
    standing: 'lapsed',
    reason: 'never_accepted',
    validUntil: null,
    reference: null,
    observed: fingerprint,
    observedAt: '2026-03-02T09:00:00.000Z',
    candidate: fingerprint,
    warnings: [],
    pin: expect.any(String),
    reviewDue: '2026-03-16T09:00:00.000Z',
    lastChecked: null,
  });
  expect(await json('accept', 'acme', status.pin, '--by', 'Tess')).toMatchObject([
    { event: 'accept', by: 'Tess', actor: { user: expect.any(String) } },
  ]);

  world.site.serve('/terms', fee(12));
  await json('check', '--force');
  const [{ pin, diff }] = await json('diff', 'acme');
  expect(diff).toContain('-The fee is €10.\n+The fee is €12.');
  expect((await world.cli('diff', 'acme')).out).toContain(`pin: ${pin}`);
  expect(await world.cli('accept', 'acme', status.pin, '--by', 'Tess')).toMatchObject({
    status: 1,
    err: expect.stringContaining('stale'),
  });
  expect(await world.cli('accept', 'acme', pin, '--by', 'Tess')).toMatchObject({
    status: 2,
    err: expect.stringContaining('--no-impact'),
  });
  for (const decision of [
    ['reject', '--reason', 'disputed', '--note', 'No.'],
    ['escalate', '--to', 'U0BEN', '--note', 'Yours.'],
    ['accept', '--update-needed'],
    ['undo'],
  ]) {
    const [now] = await json('status');
    expect(await json(decision[0], 'acme', now.pin, '--by', 'Tess', ...decision.slice(1))).toMatchObject([
      { event: decision[0] },
    ]);
  }

  await json('source', 'edit', 'acme', '--anchor', 'terms', '--select', '', '--name', 'Acme');
  await json('source', 'pause', 'acme');
  expect(await json('source', 'list')).toMatchObject([
    { name: 'Acme', paused: true, rule: { select: [], anchors: ['terms'] } },
  ]);
  expect(await json('check', '--force')).toEqual([]);
  expect((await world.cli('source', 'add', 'acme', url)).status).toBe(1);
  await json('source', 'remove', 'acme');
  expect([await json('status'), (await world.cli('status', 'acme')).status]).toEqual([[], 1]);
  expect((await json('history', 'acme')).filter(({ by }) => by === 'Tess')).toHaveLength(5);
});

test.each([
  [['http://a.example/'], 'https://'],
  [['https://a.example:8443/'], 'port'],
  [['https://me:pw@a.example/'], 'credentials'],
  [['https://0x7f.1/'], 'IP address'],
  [['https://[::1]/'], 'IP address'],
  [['https://a.example/', '--select', 'p['], 'p['],
  [['https://a.example/', '--drop-line', '(a'], '(a'],
  [['https://a.example/', '--every', '4m'], 'every: must be at least 5 minutes'],
  [['https://a.example/', '--at', '25:00'], 'at: must be a time'],
  [['https://a.example/', '--review-days', 'soon'], 'reviewDays'],
  [['https://a.example/', '--watch', 'all'], 'watch'],
  [['https://a.example/', '--language', 'de\r\nX: 1'], 'language'],
  [['https://a.example/', '--no-such-flag'], 'unknown option'],
])('source add %j is refused by name, and nothing is stored', async (rest, named) => {
  expect(await alone(['source', 'add', 'a', ...rest])).toMatchObject({
    status: 2,
    out: '',
    err: expect.stringContaining(named),
    stored: false,
  });
});

test.each([
  [{ SLACK_BOT_TOKEN: 'xoxb-secret' }, 'SLACK_CHANNEL'],
  [{ SMTP_URL: 'smtp://mail.example' }, 'SMALLPRINT_MAIL_TO'],
  [{ SMALLPRINT_TIME_ZONE: 'Mars/Olympus' }, 'SMALLPRINT_TIME_ZONE'],
  [{ SMALLPRINT_HOST_GAP_MS: '-1' }, 'SMALLPRINT_HOST_GAP_MS'],
  [{ SMALLPRINT_RETENTION_DAYS: 'always' }, 'SMALLPRINT_RETENTION_DAYS'],
  [{ DATABASE_URL: 'mysql://me:secret@db' }, 'DATABASE_URL'],
])('the settings %j are refused by name', async (settings, named) => {
  const { status, err, stored } = await alone(['status'], settings);
  expect([status, stored, err.includes(named), err.includes('secret')]).toEqual([2, false, true, false]);
});

test('extract needs no database, takes a rule file, and keeps a page from driving the terminal', async () => {
  const page = file('terms.html', terms('The fee is €10 today, \x9b31mred.'));
  const { status, out, stored } = await alone([
    'extract',
    page,
    'missing.html',
    '--rule',
    file('rule.yaml', '\ufeffmasks: today\rminLength: "5"\r\n'),
  ]);
  expect([status, stored, out.includes('€10'), /today|\x9b/.test(out)]).toEqual([1, false, true, false]);
  const short = await alone(['extract', '--json', file('short.html', '<p>Ended.')]);
  expect(JSON.parse(short.out)).toMatchObject({
    outcome: 'unreadable',
    reason: 'too_short',
    fingerprint: null,
    warnings: [],
    text: 'Ended.',
  });
});

test('preview shows what would be watched and what is left out, and stores nothing', async () => {
  const world = await startWorld({ mode: null });
  const url = world.site.serve(
    '/terms',
    fee(10).replace('<main>', '<nav><a href="/">Home</a><a href="/shop">Shop</a></nav><main>'),
  );
  expect((await world.cli('preview', url)).out).toMatch(/The fee is €10[^]*Left out: .*Home/);
  expect(await world.cli('preview', world.site.url('/none'), '--json')).toMatchObject({
    status: 0,
    rows: [{ outcome: 'error', reason: 'status' }],
  });
  expect(await world.context.store.sources.directory()).toEqual([]);
});

test('import is all or nothing, adds nothing the second time, and round-trips with export', async () => {
  const world = await startWorld({ mode: null });
  const sheet = file(
    'offers.csv',
    'url,name,select\na.example/terms,Terms,main\nb.example/terms,=Terms,\nc.example/,Broken,p[\n',
  );
  const ids = async () => (await world.cli('source', 'list', '--json')).rows.map(({ source }) => source);
  expect(await world.cli('import', sheet)).toMatchObject({ status: 1, out: expect.stringMatching(/^row 4: .*p\[/) });
  expect(await world.cli('import', sheet, '--dry-run', '--skip-bad')).toMatchObject({
    out: expect.stringMatching(/^ +watch: \w+, select: \["main"\]$/m),
    err: expect.stringContaining('2 sources would be added'),
  });
  expect(await ids()).toEqual([]);
  await world.cli('import', sheet, '--skip-bad');
  expect((await world.cli('import', sheet, '--skip-bad')).err).toContain('0 sources added, 2 already watched');
  const twice = file('twice.csv', 'url\nhttps://new.example/a\nhttps://new.example/a?utm_source=mail\n');
  expect((await world.cli('import', twice, '--dry-run')).err).toContain(
    '1 source would be added, 1 repeated in the file.',
  );

  const exported = (await world.cli('source', 'export')).out;
  const other = await startWorld({ mode: null });
  await other.cli('import', file('sources.yaml', exported));
  expect((await other.cli('source', 'export')).out).toBe(exported);
  expect((await other.cli('import', file('sources.yaml', exported.replace('main', 'article')))).err).toContain(
    '1 updated, 1 already watched',
  );
  expect((await world.cli('source', 'export', '--format', 'csv')).out).not.toMatch(/(^|,)"?=/m);

  const planFor = async (row: string) => {
    const one = file('one.csv', `url,id,name,language,watch,select,to\na.example/terms,${row}\n`);
    return (await world.cli('import', one)).err.match(/1 (source added|already watched)/)?.[1];
  };
  for (const row of ['german,,de,,,', ',Terms,fr,,,', 'nodes,,,markup,main,', 'opening,,,,main,Fees'])
    expect([await planFor(row), await planFor(row)], row).toEqual(['source added', 'already watched']);
  for (const row of [',,,,,', 'again,,DE,,,', 'german,,it,,,']) expect(await planFor(row), row).toBe('already watched');
});
