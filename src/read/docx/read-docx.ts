import { fingerprint } from '../../core/fingerprint.js';
import { distinct } from '../../core/lists.js';
import type { PlacedLine, Raw } from '../../core/reading.js';
import type { Rule } from '../../core/rule.js';
import type { Opened } from '../fields.js';
import type { Archive } from '../files/zip.js';
import { Part, readOfficeFile, targetAfter } from '../office/package.js';
import { drawnParagraphs, onlyCountsPages } from '../office/xml.js';
import { finishUnstructured } from '../text/finish.js';
import { normaliseLine, plainLines } from '../text/normalise.js';
import { mayHeadColumns } from '../text/tables.js';
import { Numbering } from './numbering.js';
import { contentOf, readParagraph, type Surroundings } from './paragraph.js';
import { Styles } from './styles.js';
import { parsePart, type Tag, valueAt } from './tree.js';

type LinkTo = Surroundings['linkTo'];

export async function readDocx(raw: Raw, rule: Rule): Promise<Opened> {
  const linkTo: LinkTo = (address) => targetAfter(address, rule, raw.url);
  const { content, title } = await readOfficeFile(raw, (archive) => documentLines(archive, linkTo));
  return { reading: await finishUnstructured('docx', content, rule, title) };
}

/** The body, its notes in the order of their marks, and then once what stands on every page or apart from the text. */
async function documentLines(archive: Archive, linkTo: LinkTo): Promise<PlacedLine[]> {
  const [main = await Part.at(archive, 'word/document.xml')] = await (
    await Part.at(archive, '')
  ).allOfType('officeDocument');
  const styles = new Styles(parsePart(await main.xmlOfType('styles')));
  const numbering = new Numbering(parsePart(await main.xmlOfType('numbering')), styles);
  // A note's id changes when the file is saved again, so it goes by its turn in the text.
  const marks = new Map<string, string>();
  const noteMark = ({ name, attributes }: Tag): string => {
    const key = `${name.replace('Reference', '')} ${attributes.id ?? ''}`;
    if (!marks.has(key)) marks.set(key, `[${marks.size + 1}]`);
    return marks.get(key) ?? '';
  };
  const linesIn = (part: Part, tag: Tag): PlacedLine[] =>
    blockLines(tag, numbering, { styles, linkTo, noteMark, addressOf: (id) => part.targetOf(id), fields: [] });

  const body = linesIn(main, parsePart(await main.xml()));
  const notes = new Map<string, string>();
  for (const part of [...(await main.allOfType('footnotes')), ...(await main.allOfType('endnotes'))]) {
    for (const note of parsePart(await part.xml()).children) {
      notes.set(`${note.name} ${note.attributes.id ?? ''}`, textsOf(linesIn(part, note)).join(' '));
    }
  }
  const apart: string[][] = [];
  for (const part of [...(await main.allOfType('header')), ...(await main.allOfType('footer'))]) {
    apart.push(textsOf(linesIn(part, parsePart(await part.xml()))).filter((text) => !onlyCountsPages(text)));
  }
  for (const part of await main.allOfType('diagramData'))
    apart.push(drawnParagraphs(await part.xml()).flatMap(plainLines));
  for (const part of await main.allOfType('aFChunk')) {
    apart.push([`[Embedded content that cannot be read: ${fingerprint(await part.bytes()).slice(0, 12)}]`]);
  }
  const rest = [
    ...Array.from(marks, ([key, mark]) => normaliseLine(`${mark} ${notes.get(key) ?? ''}`)),
    ...distinct(apart.sort().flat()),
  ];
  return [...body, ...rest.map((text) => ({ text, place: { path: [] } }))];
}

function textsOf(lines: PlacedLine[]): string[] {
  return lines.map(({ text }) => text);
}

function blockLines(root: Tag, numbering: Numbering, around: Surroundings): PlacedLine[] {
  let path: string[] = [];

  const paragraphLines = (paragraph: Tag): PlacedLine[] => {
    const number = numbering.next(paragraph);
    const { text, boxes } = readParagraph(paragraph, around);
    const texts = text.trim() === '' ? [] : plainLines(`${number} ${text.trim()}`);
    const isHeading = texts.length > 0 && around.styles.isHeading(paragraph);
    const place = { path: isHeading ? [] : path };
    if (isHeading) path = [texts.join(' ')];
    return [...texts.map((line) => ({ text: line, place })), ...boxes.flatMap(linesOf)];
  };

  const tableLines = (table: Tag): PlacedLine[] => {
    let columns: string[] | undefined;
    return within(table, 'tr').flatMap((row) => {
      const cells = within(row, 'tc').map(linesOf);
      // A table of one column is a frame around paragraphs.
      if (cells.length === 1) return cells.flat();
      const texts = within(row, 'tc').flatMap((cell, at) => {
        const span = Math.min(Number(valueAt(cell, 'tcPr', 'gridSpan')) || 1, 63);
        return [textsOf(cells[at] ?? []).join(' '), ...Array<string>(Math.max(span - 1, 0)).fill('')];
      });
      const isHead = !columns && mayHeadColumns(texts);
      columns ??= isHead ? texts : [];
      const place = isHead ? { path } : { path, columns: texts.map((_, at) => columns?.[at] ?? '') };
      return texts.some((text) => text !== '') ? { text: normaliseLine(texts.join(' | ')), place } : [];
    });
  };

  const linesOf = (tag: Tag): PlacedLine[] => {
    if (tag.name === 'p') return paragraphLines(tag);
    return tag.name === 'tbl' ? tableLines(tag) : contentOf(tag).flatMap(linesOf);
  };
  return linesOf(root);
}

/** The rows of a table or the cells of a row, which content controls may wrap. */
function within(tag: Tag, name: string): Tag[] {
  return contentOf(tag).flatMap((child) => (child.name === name ? child : within(child, name)));
}
