import { execFileSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { MAX_PDF_PAGES } from '../../../src/read/pdf/read-pdf.js';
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

  it('shows a page that came in place of the PDF', async () => {
    expect(await readPdf('<html><p>This list was withdrawn.')).toMatchObject({
      reason: 'content_type',
      message: expect.stringContaining('“text”'),
      text: 'This list was withdrawn.',
    });
  });
});
