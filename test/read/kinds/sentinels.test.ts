import { describe, expect, it } from 'vitest';
import { ruleSchema } from '../../../src/core/rule.js';
import { checkRule } from '../../../src/read/check-rule.js';
import { uncited } from '../../../src/read/sentinels/cited.js';
import { MAX_ITEMS, MAX_KEY_LENGTH } from '../../../src/read/sentinels/read-sentinels.js';
import { CHALLENGE, failure, readAs } from './support.js';

const index = (body, keys, type = null) => readAs({ watch: 'sentinels', ...keys }, body, type);
const keysOf = async (...args) => (await index(...args)).items?.map(({ key }) => key);
const row = (file, title = file) => `<tr><td>${title}</td><td><a href="${file}">PDF</a></td></tr>`;
const table = (...rows) => `<title>Orders</title><table><tr><th>Title</th><th>File</th></tr>${rows.join('')}</table>`;
const rule = { items: 'tr', key: 'a@href', context: 'td:first-child' };
const DOCS = 'https://agency.example/docs';

describe('an HTML index', () => {
  it('gives its items sorted, once each, with links resolved', async () => {
    expect(await index(table(row('b.pdf', 'Bee'), row('/a.pdf', 'Ay'), row('./b.pdf', 'Bee')), rule)).toMatchObject({
      text: `https://agency.example/a.pdf\n${DOCS}/b.pdf`,
      title: 'Orders',
      items: [
        { parts: ['https://agency.example/a.pdf'], context: 'Ay' },
        { key: `${DOCS}/b.pdf`, context: 'Bee' },
      ],
    });
  });

  it('keeps its fingerprint when the order or a context changes', async () => {
    const { fingerprint } = await index(table(row('a'), row('b')), rule);
    expect(await index(table(row('b', 'Renamed'), row('a')), rule)).toMatchObject({ fingerprint });
  });

  it.each([
    ['a.pdf;jsessionid=AB12?id=7', 'a.pdf?id=7'],
    ['a.pdf?X-Amz-Date=1&X-Amz-Signature=ab', 'a.pdf'],
    ['get?f=a%20b&Expires=1&Signature=ab&Key-Pair-Id=K&PHPSESSID=9', 'get?f=a%20b'],
    ['get?f=a%20b&utm_source=x&policy=7&expires=2026', 'get?f=a%20b&utm_source=x&policy=7&expires=2026'],
  ])('leaves only the session and the signature out of the key %s', async (link, key) => {
    const { items } = await index(table(row(link)), rule);
    expect(items).toMatchObject([{ key: `${DOCS}/${key}` }]);
    expect(uncited(items, [`${DOCS}/${link}`])).toEqual([]);
  });

  it('notices a second document in a row', async () => {
    const two = '<tr><td><a href="a">Rule</a> <a href="b">Correction</a></td></tr>';
    expect(await keysOf(table(two), rule)).toEqual([`${DOCS}/a`, `${DOCS}/b`]);
  });

  it.each([
    [{ items: 'li', key: ['@id', 'time@datetime'] }, ['x | 2026-01-02']],
    [{ items: 'a', key: '.' }, ['One']],
    [{ items: 'li', key: 'xpath:.//a/@href' }, ['https://cdn.example/1?s=9']],
    [{ items: 'a', key: '@href', masks: '\\?s=\\d+' }, ['https://cdn.example/1']],
  ])('has keys by %j', async (keys, expected) => {
    const page =
      '<base href="https://cdn.example/"><ul><li id="x"><time datetime="2026-01-02"></time><a href="1?s=9">One</a></ul>';
    expect(await keysOf(page, keys)).toEqual(expected);
  });

  it.each([{ select: '#new' }, { remove: '#old' }, { dropLines: '/b$' }])('is narrowed by %j', async (keys) => {
    const page = `<div id="new">${table(row('a'))}</div><div id="old">${table(row('b'))}</div>`;
    expect(await keysOf(page, { ...rule, ...keys })).toEqual([`${DOCS}/a`]);
  });

  it('seeks anchors in the whole page', async () => {
    expect(await index(table(row('a')), { ...rule, anchors: 'orders' })).toMatchObject({ outcome: 'text' });
  });

  it.each([
    [table(), {}, failure('no_match', /no items/)],
    [table(row('a'), '<tr><td>Draft</td></tr>'), {}, failure('no_match', /Item 3 .* no “a@href”/)],
    [table(row('')), {}, failure('no_match', /no “a@href”/)],
    [table(row('a')), { anchors: 'Rulings' }, failure('anchor')],
    [table(row('a')), { expect: [{ select: 'th', oneOf: 'Title' }] }, failure('guard', /“File”/)],
    [table(row('x'.repeat(MAX_KEY_LENGTH))), {}, failure('too_complex', /2000 characters/)],
    [table(row('a').repeat(MAX_ITEMS + 1)), {}, failure('too_complex', /10,000 items/)],
    ['<div><a href="a">A</a>'.repeat(12), { items: 'div' }, failure('too_complex', /10 deep/)],
    [CHALLENGE, { items: 'li' }, failure('challenge')],
    ['[{"id":1}]', {}, failure('content_type', /JSON path/)],
  ])('is unreadable: %#', async (body, keys, reading) => {
    expect(await index(body, { ...rule, ...keys })).toMatchObject(reading);
  });
});

