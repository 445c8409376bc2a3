import { parse } from 'csv-parse/sync';
import { extractText } from 'unpdf';
import { afterAll, expect, it } from 'vitest';
import { makePdf, publishSamples } from '../../src/sandbox/samples/index.js';
import { startSite } from '../../src/sandbox/site/server.js';
import { visit } from './visit.js';

const site = await startSite();
const samples = publishSamples(site);
const textAt = async (url: string) => (await visit(site.network, url)).text;
afterAll(() => site.close());

it('lists 80 offers of 12 partners, 30 of which change with one paragraph', async () => {
  const rows = parse<Record<string, string>>(samples.csv, { columns: true });
  const distinct = (column: string) => new Set(rows.map((row) => row[column])).size;
  expect(['url', 'name', 'partner'].map(distinct)).toEqual([80, 80, 12]);
  samples.editSharedParagraph('A first edit.');
  samples.editSharedParagraph('Exchanges now cost $& more.');
  const pages = await Promise.all(rows.map(({ url }) => textAt(url)));
  expect(rows.filter(({ name }, index) => !pages[index].includes(name))).toEqual([]);
  expect(pages.filter((page) => page.includes('Exchanges now cost $&#38; more.'))).toHaveLength(30);
});

it('changes only the page with the counter by itself', async () => {
  expect(await textAt(samples.counter.url)).not.toBe(await textAt(samples.counter.url));
  expect(await textAt(samples.offer.url)).toBe(await textAt(samples.offer.url));
});

it('makes PDFs that a PDF reader reads back', async () => {
  const lines = Array.from({ length: 50 }, (_, index) => `Item ${index} (café \\ bar): €1.50`);
  const { totalPages, text } = await extractText(new Uint8Array(makePdf(lines)));
  expect(totalPages).toBe(2);
  expect(text.join('\n').split('\n')).toEqual(lines);
  expect((await visit(site.network, samples.priceList.url)).headers['content-type']).toBe('application/pdf');
});
