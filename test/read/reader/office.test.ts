import { describe, expect, it } from 'vitest';
import { MAX_UNPACKED_BYTES } from '../../../src/read/files/zip.js';
import { read } from '../../../src/read/read.js';
import { makeDocx, makeXlsx, paragraph, row, run, table, zipOf } from '../../support/office.js';
import { raw, rule } from './helpers.js';

const readFile = async (file, input = {}, type: string | null = null) =>
  read(raw(await file, type), rule({ watch: 'auto', ...input }));
const linesOf = async (file) => (await readFile(file)).text.split('\n');

describe('a Word file', () => {
  it('reads as its paragraphs, tables and text boxes, each in its place', async () => {
    const box = `<w:txbxContent>${paragraph('Only in May')}</w:txbxContent>`;
    const forms = `<mc:AlternateContent><mc:Choice>${box}</mc:Choice><mc:Fallback>${box}</mc:Fallback></mc:AlternateContent>`;
    const body = [
      paragraph('Fares', '<w:pStyle w:val="Heading1"/>'),
      table([
        ['Zone', 'Day'],
        ['A', '€4'],
      ]),
      paragraph(`${run('One')}<w:r><w:br/>${forms}</w:r><w:hyperlink r:id="link">${run('Two')}</w:hyperlink>`),
      `<w:sdt><w:sdtContent>${paragraph(run('10') + run('2', '<w:vertAlign w:val="superscript"/>'))}</w:sdtContent></w:sdt>`,
    ];
    expect(await readFile(makeDocx(body.join('')))).toMatchObject({
      format: 'docx',
      text: 'Fares\nZone | Day\nA | €4\nOne\nTwo <https://acme.example/fees.pdf>\nOnly in May\n10^2',
      places: expect.arrayContaining([{ line: 2, path: ['Fares'], columns: ['Zone', 'Day'] }]),
    });
  });

  it('marks tracked changes and what is struck out', async () => {
    const changed = `${run('Fee: ')}<w:del><w:r><w:delText>€9</w:delText></w:r></w:del><w:ins>${run('€1')}${run('2 ')}</w:ins>`;
    const struck = run('old', '<w:strike/>') + run(' new', '<w:strike w:val="0"/>');
    expect(await linesOf(makeDocx(paragraph(changed + struck)))).toEqual(['Fee: ~~€9~~++€12++ ~~old~~ new']);
  });

  it('takes no first row with a price for the heads of a table, and marks a hidden figure', async () => {
    const fees = table([
      ['Set-up', '€50'],
      ['Monthly', '€9'],
    ]);
    const { text, places } = await readFile(makeDocx(fees + paragraph(run('Save ') + run('20%', '<w:vanish/>'))));
    expect(text).toBe('Set-up | €50\nMonthly | €9\nSave 20% [hidden: 20%]');
    expect(places.flatMap(({ columns = [] }) => columns).join('')).toBe('');
  });

  it('counts its clauses', async () => {
    const level = (depth, format, text) =>
      `<w:lvl w:ilvl="${depth}"><w:start w:val="1"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${text}"/></w:lvl>`;
    const numbering = `<w:abstractNum w:abstractNumId="7">${level(0, 'decimal', '%1.')}${level(1, 'lowerLetter', '%1(%2)')}${level(2, 'bullet', 'o')}</w:abstractNum>
      <w:num w:numId="1"><w:abstractNumId w:val="7"/></w:num>
      <w:num w:numId="2"><w:abstractNumId w:val="7"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride></w:num>`;
    const inList = (list, depth) => `<w:numPr><w:ilvl w:val="${depth}"/><w:numId w:val="${list}"/></w:numPr>`;
    const styles = `<w:style w:styleId="Clause"><w:pPr>${inList(1, 0)}</w:pPr></w:style>`;
    const items = [
      inList(1, 0),
      inList(1, 1),
      inList(1, 1),
      inList(1, 2),
      '<w:pStyle w:val="Clause"/>',
      inList(1, 1),
      inList(2, 0),
      inList(2, 0),
    ];
    const file = makeDocx(items.map((properties) => paragraph('x', properties)).join(''), { numbering, styles });
    expect((await linesOf(file)).join()).toBe('1. x,1(a) x,1(b) x,x,2. x,2(a) x,1. x,2. x');
  });

  it('has its notes and its footer, and is the same when saved again', async () => {
    const saved = (words: string[], id: number) => {
      const field = (name) =>
        `<w:r><w:fldChar w:fldCharType="begin"/><w:instrText> ${name} </w:instrText><w:fldChar w:fldCharType="separate"/></w:r>${run(`${id}`)}<w:r><w:fldChar w:fldCharType="end"/></w:r>`;
      return makeDocx(
        paragraph(`${words.map((word) => run(word)).join('')}<w:r><w:footnoteReference w:id="${id}"/></w:r>`),
        {
          footnotes: `<w:footnote w:id="${id}">${paragraph('With VAT.')}</w:footnote>`,
          footer:
            paragraph('Valid from 1 May') + paragraph(run('Page ') + field('PAGE') + run(' of ') + field('NUMPAGES')),
        },
      );
    };
    const lines = ['Fee €12[1]', '[1] With VAT.', 'Valid from 1 May'];
    expect(await linesOf(saved(['Fee €12'], 2))).toEqual(lines);
    expect(await linesOf(saved(['Fe', 'e ', '€1', '2'], 5))).toEqual(lines);
  });
});

