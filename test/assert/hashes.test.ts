import { gzipSync } from 'node:zlib';
import { load } from 'cheerio';
import { describe, expect, it } from 'vitest';
import { MAX_FILE_BYTES } from '../../src/assert/files.js';
import { assertDomHash, assertFileHash, assertHtmlUrlHash, assertUrlHash } from '../../src/assert/index.js';
import { listening, sha1, sha256, useFiles, usePages } from './support.js';

const file = useFiles();
const serve = usePages();
const OTHER = '0'.repeat(64);

describe('hashes from zavod', () => {
  const HELLO = '1f09d30c707d53f3d16c530dd73d70a6ce7596a9';

  it('hold for a file and for a compressed body', async () => {
    expect(await assertFileHash(file('hello', 'hello, world!'), HELLO)).toBe(true);
    const { url, via } = serve({ body: gzipSync('hello, world!'), headers: { 'content-encoding': 'gzip' } });
    expect(await assertUrlHash(url, HELLO.toUpperCase(), via)).toBe(true);
  });

  it.each([
    ['<html><body>hello, World!</body></html>', undefined, '4518135c05e0706c0a34168996517bb3f28d94b5'],
    [
      '<div><p id="B" class="a">Fee&nbsp;5 &amp; <br>É<!--c--></p>Tail</div>',
      'p',
      '1c56fee51616e2e420b7129b4e78e362e0c15b5a',
    ],
    ['<p>A<script>x<1</script><style>b{}</style></p>', 'p', '604af1eb3ea0f55e2cf97382066fe673db938959'],
    ['<div><p>A</p>tail<!--c-->more</div><p>B</p>', 'p', sha1('atail')],
  ])('hold for the text of %s', async (html, select, hash) => {
    const $ = load(html);
    const { url, via } = serve(html);
    const path = select && `.//${select}`;
    expect(await assertDomHash(html, hash, { textOnly: true, select })).toBe(true);
    expect(await assertDomHash(select ? $(select) : $.root(), hash, { textOnly: true })).toBe(true);
    expect(await assertHtmlUrlHash(url, hash, { textOnly: true, path, ...via })).toBe(true);
  });

  it.each([
    ['.//table/tr', 'a'],
    ['.//table/tbody/tr', 'a'],
    ['.//table', 'astrayb'],
  ])('hold for %s in a table that a browser would rearrange', async (path, text) => {
    const { url, via } = serve('<table><tr><td>A</td></tr><!--c--><div>stray</div><tr><td>B</td></tr></table>');
    expect(await assertHtmlUrlHash(url, sha1(text), { textOnly: true, path, ...via })).toBe(true);
  });

  it('leave out what follows the end of the page', async () => {
    expect(await assertDomHash('<html><p>A</p></html><script>b</script>', sha1('a'), { textOnly: true })).toBe(true);
  });

  it.each(['Just a moment...', '404 Not Found'])('take “%s” for no change, and for no match', async (title) => {
    const options = { textOnly: true, throwOnMismatch: true };
    const error = await assertDomHash(`<h1>${title}</h1>`, HELLO, options).catch((thrown) => thrown);
    expect(error.findings[0].result).toBe('unreadable');
  });

  it('have no value for an empty text', async () => {
    const { warnings, logger } = listening();
    expect(await assertDomHash('<p> </p>', sha1(''), { textOnly: true, select: 'p', logger })).toBe(false);
    expect(warnings).toHaveLength(1);
  });

  it('read a page without a charset in its header as Latin-1', async () => {
    const { url, via } = serve({ body: '<meta charset="utf-8"><p>€</p>', headers: { 'content-type': 'text/html' } });
    expect(await assertHtmlUrlHash(url, sha1('â\x82¬'), { textOnly: true, ...via })).toBe(true);
  });

  it('are not reported as a change for markup', async () => {
    const [html, hash] = ['<html><body>hello, World!</body></html>', '4b5f0790985812c511f5d01e807c739625104288'];
    const error = await assertDomHash(html, hash, { throwOnMismatch: true }).catch((thrown) => thrown);
    expect(error.message).toMatch(/cannot be compared/);
    expect(error.findings[0].result).toBe('incomparable');
    expect(await assertDomHash(html, error.findings[0].actual)).toBe(true);
  });
});

