import { type AnyNode, Element, hasChildren, Text } from 'domhandler';
import { blocks, voids, words } from '../html/tree.js';
import { plainLines } from '../text/normalise.js';

const ownLine = words('base head iframe link meta noscript option script select style svg template title');
const cells = words('td th');
const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '"': '&quot;' };

/**
 * Markup in one form however it was indented or quoted: attributes and classes sorted, spaces evened out, and one
 * line for each innermost block or table row.
 */
export function markupLines(nodes: AnyNode[], removed: ReadonlySet<AnyNode>, xml: boolean): string[] {
  const pieces: string[] = [];
  let lastBreak = 0;
  const endLine = (): void => void (lastBreak = pieces.push('\n'));

  const write = (node: AnyNode): void => {
    if (removed.has(node)) return;
    if (node instanceof Text) pieces.push(escape(node.data.replace(/\s+/g, ' '), /[&<]/g));
    else if (node instanceof Element) writeElement(node);
    else if (hasChildren(node)) node.children.forEach(write);
  };
  const writeElement = (element: Element): void => {
    const { name, children } = element;
    const isCell = !xml && cells.has(name);
    const isBlock = !isCell && (xml || blocks.has(name) || ownLine.has(name));
    if (isBlock) endLine();
    const start = pieces.push(startTag(element));
    children.filter((child) => name !== 'tr' || !(child instanceof Text) || child.data.trim() !== '').forEach(write);
    if (isBlock || isCell) {
      if (lastBreak > start) {
        pieces[start - 1] = `${startTag(element)}\n`;
        endLine();
      } else {
        pieces.push(pieces.splice(start).join('').trim());
      }
    }
    if (xml || !voids.has(name)) pieces.push(`</${name}>`);
    if (isBlock) endLine();
  };

  for (const node of nodes) {
    write(node);
    endLine();
  }
  return plainLines(pieces.join(''));
}

function startTag({ name, attribs }: Element): string {
  const attributes = Object.entries(attribs)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([key, value]) => {
      const parts = value.trim().split(/\s+/);
      return ` ${key}="${escape((key === 'class' ? parts.sort() : parts).join(' '), /[&<"]/g)}"`;
    });
  return `<${name}${attributes.join('')}>`;
}

function escape(text: string, special: RegExp): string {
  return text.replace(special, (character) => ESCAPES[character] ?? character);
}