describe('a workbook', () => {
  const styles = `<numFmts><numFmt numFmtId="164" formatCode="#,##0.00 &quot;€&quot;"/><numFmt numFmtId="165" formatCode="d mmm yyyy"/></numFmts>
    <cellXfs>${[0, 164, 9, 14, 165].map((id) => `<xf numFmtId="${id}"/>`).join('')}</cellXfs>`;

  it('has a line for each row, as displayed', async () => {
    const rows = [
      row(['Zone', 'Day', 'Off']),
      row(['A', [1209.9, 1], [0.2, 2]]),
      row(['B', '', 0.1 + 0.2]),
      row([[46143, 3], [46143, 4], 4006381333931]),
    ];
    expect(await readFile(makeXlsx({ Fares: rows.join('') }, { styles }))).toMatchObject({
      format: 'xlsx',
      text: 'Zone | Day | Off\nA | 1,209.90 € | 20%\nB | | 0.3\n2026-05-01 | 1 May 2026 | 4006381333931',
      places: [{ line: 1, columns: ['Zone', 'Day', 'Off'] }],
    });
  });

  it('has years for heads, and no entry that has only words', async () => {
    const rows = [row(['Item', 2025, 2026]), row(['Lamp', 'on request', 'sold out']), row(['Desk', 20, 25])];
    const { places } = await readFile(makeXlsx({ A: rows.join('') }));
    expect(places).toEqual([{ line: 1, path: [], columns: ['Item', '2025', '2026'] }]);
  });

  it('marks what is struck out, and has its comments and the words in its margins', async () => {
    const parts = {
      styles: '<fonts><font/><font><strike/></font></fonts><cellXfs><xf fontId="0"/><xf fontId="1"/></cellXfs>',
      sharedStrings: '<si><r><rPr><strike/></rPr><t>€9</t></r><r><t> €7</t></r></si>',
      comments: '<comment ref="A1"><text><t>At least 5</t></text></comment>',
    };
    const margins =
      '<oddHeader>&amp;RPage &amp;P of &amp;N</oddHeader><oddFooter>&amp;L&amp;"Arial"&amp;8With VAT&amp;R&amp;D</oddFooter>';
    const sheet = `${row(['Desk', [50, 1]])}<row><c t="s"><v>0</v></c></row>${margins}`;
    expect(await linesOf(makeXlsx({ A: sheet }, parts))).toEqual([
      'Desk | ~~50~~',
      '~~€9~~ €7',
      'Comment: At least 5',
      'With VAT',
    ]);
  });

  it('counts dates from 1904 where it says so', async () => {
    expect(await linesOf(makeXlsx({ A: row([[44681, 3]]) }, { styles }, '<workbookPr date1904="1"/>'))).toEqual([
      '2026-05-01',
    ]);
  });

  it('names its visible sheets, and leaves out what is hidden but not what is folded or filtered', async () => {
    const sheets = {
      Bus: `<col min="2" max="2" hidden="1"/>${row(['A', 3, 4])}${row(['B', 5, 6], 'hidden="1"')}${row(['C', 7, 8], 'hidden="1" outlineLevel="1"')}`,
      '.Costs': row(['Secret']),
      Tram: `${row(['D', 9], 'hidden="1"')}<autoFilter><filterColumn/></autoFilter>`,
    };
    const drawing = '<a:p><a:r><a:t>From May</a:t></a:r></a:p>';
    expect((await linesOf(makeXlsx(sheets, { drawing }))).join()).toBe(
      'Sheet: Bus,A | 4,C | 8,From May,Sheet: Tram,D | 9',
    );
  });
});

describe('an office file that cannot be read', () => {
  const docx = makeDocx(paragraph('Fee: 12'), {}, { compress: false });
  const locked = Buffer.concat([
    Buffer.from('d0cf11e0a1b11ae1', 'hex'),
    Buffer.alloc(500),
    Buffer.from('EncryptedPackage', 'utf16le'),
  ]);

  it.each([
    ['password', 'malformed', () => locked],
    ['incomplete', 'malformed', async () => (await docx).subarray(0, 400)],
    ['damaged', 'malformed', async () => Buffer.from((await docx).toString('latin1').replace('12<', '13<'), 'latin1')],
    ['never closed', 'malformed', () => makeDocx('<w:p><w:r>')],
    ['missing', 'malformed', () => zipOf({ 'xl/workbook.xml': '<workbook><sheet r:id="gone"/></workbook>' })],
    ['levels deep', 'too_complex', () => makeDocx('<w:sdt>'.repeat(300))],
    ['once unpacked', 'too_complex', () => zipOf({ 'word/document.xml': Buffer.alloc(MAX_UNPACKED_BYTES + 1) })],
    ['“bytes”', 'content_type', () => zipOf({ 'notes.txt': 'A zip of another kind' })],
  ])('says “%s”', async (words, reason, file) => {
    expect(await readFile(file())).toMatchObject({ reason, message: expect.stringContaining(words) });
  });

  it('names the kind that reads it, and the selector that cannot match', async () => {
    expect(await readFile(docx, { watch: 'text' })).toMatchObject({
      reason: 'content_type',
      message: expect.stringContaining('“auto”'),
    });
    expect(await readFile(docx, { select: 'main' })).toMatchObject({ reason: 'no_match', text: 'Fee: 12' });
  });
});