describe('a mismatch', () => {
  it('warns with both hashes, the figures, the diff and the runbook', async () => {
    const { warnings, logger } = listening();
    const path = file('fees.txt', 'Fees\nPay €12.\n');
    const options = { logger, reviewedText: '\ufeffFees\r\nPay €10.\r\n', runbook: 'Update fees.csv.' };
    expect(await assertFileHash(path, OTHER, options)).toBe(false);
    expect(warnings.join().split('\n')).toEqual([
      `${path} has changed since it was reviewed.`,
      `Expected: ${OTHER}`,
      `Actual:   ${sha256('Fees\nPay €12.\n')}`,
      'Figure:   €10 → €12',
      ...['--- reviewed', '+++ now', '@@ -1,2 +1,2 @@', ' Fees', '-Pay €10.', '+Pay €12.'],
      'Runbook: Update fees.csv.',
    ]);
  });

  it('throws on request, and then does not warn', async () => {
    const { warnings, logger } = listening();
    await expect(assertFileHash(file('a', 'a'), OTHER, { logger, throwOnMismatch: true })).rejects.toMatchObject({
      name: 'AssertionFailure',
      findings: [{ result: 'mismatch', actual: sha256('a') }],
    });
    expect(warnings).toEqual([]);
  });

  it('tells the hash where none is expected yet, and refuses what is no hash', async () => {
    const { warnings, logger } = listening();
    expect(await assertFileHash(file('a', 'a'), '', { logger })).toBe(false);
    expect(warnings[0]).toContain(sha256('a'));
    await expect(assertFileHash(file('a', 'a'), 'abc')).rejects.toMatchObject({ code: 'invalid' });
  });

  it('hashes a file that is too large to parse', async () => {
    const body = Buffer.alloc(MAX_FILE_BYTES + 1);
    expect(await assertFileHash(file('large', body), sha256(body))).toBe(true);
  });
});

describe('a document', () => {
  const html = (fee, attribute = '') => `<nav>Menu</nav><main ${attribute}><p>Pay ${fee} now.</p></main>`;

  it('has the same hash as a string and as a cheerio selection', async () => {
    for (const [textOnly, text] of [
      [true, 'Pay €5 now.'],
      [false, '<main>\n<p>Pay €5 now.</p>\n</main>'],
    ]) {
      expect(await assertDomHash(html('€5'), sha256(text), { select: 'main', textOnly })).toBe(true);
      expect(await assertDomHash(load(html('€5'))('main'), sha256(text), { textOnly })).toBe(true);
    }
  });

  it('may change its markup under textOnly, but not a letter’s case', async () => {
    const options = { select: 'main', textOnly: true, ...listening() };
    expect(await assertDomHash(html('<b>EUR</b>', 'class="x"'), sha256('Pay EUR now.'), options)).toBe(true);
    expect(await assertDomHash(html('eur'), sha256('Pay EUR now.'), options)).toBe(false);
  });

  it.each([
    [null, {}, /not found/],
    [load('<p>')('main'), {}, /not found/],
    [html('€5'), { select: '#gone' }, /matches “#gone”/],
    [html('€5'), { expect: ['table'] }, /“table”, but found 0/],
  ])('fails where there is nothing to hash: %#', async (dom, options, message) => {
    const { warnings, logger } = listening();
    expect(await assertDomHash(dom, OTHER, { ...options, logger })).toBe(false);
    expect(warnings[0]).toMatch(message);
  });
});

describe('a source that cannot be had', () => {
  it.each([
    [{ status: 404, body: 'gone' }, 'status'],
    ['<title>Just a moment...</title><h1>Verify you are human</h1>', 'challenge'],
  ])('throws: %j', async (page, reason) => {
    const { url, via } = serve(page);
    await expect(assertUrlHash(url, OTHER, via)).rejects.toMatchObject({ name: 'SourceError', reason });
    await expect(assertHtmlUrlHash(url, OTHER, via)).rejects.toMatchObject({ name: 'SourceError', reason });
  });

  it('throws for a missing file and a forbidden address', async () => {
    await expect(assertFileHash(`${file('a', '')}.missing`, OTHER)).rejects.toMatchObject({ code: 'ENOENT' });
    const { url, via } = serve('a');
    await expect(assertUrlHash(url.replace('https', 'http'), OTHER, via)).rejects.toMatchObject({ code: 'invalid' });
  });
});

it('asks a host for one thing at a time, and for robots.txt once', async () => {
  const { site, url, via } = serve('a');
  expect(await Promise.all([1, 2, 3].map(() => assertUrlHash(url, sha256('a'), via)))).toEqual([true, true, true]);
  const requests = site.log.filter(({ host }) => host === new URL(url).host);
  expect(requests.map(({ path, alongside }) => `${path} ${alongside}`)).toEqual([
    '/robots.txt 0',
    ...Array(3).fill('/page 0'),
  ]);
});
