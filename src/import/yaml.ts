import { type Document, isMap, isNode, isScalar, Lexer, LineCounter, parseAllDocuments, visit } from 'yaml';
import { MB } from '../core/size.js';
import { megabytes } from '../core/words.js';
import { rejectedFile } from '../read/files/rejected.js';
import { quote } from './address.js';

const MAX_YAML_BYTES = 8 * MB;
const MAX_YAML_DEPTH = 100;
/** Keys and list entries together. The parser needs about a kilobyte for each. */
const MAX_YAML_ENTRIES = 300_000;

const ENTRY_MARKS = new Set([':', '-', '?', ',', '[', '{', '---', '...']);

export interface YamlDocument {
  value: unknown;
  /** The line of the key or entry at a path, or else of the nearest one around it. */
  lineOf: (path: PropertyKey[]) => number;
}

/** The values of `textKeys` stay text, where YAML would make a number of `0012` or `1e5`. */
export function yamlDocuments(file: string, textKeys: string[] = []): YamlDocument[] {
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
    keepAsWritten(document, textKeys);
    const lineOf = (path: PropertyKey[]): number => lineCounter.linePos(offsetOf(document, path)).line;
    try {
      return { value: document.toJS() as unknown, lineOf };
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

function keepAsWritten(document: Document, keys: string[]): void {
  if (keys.length === 0) return;
  visit(document, {
    Pair(_, { key, value }) {
      if (isScalar(key) && keys.includes(String(key.value)) && isScalar(value) && typeof value.value === 'number')
        value.value = value.source;
    },
  });
}

function offsetOf(document: Document, path: PropertyKey[]): number {
  if (path.length === 0) return document.contents?.range?.[0] ?? 0;
  const parent = document.getIn(path.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && key.value === path.at(-1))?.key
    : document.getIn(path, true);
  return (isNode(node) ? node.range?.[0] : undefined) ?? offsetOf(document, path.slice(0, -1));
}
