import { execFileSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { MAX_PDF_PAGES } from '../../../src/read/pdf/extract.js';
import { read } from '../../../src/read/read.js';
import { makePdf } from '../../support/pdf.js';
import { raw, rule } from './helpers.js';

const readPdf = (body: Buffer | string, input = {}) =>
  read(raw(body, 'application/pdf'), rule({ watch: 'pdf', minLength: 1, ...input }));
const prices = makePdf([['Price list', 'Small: €4'], ['Printed 3 May']], { title: 'Prices' });

describe('PDFs', () => {
  it('reads each page under the rule, and leaves the bytes alone', async () => {
    const fields = { small: { type: 'money', pattern: 'Small: (.*)' } };
    expect(await readPdf(prices, { dropLines: '^Printed', fields })).toMatchObject({
      text: 'Price list\nSmall: €4',
      title: 'Prices',
      fields: { small: { written: '€4' } },
    });
    expect(prices.byteLength).toBeGreaterThan(0);
  });

  it('keeps cells and exponents apart', async () => {
    const row = [
      { text: '1', x: 50, y: 700 },
      { text: '23', x: 150, y: 700 },
      { text: '10', x: 250, y: 700 },
      { text: '2', x: 261.2, y: 704, size: 6 },
    ];
    expect((await readPdf(makePdf([row]))).text).toBe('1 | 23 | 10^2');
  });

  it('gives the same text when a sentence wraps elsewhere', async () => {
    const start = 'The customer may cancel the contract in writing at any time';
    const one = await readPdf(makePdf([[start, 'within 30 days.', 'Fees']]));
    expect(one.text).toBe(`${start} within 30 days.\nFees`);
    expect(await readPdf(makePdf([[`${start} within 30`, 'days.', 'Fees']]))).toEqual(one);
  });

  it.each([
    ['encrypted', 'malformed', makePdf([['Secret']], { encrypted: true })],
    ['scanned', 'content_type', makePdf([{ stream: 'BI /W 1 /H 1 /BPC 8 /CS /G ID x EI' }])],
    ['damaged', 'malformed', prices.subarray(0, prices.length / 2)],
    ['damaged', 'malformed', '%PDF-1.4\nnothing of the kind\n%%EOF'],
    ['damaged', 'malformed', ''],
    [
      'damaged',
      'malformed',
      Buffer.from(prices.toString('latin1').replace('<< /Length', '<< /Filter /FlateDecode /Length'), 'latin1'),
    ],
    ['pages', 'too_complex', makePdf(Array.from({ length: MAX_PDF_PAGES + 1 }, () => []))],
  ])('says “%s” (%#)', async (word, reason, body) => {
    expect(await readPdf(body)).toMatchObject({ reason, message: expect.stringContaining(word) });
  });

  it('outlives the rejection that pdf.js leaves behind for a damaged page', () => {
    const file = makePdf([['One'], ['Two']])
      .toString('latin1')
      .replaceAll('/Contents', ')Contents');
    const script = `
      import { readFileSync } from 'node:fs';
      import { ruleSchema } from './src/core/rule.ts';
      import { read } from './src/read/read.ts';
      const reading = await read({ body: readFileSync(0), contentType: null, url: null }, ruleSchema.parse({ watch: 'pdf' }));
      setTimeout(() => process.stdout.write(reading.reason));`;
    // In a process of its own, since the test runner handles rejections itself.
    const flags = ['--import', 'tsx', '--input-type=module', '--eval', script];
    expect(execFileSync(process.execPath, flags, { input: Buffer.from(file, 'latin1') }).toString()).toBe('malformed');
  });

  it('reads a font that names a standard character map', async () => {
    const hex = Buffer.from('五百円', 'utf16le').swap16().toString('hex');
    expect((await readPdf(makePdf([{ stream: `BT /J 10 Tf 50 700 Td <${hex}> Tj ET` }]))).text).toBe('五百円');
  });

  it('reads what is filled in on a form, or typed onto the page', async () => {
    const annotations = [
      '/Subtype /Widget /FT /Tx /T (fee) /V (9 euros) /Rect [75 796 150 812]',
      '/Subtype /Widget /FT /Ch /T (term) /V (y) /Opt [[(y) (One year)]] /Rect [50 500 150 516]',
      '/Subtype /Widget /FT /Btn /T (vat) /V /Yes /AS /Yes /AP << /N << /Yes null >> >> /Rect [30 784 42 794]',
      '/Subtype /Widget /FT /Tx /T (blank) /Rect [50 400 150 416]',
      '/Subtype /Widget /FT /Tx /T (unseen) /V (1) /F 2 /Rect [50 300 150 316]',
      '/Subtype /FreeText /Contents (Until May) /DA (/F 10 Tf) /Rect [50 200 150 216]',
    ];
    const { text } = await readPdf(makePdf([['Fee:', 'With VAT']], { annotations }));
    expect(text).toBe('Fee: 9 euros\n☒ With VAT\nterm: One year\nUntil May');
  });

  it('says that a page has only a picture, and sees another picture', async () => {
    const pages = [
      ['The fares for this year are on the next page.'],
      { stream: 'q 500 0 0 700 0 0 cm /Picture Do Q' },
      [],
    ];
    const [one, other] = [
      await readPdf(makePdf(pages, { picture: 'a' })),
      await readPdf(makePdf(pages, { picture: 'b' })),
    ];
    expect(one.text.match(/A page with only a picture/g)).toHaveLength(1);
    expect(one).toMatchObject({ warnings: [{ code: 'pages_unread', message: expect.stringMatching(/^Page 2 of/) }] });
    expect(other.text).not.toBe(one.text);
  });

  it('shows a page that came in place of the PDF', async () => {
    expect(await readPdf('<html><p>This list was withdrawn.')).toMatchObject({
      reason: 'content_type',
      message: expect.stringContaining('“text”'),
      text: 'This list was withdrawn.',
    });
  });
});

const down = (lines: string[], x = 50, top = 760) => lines.map((text, at) => ({ text, x, y: top - 14 * at }));

describe('running heads', () => {
  const lines = [
    'Zone A costs 4.',
    'The customer may cancel the contract in writing at any time',
    'within 30 days.',
    'Fees',
    '9',
  ];
  const paged = (breaks: number[], number: (page: number, pages: number) => string, foot = 'Prices include VAT') =>
    makePdf(
      [0, ...breaks].map((start, at) => [
        { text: 'Acme fares', x: 50, y: 810 },
        ...down(lines.slice(start, breaks[at])),
        { text: foot, x: 50, y: 30 },
        { text: number(at + 1, breaks.length + 1), x: 400, y: 30 },
      ]),
    );
  const whole = `Acme fares\n${lines[0]}\n${lines[1]} ${lines[2]}\nFees\n9\nPrices include VAT`;

  it.each([
    (page, pages) => `Page ${page} of ${pages}`,
    (page, pages) => `${page}/${pages}`,
    (page) => `- ${page} -`,
    (page) => `Seite ${page}`,
    (page) => `${page}`,
  ])('are read once, without the number, wherever the pages break (%#)', async (number) => {
    for (const breaks of [[2], [1, 3], [1, 2, 3, 4]]) expect((await readPdf(paged(breaks, number))).text).toBe(whole);
  });

  it('still show a change of their own', async () => {
    expect((await readPdf(paged([2], String, 'Prices exclude VAT'))).text).toBe(whole.replace('include', 'exclude'));
  });

  it('are no price that only some pages have', async () => {
    const pages = [10, 20, 10, 20].map((price, at) => [
      ...down([`Plan ${'ABCD'[at]}`]),
      { text: `€${price}`, x: 50, y: 30 },
    ]);
    expect((await readPdf(makePdf(pages))).text).toBe('Plan A\n€10\nPlan B\n€20\nPlan C\n€10\nPlan D\n€20');
  });

  it('are no heading or price that happens to count up', async () => {
    const pages = [1, 2].map((n) => [
      { text: `Zone ${n}`, x: 50, y: 810 },
      ...down([`Line ${n}`]),
      { text: `${n + 8}`, x: 50, y: 30 },
    ]);
    expect((await readPdf(makePdf(pages))).text).toBe('Zone 1\nLine 1\n9\nZone 2\nLine 2\n10');
  });
});

describe('columns', () => {
  const column = (name: string) => [1, 2, 3, 4].map((n) => `${name} clause ${n} holds as agreed.`);
  const across = (...columns) => columns[0].flatMap((_, row) => columns.map((cells) => cells[row]));

  it.each([
    ['two', [50, 310], 0],
    ['three', [30, 210, 390], 0],
    ['two that are not level', [50, 310], 7],
  ])('reads %s apart, though they are drawn row by row', async (_, places, step) => {
    const texts = places.map((_, at) => column('ABC'[at]));
    const title = {
      text: 'General conditions of carriage, for all lines and all zones of the network.',
      x: 50,
      y: 790,
    };
    const page = [title, ...across(...texts.map((lines, at) => down(lines, places[at], 760 - step * at)))];
    expect((await readPdf(makePdf([page]))).text.split('\n')).toEqual([title.text, ...texts.flat()]);
  });

  it('leaves a table as its rows', async () => {
    const page = across(down(column('A')), down(['€1', '€2', '€3', '€4'], 310));
    expect((await readPdf(makePdf([page]))).text).toMatch(/^A clause 1 holds as agreed. \| €1\n/);
  });
});

describe('a table', () => {
  const drawn = (rows: string[][]) =>
    rows.flatMap((cells, at) =>
      cells.flatMap((text, column) => (text ? { text, x: 50 + 200 * column, y: 700 - 14 * at } : [])),
    );
  const linesOf = async (...pages: string[][][]) => (await readPdf(makePdf(pages.map(drawn)))).text.split('\n');
  const head = ['Feature', 'Basic', 'Pro'];

  it('keeps its empty cells, so that a tick is under its plan', async () => {
    expect(await linesOf([head, ['Mail', 'X', ''], ['Phone', '', 'X']])).toEqual([
      'Feature | Basic | Pro',
      'Mail | X',
      'Phone | | X',
    ]);
  });

  it('gets no empty cell in a row that does not line up', async () => {
    const page = [...drawn([head]), { text: 'Total', x: 50, y: 686 }, { text: '€3', x: 420, y: 686 }];
    expect((await readPdf(makePdf([page]))).text).toBe('Feature | Basic | Pro\nTotal | €3');
  });

  it('has its heads once, wherever the pages break, unless they differ', async () => {
    const [one, two] = [
      ['Mail', '€1', '€2'],
      ['Phone', '€3', '€4'],
    ];
    expect(await linesOf([head, one], [head, two])).toEqual(await linesOf([head, one, two]));
    expect(await linesOf([head, one], [head.with(2, 'Max'), two], [head, two])).toHaveLength(6);
  });

  it('has its heads once, though they stand where a running head would', async () => {
    const high = (row: string[]) => drawn([head, [], row]).map((cell) => ({ ...cell, y: cell.y + 100 }));
    const pages = [drawn([head, ['A', '€1', '€2']]), high(['B', '€3', '€4']), high(['C', '€5', '€6'])];
    expect((await readPdf(makePdf(pages))).text).toBe('Feature | Basic | Pro\nA | €1 | €2\nB | €3 | €4\nC | €5 | €6');
  });

  it('stays as its rows where both sides are wordy', async () => {
    const rows = [30, 14, 7].map((days) => [
      `Cancellation up to ${days} days before`,
      `Refund of the amount, less ${days} points`,
    ]);
    expect(await linesOf(rows)).toEqual(rows.map((cells) => cells.join(' | ')));
  });
});
