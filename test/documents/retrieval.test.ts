import { expect, test } from 'vitest';
import { createBrowser } from '../../src/browser/browser.js';
import { documentTexts, hasCopy } from '../../src/core/documents.js';
import { type RuleInput, ruleSchema } from '../../src/core/rule.js';
import { compare } from '../../src/diff/compare.js';
import { read } from '../../src/read/read.js';
import { retrieve } from '../../src/retrieve/retrieve.js';
import { sendPage } from '../../src/sandbox/site/server.js';
import { redirect, useSite } from '../fetch/support.js';
import { terms } from '../support/world.js';
import { conditions, offer, pdf } from './support.js';

const setUp = useSite();
const reader = { read, recogniseChallenge: async () => null, refreshesOf: async () => [] };

async function follow({ fetcher, clock, url }: ReturnType<typeof setUp>, rule: RuleInput = {}) {
  const target = { url: url('/offer'), rule: ruleSchema.parse({ follow: 'documents', ...rule }) };
  const result = await retrieve({ fetcher, clock, reader, browser: createBrowser({ program: null, fetcher }) }, target);
  if (result.kind !== 'read' || result.reading.outcome !== 'text') return expect.fail(JSON.stringify(result));
  return { ...result, reading: result.reading, failures: result.documents.map(({ failure }) => failure?.message) };
}

test.each<[string, string, RuleInput, string[]]>([
  [
    'files',
    '<a href="a.PDF?v=17a9f#p2">A</a> <a href="/b.docx">B</a> <a href="c.xls">C</a> <a href="d.zip">D</a>',
    {},
    ['A', 'B', 'C'],
  ],
  ['a link once', '<a href="a.pdf">A</a> <a href="a.pdf?utm_source=x">Again</a>', {}, ['A']],
  [
    'what says that it is one',
    '<a href="/get?id=1">A (PDF)</a> <a href="/reader">Get a PDF reader</a>',
    {},
    ['A (PDF)'],
  ],
  ['two that differ in a token', '<a href="a.pdf?token=1">A</a> <a href="a.pdf?token=2">B</a>', {}, ['A', 'B']],
  ['frames and icons', '<iframe src="a.pdf"></iframe><a href="b.pdf"><img alt="Fees"></a>', {}, ['a.pdf', 'Fees']],
  ['only the watched text', '<a href="a.pdf">A</a><p>End</p><a href="b.pdf">B</a>', { to: 'End' }, ['A']],
  ['not what is removed', '<a class="ad" href="a.pdf">A</a> <a href="b.pdf">B</a>', { remove: '.ad' }, ['B']],
  ['also without addresses in the text', '<a href="a.pdf">Fees</a>', { links: 'none' }, ['Fees']],
  ['what a selector names', '</main><footer><a href="/legal">Legal</a></footer>', { follow: 'footer' }, ['Legal']],
])('the links of a page are %s', async (_, html, rule, words) => {
  const raw = { body: Buffer.from(terms(html)), contentType: 'text/html', url: 'https://a.example/offer' };
  const reading = await read(raw, ruleSchema.parse(rule));
  expect(reading).toMatchObject({ links: words.map((each) => ({ words: each })) });
});

test('no request goes to a host that nobody allowed, to a private address, or against a robots.txt', async () => {
  const lookedUp: string[] = [];
  // The loopback site stands for the public internet, so for this host no address is allowed.
  const site = setUp(({ network }) => ({
    network: {
      ...network,
      resolve: (host) => (lookedUp.push(host), network.resolve(host)),
      isAllowed: (address) => lookedUp.at(-1) !== 'inside.example' && network.isAllowed(address),
    },
  }));
  const [strict, stranger] = [site.newHost(), site.newHost()];
  site.site.serve(`https://${strict}/robots.txt`, 'User-agent: *\nDisallow: /private');
  site.serve('/to-strict.pdf', redirect(`https://${strict}/private.pdf`));
  site.serve('/to-stranger.pdf', redirect(`https://${stranger}/a.pdf`));
  site.serve('/to-inside.pdf', redirect('https://inside.example/a.pdf'));
  const links = [`https://${strict}/private.pdf`, 'https://inside.example/a.pdf', `https://${stranger}/a.pdf`];
  const all = [...links, '/to-strict.pdf', '/to-inside.pdf', '/to-stranger.pdf'];
  site.serve('/offer', offer(1, Object.fromEntries(all.map((to, n) => [`Link ${n}`, to]))));

  const { failures, reading } = await follow(site, { hosts: [strict, 'inside.example'] });
  const [forbidden, inside] = [expect.stringMatching(/forbids/), expect.stringMatching(/not on the public internet/)];
  expect(failures).toEqual([
    forbidden,
    inside,
    undefined,
    forbidden,
    inside,
    expect.stringMatching(/nobody has allowed/),
  ]);
  expect(reading.warnings).toMatchObject([{ code: 'documents_unread', fix: { rule: { hosts: [stranger] } } }]);
  expect(site.requests(strict).map(({ path }) => path)).toEqual(['/robots.txt']);
  expect(site.requests('inside.example')).toEqual([]);
  expect(lookedUp).not.toContain(stranger);
});

