import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { expectRefusal, fixture, matching, read, sourcesOf } from './support.js';

const clean = fixture('offers.csv').toString();
const grid: string[][] = parse(clean);
const joined = (rows: string[][], separator: string) =>
  rows
    .map((cells) => cells.map((cell) => (cell.includes(separator.trim() || '\t') ? `"${cell}"` : cell)).join(separator))
    .join('\r\n');
const A = 'https://a.example/terms';
const B = 'https://b.example/terms';

describe('a CSV file', () => {
  it('gives its sources', async () => {
    const { format, entries, notes } = await read(clean);
    expect({ format, notes }).toEqual({ format: 'CSV', notes: [] });
    expect(entries).toMatchObject([
      {
        where: 'row 2',
        idGiven: false,
        source: {
          id: 'summer-offer',
          partner: 'Acme',
          tags: ['travel', 'summer'],
          at: '06:00',
          rule: { watch: 'auto', select: ['main, .notes'], anchors: ['Summer offer'] },
        },
      },
      { source: { id: 'price-list', every: '1w', reviewDays: 7, rule: { watch: 'pdf' } } },
      {
        source: {
          id: 'cafe-creme-2',
          name: 'Café crème – 2 €',
          url: 'https://cafe.example/conditions?lang=fr#offre',
        },
      },
    ]);
  });

  it.each(
    Object.entries({
      semicolons: joined(grid, ';'),
      tabs: joined(grid, '\t'),
      'spaces around cells': joined(grid, ' , '),
      'UTF-16': Buffer.from(`\ufeff${joined(grid, '\t')}`, 'utf16le'),
      'Windows-1252': Buffer.from(clean.replace('–', '\x96').replace('€', '\x80'), 'latin1'),
      'another order': joined(
        grid.map((cells) => cells.toReversed()),
        ',',
      ),
      'other headings': clean.replace(
        /.*/,
        'Terms URL,TITLE,Vendor,Tag,Anchors,CSS selector,Interval,Check at,reviewDays',
      ),
      'a title and blank rows': `Offers: links, 2026\n,,\n\n${clean.replaceAll('\n', '\n,,,\n')}`,
      'a title that could be a heading': `Links\n${clean}`,
      'no https://': clean.replaceAll('https://', ''),
      formulas: clean
        .replace('https://www.acme.example/summer', '"=HYPERLINK(""$&"",""terms"")"')
        .replace(',14', ',"=""14"""'),
    }),
  )('reads the same with %s', async (_, file) => expect(await sourcesOf(file)).toEqual(await sourcesOf(clean)));

  it.each([
    ['at', '6:00:00 PM', { at: '18:00' }],
    ['at', '12am', { at: '00:00' }],
    ['at', '0.25', { at: '06:00' }],
    ['every', 'Weekly', { every: '1w' }],
    ['every', 'every 6 hours', { every: '6 hours' }],
    ['fresh days', '10 days', { freshDays: 10 }],
    ['fresh days', '"1,00E+01"', { freshDays: 10 }],
    ['fresh days', '１０', { freshDays: 10 }],
    ['language', 'en_GB', { language: 'en-GB' }],
    ['language', 'German', { language: 'de' }],
    ['language', 'Français', { language: 'fr' }],
    ['owner', '<@U012AB|ann>', { owner: 'U012AB' }],
    ['paused', 'Yes', { paused: true }],
    ['id', 'ACME-1', { id: 'acme-1' }],
    ['watch', 'PDF', { rule: { watch: 'pdf' } }],
    ['select', '[data-terms]', { rule: { select: ['[data-terms]'] } }],
    ['remove', '".a, .b\r\n.c"', { rule: { remove: ['.a, .b', '.c'] } }],
    ['anchor 1,anchor 2', 'One,Two', { rule: { anchors: ['One', 'Two'] } }],
  ])('reads %s: %s', async (heading, cell, expected) => {
    expect(await sourcesOf(`url,${heading}\n${A},${cell}`)).toMatchObject([expected]);
  });

  it.each([
    [',Name,', /address is missing/],
    ['to follow,,', /“to follow” is not a web address/],
    ['n/a,,', /not a web address/],
    ['ftp://a.example,,', /must start with https/],
    ['https//a.example/terms,,', /not a web address/],
    ['https://ann:hunter2@a.example,,', /^(?!.*hunter2).*credentials/],
    [`${A} ${B},,`, /one address/],
    [`"${A}\n${B}",,`, /one address/],
    [`${A},,1m`, /every: must be at least 5 minutes/],
    [`${A},Acme, Inc.,1d`, /more cells than the header/],
    [`${A},"Open,1d\n${B},Shut",1d`, /quotation mark/],
  ])('reports the row %j by its number, and reads the others', async (row, message) => {
    const { entries, problems } = await read(`sep=,\nTitle\n\nurl,name,every\n${A},"Two\nlines",\n${row}\n${B},,`);
    expect(problems).toEqual([{ where: 'row 5', message: matching(message) }]);
    expect(entries.map(({ where }) => where)).toEqual(['row 4', 'row 6']);
  });

  it('names all that it does not carry over', async () => {
    const { entries, notes } = await read(
      `Website,Offer link,Budget,,Owner\na.example,${A},9,x,Ann\na.example,${A},9,x,Ann`,
    );
    expect(entries).toMatchObject([{ source: { url: A }, notes: [matching(/owner “Ann”/)] }]);
    expect(notes).toEqual([matching(/“Website”, “Budget”, column 4/), 'Left out: row 3, which repeats row 2.']);
  });

  it('lets a given kind stand at a .pdf address', async () => {
    const sources = await sourcesOf('url,watch\na.example/a.PDF?v=1,\na.example/Price list.pdf,bytes');
    expect(sources.map(({ rule }) => rule.watch)).toEqual(['pdf', 'bytes']);
  });

  it('makes ids that are unique, and leaves given ones to their owners', async () => {
    const rows = [',Terms,', ',Terms,Acme', ',Terms,Acme', 'terms,,', ',利用規約,', 'terms,,'];
    const { entries, problems } = await read(
      `url,id,name,partner\n${rows.map((row, n) => `a.example/${n},${row}`).join('\n')}`,
    );
    expect(entries.map(({ source }) => source.id)).toEqual([
      'terms-2',
      'acme-terms',
      'acme-terms-2',
      'terms',
      'a-example-4',
    ]);
    expect(problems).toEqual([{ where: 'row 7', message: 'The id “terms” is already used by row 5.' }]);
  });

  it('may hold 10,000 sources', async () => {
    const sources = await sourcesOf(
      `name,url\n${Array.from({ length: 10_000 }, (_, n) => `Terms,a.example/${n}`).join('\n')}`,
    );
    expect(new Set(sources.map(({ id }) => id)).size).toBe(10_000);
  });
});

