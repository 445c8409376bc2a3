// Shows that a document of ten times the size costs about ten times as much: npx tsx bench/document-scale.ts [FORMAT]
import { ruleSchema } from '../src/core/rule.js';
import { read } from '../src/read/read.js';
import { makeDocx, makeXlsx, paragraph, row, run, table } from '../test/support/office.js';
import { makePdf } from '../test/support/pdf.js';

const ROUNDS = 5;
const times = <Item>(count: number, make: (at: number) => Item) => Array.from({ length: count }, (_, at) => make(at));
const clause = (at: number) => `The customer may cancel within ${at} days, and the fee is then refunded in full.`;

const wordPage = (page: number) =>
  paragraph(`Section ${page}`, '<w:pStyle w:val="Heading1"/>') +
  times(20, (at) => paragraph(run(clause(page), '<w:b/>') + run(clause(at)))).join('') +
  table(times(10, (at) => [`Zone ${at}`, 'Day ticket', `€${page}.50`]));
const pdfPage = (page: number) => [
  { text: 'Conditions of carriage', x: 50, y: 815 },
  ...times(50, (at) => ({ text: clause(50 * page + at), x: 50, y: 780 - 14 * at })),
  { text: `Page ${page + 1}`, x: 280, y: 30 },
];
const priceRow = (at: number) => row([`Article ${at}`, 'Day ticket', ...times(6, (zone) => [at + zone / 10, 1])]);
const styles = '<cellXfs><xf numFmtId="0"/><xf numFmtId="4"/></cellXfs>';

const documents: Record<string, { size: number; unit: string; make(size: number): Buffer | Promise<Buffer> }> = {
  DOCX: { size: 50, unit: 'pages', make: (size) => makeDocx(times(size, wordPage).join('')) },
  XLSX: { size: 2000, unit: 'rows', make: (size) => makeXlsx({ Prices: times(size, priceRow).join('') }, { styles }) },
  PDF: { size: 30, unit: 'pages', make: (size) => makePdf(times(size, pdfPage)) },
};

/** The least processor time of several readings, which leaves out the warming up. */
async function milliseconds(body: Buffer) {
  let least = Infinity;
  for (let round = 0; round < ROUNDS; round++) {
    const start = process.cpuUsage();
    const reading = await read({ body, contentType: null, url: null }, ruleSchema.parse({ watch: 'auto' }));
    const { user, system } = process.cpuUsage(start);
    if (reading.outcome !== 'text') throw new Error(reading.message);
    least = Math.min(least, (user + system) / 1000);
  }
  return least;
}

console.log('| document | processor time | ten times the size | ratio |\n| --- | --- | --- | --- |');
for (const [name, { size, unit, make }] of Object.entries(documents)) {
  if (name !== (process.argv[2] ?? name)) continue;
  const large = await milliseconds(await make(10 * size));
  const usual = await milliseconds(await make(size));
  const cells = [
    `${name}, ${size} ${unit}`,
    `${usual.toFixed(0)} ms`,
    `${large.toFixed(0)} ms`,
    (large / usual).toFixed(1),
  ];
  console.log(`| ${cells.join(' | ')} |`);
}