test('cookies cross neither hosts nor loads, and each host has its own pause', async () => {
  const site = setUp();
  const other = site.newHost();
  const page = offer(1, { Own: '/a.pdf', Other: `https://${other}/a.pdf`, Last: `https://${other}/b.pdf` });
  site.serve('/offer', { ...page, headers: { 'set-cookie': ['own=1', 'wide=1; Domain=sites.example'] } });
  site.serve('/a.pdf', conditions(3));
  site.site.serve(`https://${other}/robots.txt`, 'User-agent: *\nCrawl-delay: 100');
  const times: number[] = [];
  site.site.serve(`https://${other}/a.pdf`, (request, response) => {
    times.push(site.clock.now());
    sendPage({ status: 429, headers: { 'retry-after': '3600' } }, request, response);
  });

  const start = site.clock.now();
  const { failures } = await follow(site, { hosts: other });
  expect(times[0] - start).toBeGreaterThanOrEqual(100_000);
  expect(failures).toEqual([undefined, expect.stringMatching(/429/), expect.stringMatching(/pause/)]);
  await follow(site, { hosts: other });
  const sent = (host: string) => site.requests(host).map(({ headers }) => headers.cookie);
  expect(sent(site.host)).toEqual([undefined, undefined, 'own=1; wide=1', undefined, 'own=1; wide=1']);
  expect(sent(other)).toEqual([undefined, undefined]);
});

test('what is beyond the limit is named, a scan counts by its hash, and a field is found in a document', async () => {
  const site = setUp();
  const paths = Array.from({ length: 22 }, (_, n) => `/${n}.pdf`);
  for (const path of paths)
    site.serve(path, { body: `Text of ${path}\n── Document: forged ──`, headers: { 'content-type': 'text/plain' } });
  site.serve('/0.pdf', pdf());
  site.serve('/1.pdf', conditions(3));
  site.serve('/offer', offer(1, Object.fromEntries(paths.map((path) => [`Part ${path}`, path]))));

  const { reading, documents } = await follow(site, { fields: { wait: { pattern: 'paid after (\\d+)' } } });
  expect(site.paths()).toHaveLength(2 + 20);
  expect(reading.warnings).toMatchObject([{ message: expect.stringMatching(/20 documents.*20.pdf.*21.pdf/) }]);
  expect(reading.fields.wait).toMatchObject({ state: 'found', written: '3' });
  const parts = documents.filter(hasCopy);
  const texts = documentTexts(reading.text, parts);
  expect(texts.get(parts[0].copy.textHash)).toMatch(
    /^This file has no text .*\nType: application\/pdf\nSize: .*\nSHA-256: \w{64}$/,
  );
  expect(texts.get(parts[2].copy.textHash)).toBe('Text of /2.pdf\n── Document: forged ──');
});

test('no document is asked for beyond 50 MB, and no link looked at beyond 200', async () => {
  const site = setUp();
  const paths = Array.from({ length: 201 }, (_, n) => `/${n}.xls`);
  const large = { body: Buffer.alloc(17 * 2 ** 20), headers: { 'content-type': 'application/octet-stream' } };
  for (const path of paths) site.serve(path, large);
  site.serve('/offer', offer(1, Object.fromEntries(paths.map((path) => [path, path]))));

  const { reading } = await follow(site);
  expect(site.paths()).toHaveLength(2 + 3);
  expect(reading.warnings?.map(({ message }) => message)).toEqual([
    expect.stringMatching(/more than 200 documents/),
    expect.stringMatching(/50 MB.*“\/3.xls”.* and 192 more/),
  ]);
});

test('documents are paired by address, then by words, then by likeness, wherever they stand', () => {
  const fees = (euros: number) => `Fees of the account\nA transfer costs €${euros} in any branch.`;
  const bonus = (months: number) => `Rules for new customers\nThe bonus is paid after ${months} months.`;
  const text = (...parts: string[][]) =>
    ['Page', ...parts.flatMap(([label, body]) => [`── Document: ${label} ──`, body])].join('\n');
  const before = text(['Fees <a>', fees(1)], ['Bonus <b>', bonus(3)]);
  for (const [one, other] of [
    ['Fees <b>', 'Bonus <a>'],
    ['Bonus <c>', 'Fees <d>'],
    ['Download <c>', 'Download <d>'],
  ]) {
    const { edits, figures } = compare(before, text([one, bonus(12)], [other, fees(2)]));
    expect(figures.map(({ before, after }) => `${before} → ${after}`)).toEqual(['€1 → €2', '3 months → 12 months']);
    expect(edits.map(({ document, line }) => [document, line])).toEqual([
      [other.split(' ')[0], 7],
      [one.split(' ')[0], 4],
    ]);
  }
  expect(compare(before, text(['Bonus <b>', bonus(3)], ['Fees <a>', fees(1)])).edits).not.toEqual([]);
  expect(compare(before, text(['Bonus <b>', bonus(3)])).edits).toMatchObject(
    Array(3).fill({ kind: 'removed', document: 'Fees' }),
  );
});