describe('a plain list', () => {
  it.each([
    `${A}\n${B}`,
    `\ufeff# ours\r\n\r\n  a.example/terms \r\n<${B}>\r\n`,
    `Pages to watch\n- ${A}\n2. ${B}`,
    `"${A}";;\n"${B}";;`,
    JSON.stringify([A, B]),
    `\`\`\`json\r\n// ours\r\n${JSON.stringify([A, B])}\r\n\`\`\`\r\n`,
  ])('is read from %j', async (file) => expect((await sourcesOf(file)).map(({ url }) => url)).toEqual([A, B]));

  it('loses no address that looks like a heading or holds a comma', async () => {
    const urls = ['https://a.example/link', 'https://a.example/a,1.html', 'https://a.example/?ids=1,2'];
    expect((await sourcesOf(urls.join('\n'))).map(({ url }) => url)).toEqual(urls);
  });

  it('reports a bad line by its number', async () => {
    expect((await read(`${A}\n\nask Ann\n${B}`)).problems).toEqual([{ where: 'line 3', message: matching(/ask Ann/) }]);
  });
});

it.each([
  ['nothing', ' \n', /empty/],
  ['no column of addresses', 'Name;Where\nAcme;Berlin', /No column is headed “url”.*"Name", "Where"/],
  ['no header', `${A},Acme\n${B},Bolt`, /No column is headed/],
  ['an old workbook', Buffer.from('d0cf11e0a1b11ae1', 'hex'), /\.xls/],
  ['a PDF', '%PDF-1.7', /add its address/],
  ['a web page', '<!DOCTYPE html><p>Sign in', /HTML/],
  ['too many sources', `url${'\na.example'.repeat(25_001)}`, /25,000 sources/],
])('refuses a file with %s', (_, file, message) => expectRefusal(file, message));
