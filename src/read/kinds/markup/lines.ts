import { type AnyNode, Element, hasChildren, Text } from 'domhandler';
import { blocks, voids, words } from '../../html/tags.js';
import { normaliseLine } from '../../text/normalise.js';

const ownLine = words('base head iframe link meta noscript option script select style svg template title');
const cells = words('td th');
const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '"': '&quot;' };

/**
 * Markup in one form however it was indented or quoted: attributes and classes sorted, spaces evened out, and one
 * line for each innermost block or table row.
 */
export function markupLines(nodes: AnyNode[], removed: ReadonlySet<AnyNode>, xml: boolean): string[] {
  const write = (node: AnyNode): string => {
    if (removed.has(node)) return '';
    if (node instanceof Text) return escape(node.data.replace(/\s+/g, ' '), /[&<]/g);
    if (!hasChildren(node)) return '';
    const content = node.children.map(write).join('');
    if (!(node instanceof Element)) return content;

    const end = !xml && voids.has(node.name) ? '' : `</${node.name}>`;
    const isCell = !xml && cells.has(node.name);
    if (!xml && !isCell && !blocks.has(node.name) && !ownLine.has(node.name)) return startTag(node) + content + end;
    const inner = node.name === 'tr' ? content.replace(/(?<=<\/t[dh]>) +(?=<t[dh][ >])/g, '') : content;
    const element = startTag(node) + (inner.includes('\n') ? `\n${inner}\n` : inner.trim()) + end;
    return isCell ? element : `\n${element}\n`;
  };
  const lines = nodes.flatMap((node) => write(node).split('\n'));
  return lines.map(normaliseLine).filter((line) => line !== '');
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
