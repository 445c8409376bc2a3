import { isScalar, Lexer, LineCounter, parseAllDocuments, visit, type Document } from 'yaml';
import { MB } from '../core/size.js';
import { megabytes } from '../core/words.js';
import { rejectedFile } from '../read/files/rejected.js';
import { quote } from './address.js';
import { jsonIn } from './shapes.js';

const MAX_YAML_BYTES = 8 * MB;
const MAX_YAML_DEPTH = 100;
/** Keys and list entries together. The parser needs about a kilobyte for each. */
const MAX_YAML_ENTRIES = 300_000;

/** No line of JSON can begin like this, since a string cannot span lines. */
const COMMENT_LINE = /(?<![^\r\n])[ \t]*(#|\/\/)[^\r\n]*/g;
const JSON_START = /^\s*(\{|\[\s*[{"\]])/;
const ENTRY_MARKS = new Set([':', '-', '?', ',', '[', '{', '---', '...']);
const YAML_START = /^(---|%YAML|(- +\{?)?["']?[\w.-]+["']?:(\s|$)|-$)/;
const YAML_KEY = /(^|[\s{"'])(url|navigate|command|sources|partners)["']?:(\s|$)/m;

/** The documents of a JSON, JSON Lines or YAML file; null if the text is none of these. */
export function documentsIn(text: string): { syntax: 'json' | 'yaml'; documents: unknown[] } | null {
  const uncommented = text.replace(COMMENT_LINE, '');
  if (JSON_START.test(uncommented)) return { syntax: 'json', documents: jsonDocuments(uncommented) };
  const [firstLine = ''] = /^[ \t]*[^#\s].*/m.exec(text) ?? [];
  // A title such as "Offers: 2026" above a table also begins like YAML.
  return YAML_START.test(firstLine.trim()) && YAML_KEY.test(text)
    ? { syntax: 'yaml', documents: yamlDocuments(text) }
    : null;
}

function jsonDocuments(text: string): unknown[] {
  const whole = jsonIn(text);
  if (whole !== undefined) return [whole];
  const lines = text.trim().split(/\r\n?|\n/);
  if (jsonIn(lines[0] ?? '') === undefined) throw rejectedFile(`The file is not valid JSON${placeOfFault(text)}.`);
  return lines.flatMap((line, index) => {
    if (line.trim() === '') return [];
    const document = jsonIn(line);
    if (document === undefined) throw rejectedFile(`Line ${index + 1} is not valid JSON.`);
    return [document];
  });
}

/** The parser's own message is not passed on: it quotes the file, which may hold secrets. */
function placeOfFault(text: string): string {
  try {
    JSON.parse(text);
  } catch (error) {
    const [, position] = /at position (\d+)/.exec(String(error)) ?? [];
    if (position !== undefined) return ` at line ${text.slice(0, Number(position)).split('\n').length}`;
  }
  return '';
}

function yamlDocuments(file: string): unknown[] {
  const text = file.replace(/\r+\n?/g, '\n');
  if (Buffer.byteLength(text) > MAX_YAML_BYTES)
    throw rejectedFile(`The file is larger than ${megabytes(MAX_YAML_BYTES)}, the limit for YAML. Split it.`);
  refuseTooComplex(text);
  const lineCounter = new LineCounter();
  // The library's check for repeated keys takes quadratic time.
  const documents = parseAllDocuments(text, {
    lineCounter,
    merge: true,
    prettyErrors: false,
    uniqueKeys: false,
    logLevel: 'error',
  });
  const refuse = (offset: number, cause: string): never => {
    throw rejectedFile(`The file is not valid YAML at line ${lineCounter.linePos(offset).line}: ${cause}.`);
  };

  return documents.map((document) => {
    const [error] = document.errors;
    if (error) refuse(error.pos[0], error.message.replace(/: .*/s, ''));
    refuseRepeatedKeys(document, refuse);
    try {
      return document.toJS() as unknown;
    } catch {
      return refuse(document.range[0], 'its aliases (*name) are undefined, or expand too far');
    }
  });
}

/** The parser would spend gigabytes on a file of brackets or commas before it gave up. */
function refuseTooComplex(text: string): void {
  let brackets = 0;
  let openedOnLine = 0;
  let entries = 0;
  for (const token of new Lexer().lex(text)) {
    if (ENTRY_MARKS.has(token) && ++entries > MAX_YAML_ENTRIES) {
      throw rejectedFile(
        `The file has more than ${MAX_YAML_ENTRIES.toLocaleString('en')} keys and entries. Split it, or use CSV.`,
      );
    }
    if (token === '[' || token === '{') brackets++;
    else if (token === ']' || token === '}') brackets = Math.max(brackets - 1, 0);
    else if (token === '\n') openedOnLine = 0;
    else if (brackets === 0 && (token === '-' || token === '?' || token === ':')) openedOnLine++;
    if (brackets + openedOnLine > MAX_YAML_DEPTH)
      throw rejectedFile(`The file nests more than ${MAX_YAML_DEPTH} levels deep.`);
  }
}

/** A forgotten `---` would otherwise let one job overwrite another. */
function refuseRepeatedKeys(document: Document, refuse: (offset: number, cause: string) => never): void {
  visit(document, {
    Map(_, { items }) {
      const seen = new Set<unknown>();
      for (const key of items.map((item) => item.key).filter(isScalar)) {
        if (seen.has(key.value)) refuse(key.range?.[0] ?? 0, `the key ${quote(String(key.value))} is repeated`);
        seen.add(key.value);
      }
    },
  });
}
