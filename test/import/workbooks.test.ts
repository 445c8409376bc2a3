import { describe, expect, it } from 'vitest';
import { MAX_UNPACKED_BYTES } from '../../src/read/files/zip.js';
import { expectRefusal, fixture, matching, read, sourcesOf, zipOf } from './support.js';

const text = (value: string) => `<c t="inlineStr"><is><t>${value}</t></is></c>`;
const row = (...cells: string[]) =>
  `<row>${cells.map((cell) => (cell.startsWith('<') ? cell : text(cell))).join('')}</row>`;
const relationships = (targets: string[]) =>
  `<Relationships>${targets.map((target, n) => `<Relationship Id="r${n}" Type="t/${target.replace('.xml', '')}" Target="${target}"/>`).join('')}</Relationships>`;

/** The least that makes a workbook. Each sheet has the same links, `r0` and so on. The style 1 is a date. */
function workbook(sheets: Record<string, string>, links: string[] = []) {
  const names = Object.keys(sheets);
  return zipOf({
    'xl/workbook.xml': `<x:workbook>${names.map((name, n) => `<x:sheet name="${name}" r:id="r${n}"/>`).join('')}</x:workbook>`,
    'xl/_rels/workbook.xml.rels': relationships([...names.map((name) => `${name}.xml`), 'styles.xml']),
    'xl/styles.xml': '<cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs>',
    ...Object.fromEntries(names.map((name) => [`xl/${name}.xml`, sheets[name]])),
    ...Object.fromEntries(names.map((name) => [`xl/_rels/${name}.xml.rels`, relationships(links)])),
  });
}

describe('a workbook', () => {
  // Both have links behind labels, a HYPERLINK formula, times of day, merged cells, a title, and three sheets.
  it.each(['offers-openpyxl.xlsx', 'offers-libreoffice.xlsx'])(
    '%s gives the sources of the clean CSV',
    async (name) => {
      const { entries, problems, notes } = await read(fixture(name));
      expect(entries.map(({ source }) => source)).toEqual(await sourcesOf(fixture('offers.csv')));
      expect(problems).toEqual([{ where: 'row 8 of sheet “Offers”', message: matching(/to follow/) }]);
      expect(notes).toEqual([matching(/“Read me”, which has no column/), matching(/“Old”, which is hidden/)]);
    },
  );

  it('may have a sheet for each partner, a bare list, or names that are links', async () => {
    const file = await workbook(
      {
        Acme: row('URL') + row('a.example'),
        List: row('b.example') + row('c.example'),
        Links: `${row('Offer', 'Partner')}${row('Summer', 'Dot')}<hyperlink ref="A2" r:id="r0" location="fees"/>`,
      },
      ['https://d.example/?a=1&amp;b=2'],
    );
    const urls = (await sourcesOf(file)).map(({ url }) => url);
    expect(urls).toEqual([
      'https://a.example/',
      'https://b.example/',
      'https://c.example/',
      'https://d.example/?a=1&b=2#fees',
    ]);
  });

  it.each([
    ['www.a.example', 'http://www.a.example/', 'https://www.a.example/', 0],
    ['a.example', 'https://a.example/terms', 'https://a.example/terms', 0],
    ['https://a.example/te…', 'https://a.example/terms', 'https://a.example/terms', 0],
    ['https://a.example/new', 'https://a.example/old', 'https://a.example/new', 1],
  ])('takes %s, linked to %s, for %s', async (shown, link, url, notes) => {
    const { entries } = await read(
      await workbook({ S: `${row('url')}${row(shown)}<hyperlink ref="A2" r:id="r0"/>` }, [link]),
    );
    expect(entries).toMatchObject([{ where: 'row 2', source: { url }, notes: { length: notes } }]);
  });

  it('shows values as a spreadsheet does', async () => {
    const runs = '<c t="inlineStr"><is><r><t>A_x000D_\n</t></r><r><t>&amp; B</t></r><rPh><t>ruby</t></rPh></is></c>';
    const link = '<c t="str"><f>HYPERLINK($F$2,"Terms")</f><v>Terms</v></c>';
    const cells = [
      link,
      runs,
      '<c s="1"><v>46083</v></c>',
      '<c><v>0.77083333333333337</v></c>',
      '<c t="b"><v>1</v></c>',
      'a.example',
    ];
    const file = await workbook({ S: row('url', 'name', 'tags', 'at', 'paused') + row(...cells) });
    expect(await sourcesOf(file)).toMatchObject([
      { url: 'https://a.example/', name: 'A\n& B', tags: ['2026-03-02'], at: '18:30', paused: true },
    ]);
  });

  it('expands no entity', async () => {
    const sheet = `<!DOCTYPE x [<!ENTITY e "expanded">]>${row('url', 'name')}${row('a.example', '&e;')}`;
    expect(await sourcesOf(await workbook({ S: sheet }))).toMatchObject([{ name: '&e;' }]);
  });

  it.each([
    ['no addresses', row('Name', 'Town'), /"Name", "Town"/],
    ['deep nesting', '<a>'.repeat(100_000), /200 levels/],
    ['a far column', row('<c r="XFD1"><v>1</v></c>'), /1000 columns/],
    ['too many cells', '<row><c r="A999999"><v>1</v></c></row><mergeCell ref="A1:ZZ999999"/>', /2,000,000 cells/],
  ])('is refused for %s', async (_, sheet, message) => expectRefusal(await workbook({ S: sheet }), message));
});

describe('an archive', () => {
  it('is refused if it unpacks to too much, or to more than it says', async () => {
    const bomb = await zipOf({ 'xl/workbook.xml': Buffer.alloc(MAX_UNPACKED_BYTES + 1) });
    await expectRefusal(bomb, /64 MB once unpacked/);
    bomb.writeUInt32LE(100, bomb.lastIndexOf('PK\x01\x02') + 24);
    await expectRefusal(bomb, /damaged/);
  });

  it('is refused if it is cut short', () =>
    expectRefusal(fixture('offers-openpyxl.xlsx').subarray(0, 3000), /damaged/));
  it('is refused if it holds something else', async () => expectRefusal(await zipOf({ 'a.json': {} }), /holds no/));
});
