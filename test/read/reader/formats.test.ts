import { describe, expect, it } from 'vitest';
import { ruleSchema } from '../../../src/core/rule.js';
import { checkRule } from '../../../src/read/check-rule.js';
import { formatOf } from '../../../src/read/formats.js';
import { read } from '../../../src/read/read.js';
import { makePdf } from '../../support/pdf.js';
import { clauses, page, raw, readPage, rule, textOf } from './helpers.js';

const readAs = (watch, body, type: string | null, input = {}) =>
  read(raw(body, type), rule({ watch, minLength: 1, ...input }));
const DOWNLOAD = 'application/octet-stream';

describe('the format of a response', () => {
  it.each([
    ['json', '{"a": "<p>x</p>"}', 'text/html'],
    ['json', '42', 'application/json'],
    ['html', page('T', 'x'), 'application/json'],
    ['html', page('T', 'x'), 'text/plain'],
    ['html', `Notice: line 3\n${page('T', 'x')}`, DOWNLOAD],
    ['html', 'Fees<br>None', 'text/html'],
    ['html', '<h1>Bad gateway</h1>', 'application/xml'],
    ['html', `<?xml version="1.0"?>${page('T', 'x')}`, 'text/xml'],
    ['plain', '<p align="center">Logo</p>\n# Terms', 'text/markdown'],
    ['plain', `Write this:\n${page('T', 'x')}\nand that.`, DOWNLOAD],
    ['plain', '<Company> terms\nFee: 5', null],
    ['plain', 'zone;fare\nA;4', 'application/vnd.ms-excel'],
    ['xml', '<fees><p>5</p></fees>\n', DOWNLOAD],
    ['feed', '<rss><channel><![CDATA[<html>]]></channel></rss>', 'text/plain'],
    ['feed', Buffer.from('\ufeff<?xml version="1.0"?><feed/>', 'utf16le'), null],
    ['binary', '{\\rtf1 Fees}', null],
  ])('is %s for %j as %s', (format, body, type) => {
    expect(formatOf(raw(body, type))).toBe(format);
  });

  it.each([DOWNLOAD, 'text/html', 'application/json', 'application/pdf', 'text/xml'])(
    'loses nothing of a text sent as %s',
    async (type) => {
      const notes = 'Notes for partners\nPut our name in the <title> of your page.\nYour share is 8 percent.';
      expect((await readAs('text', notes, type)).text).toBe(notes);
    },
  );

  it('reads as text what only looks like JSON, and JSONP either way', async () => {
    for (const body of ['fares({"a":9.50});', '{"a":1}\n{"a":2}']) {
      for (const watch of ['text', 'auto']) expect((await readAs(watch, body, 'application/json')).text).toBe(body);
    }
    expect((await readAs('json', 'fares({"a":9.50});', 'application/json')).text).toBe('a: 9.50');
    expect((await readAs('text', '{"a": 1}', 'text/plain')).text).toBe('{"a": 1}');
    expect(await readAs('auto', '{"a": [1', 'application/json')).toMatchObject({ reason: 'malformed' });
  });
});

describe('watch: auto', () => {
  it.each([
    ['html', 'text', page('T', clauses(3))],
    ['plain', 'text', 'Fee: 5'],
    ['xml', 'text', '<?xml version="1.0"?><fee>5</fee>'],
    ['json', 'json', '{"fee":5}'],
    ['pdf', 'pdf', makePdf([['Fee: 5']])],
  ])('reads %s as the kind %s does, and only a page need be long', async (format, kind, body) => {
    const reading = await read(raw(body, null), rule({ watch: 'auto' }));
    expect(reading).toMatchObject({ outcome: 'text', format, text: (await readAs(kind, body, null)).text });
  });

  it('refuses a short page', async () => {
    expect(await readPage('<p>Fee: 5', { watch: 'auto' })).toMatchObject({ reason: 'too_short' });
  });
});

