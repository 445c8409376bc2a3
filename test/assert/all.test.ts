import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { assertAll } from '../../src/assert/index.js';
import { runProgram } from '../../src/cli/program.js';
import { listening, sha256, useFiles, usePages } from './support.js';

const file = useFiles();
const serve = usePages();

async function run(path: string, network?) {
  const said = { out: '', err: '' };
  const terminal = { out: (text: string) => (said.out += text), err: (text: string) => (said.err += text) };
  const status = await runProgram(['assert-all', path, '--json'], terminal, { network, environment: {} });
  return {
    status,
    err: said.err,
    rows: said.out
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line)),
  };
}

const orders = (...names: string[]) =>
  `<table>${names.map((name) => `<tr><td><a href="https://agency.example/${name}.pdf">Order</a>`).join('')}</table>`;

const index = (source: string) => `
  - name: orders
    source: ${source}
    rule: { items: tbody tr, key: a@href }
    reviewed: { csv: fees.csv, column: source }
    acknowledged:
      - { key: https://agency.example/form.pdf, why: Changes the form only. }
      - { key: https://agency.example/withdrawn.pdf, why: No fees. }
    runbook: Update fees.csv.`;

file('fees.csv', 'fee;Source\r\n250;https://agency.example/fees.pdf\r\n');
file('annex.txt', 'Class A: 280 EUR');
file('reviewed.txt', 'Class A: 250 EUR');

test('every miss is reported with its runbook, and paths are relative to the file', async () => {
  const { site, url, via } = serve(orders('fees', 'form', 'new-1', 'new-2'));
  const path = file(
    'assertions.yml',
    `\ufeffassertions:
  - { name: annex, source: annex.txt, hash: ${sha256('Class A: 250 EUR')}, text: reviewed.txt, runbook: Ask legal. }
  - { name: 2026, source: absent.pdf, hash: ${'0'.repeat(64)} }
  - { name: dead, source: "${site.url('/none', 'dead.sites.example')}", hash: }
  - { source: annex.txt, hash: ${sha256('Class A: 280 EUR')} }${index(url)}`.replaceAll('\n', '\r\n'),
  );

  expect(await run(path, via.network)).toMatchObject({
    status: 1,
    err: '5 assertions: 1 held, 4 failed.\n',
    rows: [
      { name: 'annex', result: 'mismatch', runbook: 'Ask legal.', diff: expect.stringContaining('+Class A: 280') },
      { name: '2026', result: 'failed', message: expect.stringContaining('no such file') },
      { name: 'dead', result: 'failed', reason: 'status' },
      { name: 'annex.txt', result: 'match' },
      { name: 'orders', result: 'unreviewed', key: 'https://agency.example/new-1.pdf' },
      { name: 'orders', result: 'unreviewed', key: 'https://agency.example/new-2.pdf' },
      { name: 'orders', result: 'gone', key: 'https://agency.example/withdrawn.pdf' },
    ],
  });

  const { logger, warnings } = listening();
  expect(await assertAll(pathToFileURL(path), { ...via, logger })).toBe(false);
  expect(warnings.map((text) => /^(\w+): [^]*?(?:Runbook: (.*))?$/.exec(text)!.slice(1))).toEqual([
    ['annex', 'Ask legal.'],
    ['2026', undefined],
    ['dead', undefined],
    ['orders', 'Update fees.csv.'],
    ['orders', 'Update fees.csv.'],
    ['orders', undefined],
  ]);
  await expect(assertAll(path, { ...via, logger, throwOnMismatch: true })).rejects.toMatchObject({
    name: 'AssertionFailure',
    findings: { length: 5 },
  });
});

test('a key that has gone is said, and fails nothing', async () => {
  file('orders.html', orders('fees', 'form'));
  expect(await run(file('held.yml', `assertions:${index('orders.html')}`))).toMatchObject({
    status: 0,
    rows: [{ result: 'gone' }, { result: 'match' }],
  });
});

test('a host gets its gap between the assertions', async () => {
  const times: number[] = [];
  const { url, via } = serve((_, response) => {
    times.push(Date.now());
    response.end('a');
  });
  const entry = `\n  - { source: "${url}", hash: ${sha256('a')} }`;
  expect(await assertAll(file('twice.yml', `assertions:${entry}${entry}`), { ...via, hostGapMs: 150 })).toBe(true);
  expect(times[1] - times[0]).toBeGreaterThanOrEqual(145);
});

test.each([
  ['  - source: a\n    hsah: 1', /line 4: There is no key “hsah”/],
  ['  - name: a\n    hash: ""', /line 3: source: is missing/],
  ['  - source: a\n    hash: 9f2c', /line 4: The expected hash must have 64/],
  ['  - source: a', /line 3: Give a hash/],
  ['  - hash:\n    source: http://a.example', /line 4: The address must start with https/],
  ['  - source: a\n    hash:\n    rule:\n      links: all\n      select: "p[["', /line 7: .*p\[\[/],
  ['  - source: a\n    hash:\n    rule:\n      selct: p', /line 6: There is no key “selct”/],
  ['  - source: a\n    acknowledged:\n      - key: b', /line 5: why: is missing/],
  ['  - source: a\n    source: b', /line 4: the key “source” is repeated/],
  ['  - source: "a\n', /not valid YAML at line/],
  ['---\nassertions: []', /second document begins at line 4/],
  ['  - { source: a }\n  - { source: b }', /line 3: .*\n.*line 4: /],
])('the mistake in %j names its line, and nothing is fetched', async (mistake, message) => {
  const { site, url, via } = serve('a');
  const before = site.log.length;
  const path = file('wrong.yml', `assertions:\n  - { source: "${url}", hash: }\n${mistake}`);
  expect(await run(path, via.network)).toEqual({ status: 2, rows: [], err: expect.stringMatching(message) });
  expect(site.log).toHaveLength(before);
});

test.each(['', 'assertions: []', '- source: a'])('a file that asserts nothing does not pass: %j', async (content) => {
  expect(await run(file('empty.yml', content))).toMatchObject({ status: 2, err: expect.stringContaining('line 1') });
});
