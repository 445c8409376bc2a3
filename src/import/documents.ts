import { rejectedFile } from '../read/files/rejected.js';
import { jsonIn } from './shapes.js';
import { yamlDocuments } from './yaml.js';

/** No line of JSON can begin like this, since a string cannot span lines. */
const COMMENT_LINE = /(?<![^\r\n])[ \t]*(#|\/\/)[^\r\n]*/g;
const JSON_START = /^\s*(\{|\[\s*[{"\]])/;
const YAML_START = /^(---|%YAML|(- +\{?)?["']?[\w.-]+["']?:(\s|$)|-$)/;
const YAML_KEY = /(^|[\s{"'])(url|navigate|command|sources|partners)["']?:(\s|$)/m;

/** The documents of a JSON, JSON Lines or YAML file; null if the text is none of these. */
export function documentsIn(text: string): { syntax: 'json' | 'yaml'; documents: unknown[] } | null {
  const uncommented = text.replace(COMMENT_LINE, '');
  if (JSON_START.test(uncommented)) return { syntax: 'json', documents: jsonDocuments(uncommented) };
  const [firstLine = ''] = /^[ \t]*[^#\s].*/m.exec(text) ?? [];
  // A title such as "Offers: 2026" above a table also begins like YAML.
  return YAML_START.test(firstLine.trim()) && YAML_KEY.test(text)
    ? { syntax: 'yaml', documents: yamlDocuments(text).map(({ value }) => value) }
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