describe('a feed', () => {
  const rss = (built: string, style: string, published = (n: number) => `${n} May`) =>
    `<rss><channel><title>News</title><lastBuildDate>${built}</lastBuildDate><generator>${built}</generator>${[1, 2]
      .map(
        (n) =>
          `<item><pubDate>${published(n)}</pubDate><description><![CDATA[<p class="${style}">Fee <b>${n}</b></p><p>End]]></description></item>`,
      )
      .join('')}</channel></rss>`;

  it('reads as its entries, without the time of the build or the markup inside', async () => {
    for (const feed of [rss('10:00', 'a'), rss('11:00', 'b')]) {
      expect((await readAs('text', feed, null)).text).toBe('News\n1 May\nFee 1\nEnd\n2 May\nFee 2\nEnd');
    }
    expect(
      (
        await readAs(
          'text',
          rss('10:00', 'a', () => '10:00'),
          null,
        )
      ).text,
    ).toBe('News\nFee 1\nEnd\nFee 2\nEnd');
    expect((await readAs('text', rss('10:00', 'a'), null, { select: 'lastBuildDate' })).text).toBe('10:00');
  });

  it('reads each kind of text in Atom', async () => {
    const entry = `<title type="html">&lt;b>A&lt;/b></title><summary type="text">&lt;b>B&lt;/b></summary><content type="xhtml"><div><p>C<b>D</b></p></div></content>`;
    expect((await readAs('text', `<feed><updated>now</updated><entry>${entry}</entry></feed>`, null)).text).toBe(
      'A\n<b>B</b>\nCD',
    );
  });
});

describe('keepLines and order', () => {
  const list = (...items: string[]) => `<h1>Day pass</h1><ul>${items.map((item) => `<li>${item}`).join('')}</ul>`;

  it('keeps only matching lines, with an anchor among the others', async () => {
    const input = { keepLines: ['€', '^Free'], masks: '€', anchors: 'Day pass' };
    expect((await readPage(list('A €4', 'Note', 'Free ride'), input)).text).toBe('A 4\nFree ride');
    expect(await readPage(list('Note'), input)).toMatchObject({ reason: 'no_match', text: 'Day pass\nNote' });
    expect(await textOf(list('Note'), input)).toBe('');
  });

  it('ignores the order of lines only on request', async () => {
    expect(await textOf(list('B', 'A'))).not.toBe(await textOf(list('A', 'B')));
    expect(await textOf(list('B', 'A'), { order: 'ignore' })).toBe('A\nB\nDay pass');
  });

  it('sorts the lists of JSON by what is watched of each member, and sees two members swap a price', async () => {
    const textFor = async (...members) =>
      (await readAs('json', JSON.stringify(members), null, { order: 'ignore', dropLines: 'at:' })).text;
    const text = await textFor({ at: 1, zone: 'A', fare: 4 }, { at: 2, zone: 'B', fare: 6 });
    expect(await textFor({ at: 3, zone: 'B', fare: 6 }, { at: 4, zone: 'A', fare: 4 })).toBe(text);
    expect(await textFor({ at: 1, zone: 'A', fare: 6 }, { at: 2, zone: 'B', fare: 4 })).not.toBe(text);
  });

  it('leave no trace in a rule when they say nothing', () => {
    expect(ruleSchema.parse({ keepLines: [], order: 'keep' })).toStrictEqual(ruleSchema.parse({}));
  });
});

describe('a JSON path on a page', () => {
  const block = (json: string, type = 'application/ld+json') => `<script type="${type}">${json}</script>`;
  const product = '{"@type":"Product","note":"two\nlines","offers":{"price":9.50}}';
  const select = '$.offers.price';

  it.each(['json', 'text', 'auto'])('reads its JSON-LD under %s, past a broken block', async (watch) => {
    const html = page('Pass', clauses(2) + block('{"a":') + block(product));
    const reading = await readPage(html, { watch, select, fields: { price: { type: 'number', select } } });
    expect(reading).toMatchObject({ text: 'offers.price: 9.50', fields: { price: { state: 'found' } } });
  });

  it('finds a thing in a graph, and the data of a page that is otherwise empty', async () => {
    expect(await textOf(page('Pass', block(`{"@graph":[${product}]}`)), { select })).toBe(
      '@graph[].offers.price: 9.50',
    );
    const shell = page(
      'Shop',
      `<div id="root"></div><script src="app.js"></script>${block(product, 'application/json')}`,
    );
    expect(await textOf(shell, { select })).toBe('offers.price: 9.50');
  });

  it('tells a page without the data, and an error page that has some', async () => {
    expect(await readPage(page('Pass', clauses(2)), { select })).toMatchObject({ reason: 'no_match' });
    expect(await readPage(page('404', `<h1>Page not found</h1>${block(product)}`), { select })).toMatchObject({
      reason: 'wrong_page',
    });
  });

  it.each([{ select: ['main', select] }, { select: '$.[' }, { keepLines: '(' }, { watch: 'bytes', order: 'ignore' }])(
    'is checked with the rule: %j',
    async (input) => expect(checkRule(rule(input))).rejects.toMatchObject({ code: 'invalid' }),
  );
});
