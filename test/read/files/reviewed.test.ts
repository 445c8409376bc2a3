import { describe, expect, it } from 'vitest';
import { MAX_TEXT_BYTES, readReviewedColumn } from '../../../src/read/files/csv.js';

const CITED = ['https://a.example/règle?ids=1,2', 'https://a.example/b;v=2'];
const table = (separator: string) =>
  [
    ['Name', 'Source URL'],
    ['"One, ""two""; three"', `"${CITED[0]}"`],
    ['Uncited', ''],
    ['"Two\nlines"', `"${CITED[1]}"`],
  ]
    .map((cells) => `${cells.join(separator)}\n`)
    .join('');
const clean = table(',');
const read = (file: string | Buffer, column = 'Source URL') => readReviewedColumn(Buffer.from(file), column);
const refusal = (message: RegExp) =>
  expect.objectContaining({ code: 'rejected_file', message: expect.stringMatching(message) });

describe('a reviewed CSV', () => {
  it.each(
    Object.entries({
      commas: clean,
      semicolons: table(';'),
      tabs: table('\t'),
      pipes: table('|'),
      'spaces around cells': table(' , '),
      'a BOM': `\ufeff${clean}`,
      'UTF-16': Buffer.from(`\ufeff${table('\t')}`, 'utf16le'),
      'big-endian UTF-16': Buffer.from(`\ufeff${clean}`, 'utf16le').swap16(),
      'Windows-1252': Buffer.from(clean, 'latin1'),
      CRLF: clean.replaceAll('\n', '\r\n'),
      CR: clean.replaceAll('\n', '\r'),
      'another header case': clean.replace('Source URL', ' SOURCE_url '),
      'blank rows': `\n,\n${clean}\n,,\n`,
      'a sep= line': `sep=;\r\n${table(';')}`,
      'a title line': `Measures, by date, as "reviewed"\n\n${table(';')}`,
      'the column as its title': `Source URL\n${clean}`,
      'its header repeated': `${clean}Name,Source URL\n`,
      'one column': `Source URL\n${CITED.join('\n')}`,
      'one quoted column': `"Source URL"\n"${CITED.join('"\n"')}"\n\x1a`,
    }),
  )('reads the same with %s', (_, file) => expect(read(file)).toEqual(CITED));

  it('may cite nothing yet', () => expect(read('Name;Source URL\n')).toEqual([]));

  it('keeps an empty first cell between tabs', () => expect(read('a\tb\n\t2\n1\t', 'b')).toEqual(['2']));

  it.each([
    [
      'a missing column',
      `Title\n${table(';').replace('Source URL', 'Link')}`,
      /no column "Source URL".*"Name", "Link"\./,
    ],
    ['nothing', '', /It is empty/],
    ['an open quotation mark', 'Name,Source URL\n\n"a\nb",c\n"d,e\nf,g', /^Row 4 has a quotation mark/],
    ['binary content', 'PK\x03\x04\0\0\0\0Source URL', /not plain text/],
    ['too many columns', `Source URL${','.repeat(1000)}`, /more than 1000 columns/],
    ['too many rows', `Source URL${'\na'.repeat(200_000)}`, /200,000 rows/],
    ['too many bytes', Buffer.alloc(MAX_TEXT_BYTES + 1), /20 MB/],
  ])('is refused for %s', (_, file, message) => expect(() => read(file)).toThrow(refusal(message)));
});