describe('a feed', () => {
  const RSS = `<?xml version="1.0"?><rss><channel><title>News</title>
    <item><title><![CDATA[A & B]]></title><link>/a?x=1&amp;y=2</link><dc:date>2026-01-02</dc:date>
    <description>&lt;p&gt;New &lt;b&gt;rule&lt;/b&gt;&lt;/p&gt;</description></item>
    <item><title>C</title><link>c</link><dc:date>2026-01-03</dc:date></item></channel></rss>`;
  const items = { items: 'item', key: ['link', 'dc\\:date'], context: ['title', 'description'] };

  it.each(['application/rss+xml', 'text/html', 'text/plain', null])('is read when served as %s', async (type) => {
    expect((await index(RSS, items, type)).items[0]).toMatchObject({
      key: 'https://agency.example/a?x=1&y=2 | 2026-01-02',
      context: 'A & B | New rule',
    });
  });

  it('resolves Atom links against xml:base', async () => {
    const atom = '<feed xmlns="http://www.w3.org/2005/Atom" xml:base="/law/"><entry><link href="1"/></entry></feed>';
    expect(await keysOf(atom, { items: 'entry', key: 'link@href' })).toEqual(['https://agency.example/law/1']);
  });

  it('is unreadable wherever it is cut off', async () => {
    for (let length = 0; length < RSS.length; length++) {
      expect((await index(RSS.slice(0, length), items, 'text/xml')).outcome, `at ${length}`).toBe('unreadable');
    }
  });

  it('names a tag that is not closed', async () => {
    expect(await index(RSS.replace('</item>', ''), items)).toMatchObject(failure('malformed', /<item> is never/));
  });
});

describe('a JSON index', () => {
  const body = '{"docs":[{"id":9007199254740993,"file":{"url":"/a.pdf"},"note":null},{"id":2,"file":{"url":"../b"}}]}';

  it.each(['$.docs[*]', '$.docs'])('has items at %s', async (items) => {
    expect(await keysOf(body, { items, key: ['id', '$.file.url'], context: 'note' })).toEqual([
      '2 | https://agency.example/b',
      '9007199254740993 | https://agency.example/a.pdf',
    ]);
  });

  it('may be a plain list', async () => {
    expect(await keysOf('["1.10", "1.9"]', { items: '$[*]', key: '.' })).toEqual(['1.10', '1.9']);
  });

  it('takes null and an empty list for no key and no items', async () => {
    expect(await index(body, { items: '$.docs', key: 'note' })).toMatchObject(failure('no_match', /Item 1/));
    expect(await index('{"docs":[]}', { items: '$.docs', key: 'id' })).toMatchObject(failure('no_match', /no items/));
  });
});

describe('a reviewed CSV', () => {
  const A = 'https://a.example';
  const isCited = (parts, cell) => uncited([{ parts, key: parts.join(' | '), context: '' }], [cell]).length === 0;

  it.each([
    [[`${A}/r%C3%A8gle%201.pdf`], `${A}/règle 1.pdf`],
    [[`${A}/r%C3%A8gle`], ' HTTPS://A.example/r%c3%a8gle '],
    [[`${A}/2`], `${A}/1; ${A}/2`],
    [[`${A}/1`], `${A}/1,${A}/2`],
    [[`${A}/1`], `See ${A}/1\n${A}/2`],
    [[`${A}/a,b;c`], `${A}/a,b;c`],
    [['2026-01-02'], '2025-05-05; 2026-01-02'],
    [['SR 1', '2026-01-02'], 'SR 1|2026-01-02'],
    [[`${A}/1`, '2026-01-02'], `${A}/1 | 2026-01-02`],
  ])('cites %j with %j', (parts, cell) => expect(isCited(parts, cell)).toBe(true));

  it.each([
    [[`${A}/1`], `${A}/12`],
    [[`${A}/1`], `${A}/1?v=2`],
    [[`${A}/1`], `${A}/1;v=2`],
    [[`${A}/1`], 'http://a.example/1'],
    [[`${A}/a/b`], `${A}/a%2Fb`],
    [[`${A}/Doc`], `${A}/doc`],
    [[`${A}/1`], `https://archive.example/web/${A}/1`],
    [['12'], 'see page 12'],
    [['2026'], 'May 3, 2026'],
    [[`${A}/1`, '2026-01-02'], `${A}/1`],
    [['SR 1', '2026'], 'SR 1 | 2025; SR 2 | 2026'],
    [[';'], ''],
  ])('does not cite %j with %j', (parts, cell) => expect(isCited(parts, cell)).toBe(false));
});

describe('checking a rule', () => {
  const check = (keys) => checkRule(ruleSchema.parse(keys));

  it.each([
    [{ watch: 'sentinels', key: 'a' }, 'items'],
    [{ watch: 'sentinels', items: 'li' }, 'key'],
    [{ watch: 'sentinels', items: 'li', key: 'a[@href' }, 'key'],
    [{ watch: 'sentinels', items: '$.a[', key: 'id' }, 'items'],
    [{ watch: 'sentinels', items: '$.a', key: 'id', context: 'td > a' }, 'context'],
    [{ watch: 'json', select: '$.[' }, 'select'],
    [{ watch: 'json', fields: { a: { select: '$[?' } } }, 'fields'],
    [{ watch: 'bytes', select: 'main' }, 'select'],
    [{ items: 'li' }, 'items'],
    [{ expect: ['p:nope'] }, 'expect'],
  ])('refuses %j', async (keys, field) => {
    await expect(check(keys)).rejects.toMatchObject({ code: 'invalid', field });
  });

  it.each([{}, { watch: 'bytes' }, { watch: 'sentinels', ...rule }, { watch: 'sentinels', items: '$[*]', key: '.' }])(
    'accepts %j',
    (keys) => expect(check(keys)).resolves.toBeUndefined(),
  );
});
