import { buffer } from 'node:stream/consumers';
import { ZipFile } from 'yazl';

type Parts = Record<string, string>;

/** Objects go in as JSON. */
export function zipOf(files: Record<string, string | Buffer | object>, options = {}) {
  const zip = new ZipFile();
  for (const [name, content] of Object.entries(files)) {
    const isJson = typeof content === 'object' && !Buffer.isBuffer(content);
    zip.addBuffer(Buffer.from(isJson ? JSON.stringify(content) : content), name, options);
  }
  zip.end();
  return buffer(zip.outputStream);
}

/** Each is its id, type and target. */
const relationships = (entries: string[][]) =>
  `<Relationships>${entries.map(([id, type, target]) => `<Relationship Id="${id}" Type="http://schemas.example/${type}" Target="${target}"/>`).join('')}</Relationships>`;

const partsIn = (folder: string, parts: Parts) =>
  Object.fromEntries(Object.entries(parts).map(([type, xml]) => [`${folder}/${type}.xml`, `<part>${xml}</part>`]));
const linksTo = (parts: Parts) => Object.keys(parts).map((type) => [type, type, `${type}.xml`]);
const LINK = ['link', 'hyperlink', 'https://acme.example/fees.pdf'];

/** A Word file. `parts` holds the content of others by their type, such as `footnotes`. The id `link` leads to a PDF. */
export function makeDocx(body: string, parts: Parts = {}, options = {}) {
  const files = {
    '_rels/.rels': relationships([['main', 'officeDocument', 'word/document.xml']]),
    'word/document.xml': `<w:document><w:body>${body}</w:body></w:document>`,
    'word/_rels/document.xml.rels': relationships([...linksTo(parts), LINK]),
  };
  return zipOf({ ...files, ...partsIn('word', parts) }, options);
}

export const run = (text: string, properties = '') => `<w:r><w:rPr>${properties}</w:rPr><w:t>${text}</w:t></w:r>`;
export const paragraph = (content: string, properties = '') =>
  `<w:p><w:pPr>${properties}</w:pPr>${content.startsWith('<') ? content : run(content)}</w:p>`;
export const table = (rows: string[][]) =>
  `<w:tbl>${rows.map((cells) => `<w:tr>${cells.map((cell) => `<w:tc>${paragraph(cell)}</w:tc>`).join('')}</w:tr>`).join('')}</w:tbl>`;

/** A workbook, from the content of each sheet by its name. One whose name begins with a dot is hidden. */
export function makeXlsx(sheets: Parts, parts: Parts = {}, properties = '') {
  const names = Object.keys(sheets);
  const list = names.map(
    (name, at) => `<sheet name="${name}" ${name.startsWith('.') ? 'state="hidden"' : ''} r:id="s${at}"/>`,
  );
  return zipOf({
    'xl/workbook.xml': `<workbook>${properties}<sheets>${list.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relationships([
      ...names.map((_, at) => [`s${at}`, 'worksheet', `s${at}.xml`]),
      ...linksTo(parts),
    ]),
    'xl/_rels/s0.xml.rels': relationships([...linksTo(parts), LINK]),
    ...partsIn('xl', { ...parts, ...Object.fromEntries(names.map((name, at) => [`s${at}`, sheets[name]])) }),
  });
}

/** A number may come with the index of its style. */
export function row(cells: (string | number | number[])[], attributes = '') {
  const cellOf = (cell: (typeof cells)[number]) => {
    if (typeof cell === 'string') return `<c t="inlineStr"><is><t>${cell}</t></is></c>`;
    const [value, style = 0] = [cell].flat();
    return `<c s="${style}"><v>${value}</v></c>`;
  };
  return `<row ${attributes}>${cells.map(cellOf).join('')}</row>`;
}
