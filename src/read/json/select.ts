import { exec } from 'jsonpath-rfc9535';
import { normaliseLine } from '../text/normalise.js';
import { CannotRead } from '../unreadable.js';
import type { JsonNode } from './parse.js';

/** What an RFC 9535 path matches below a node. The leading `$.` may be left out. */
export function selectJson(root: JsonNode, selector: string): JsonNode[] {
  const nodes: JsonNode[] = [];
  try {
    exec(root.value, completed(selector), (_, path) => {
      const node = path.reduce<JsonNode | undefined>((parent, step) => parent?.children?.get(unescaped(step)), root);
      if (node) nodes.push(node);
    });
  } catch (error) {
    if (!(error instanceof Error && error.name === 'SyntaxError')) throw error;
    throw new CannotRead('malformed', `“${selector}” is not a valid JSON path. Write it like $.plans[*].price.`);
  }
  return nodes;
}

function completed(selector: string): string {
  const path = selector.trim().replace(/^json:\s*/, '');
  // Plain names may hold what the RFC wants in brackets: `valid-from`, `@id`.
  const [, names] = /^(?:[$@]?\.)?(@?[\p{L}\p{N}_:-]+(?:\.@?[\p{L}\p{N}_:-]+)*)$/u.exec(path) ?? [];
  if (names) return `$['${names.split('.').join("']['")}']`;
  return /^[$@.[]/.test(path) ? path.replace(/^[$@]?/, '$') : `$.${path}`;
}

/** The library gives names as they would stand between single quotes. */
function unescaped(step: string | number): string | number {
  if (typeof step === 'number' || !step.includes('\\')) return step;
  const quoted = step.replace(/\\.|"/g, (piece) => (piece === "\\'" ? "'" : piece === '"' ? '\\"' : piece));
  return JSON.parse(`"${quoted}"`) as string;
}

/** A string without its quotes, a number as it was written; nothing for null, an object or an array. */
export function scalarText({ value, spelling }: JsonNode): string {
  return typeof value === 'object' ? '' : (spelling ?? normaliseLine(String(value)));
}

/** A list stands for its members. */
export function members(node: JsonNode): JsonNode[] {
  return Array.isArray(node.value) ? [...(node.children?.values() ?? [])] : [node];
}
