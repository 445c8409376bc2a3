import { type AnyNode, Element } from 'domhandler';
import { childElements, findElement, rawText } from './tree.js';

/** How icon sets begin their names. Without that, `x` and `close` name other things. */
const set = String.raw`(?:fa|bi|la|mdi|pi|ri|ti|feather|lucide|[a-z]*icons?)[-_]+`;
const named = (names: string): RegExp => new RegExp(String.raw`(?:^|[\s#])(?:${names})(?![a-z\d])`, 'i');
const tick = named(`(?:${set})?(?:circle-|square-)?(?:check|checkmark|tick)`);
const cross = named(`${set}(?:circle-|square-)?(?:x|xmark|times|close|cross|minus|dash|ban)|xmark|cross(?!-)`);

/** What may tell an icon's meaning, the surest first. */
const clues: ((element: Element) => string)[] = [
  ({ attribs }) => attribs.alt ?? attribs['aria-label'] ?? '',
  (element) => (element.name === 'svg' ? titleOf(element) : ''),
  ({ attribs }) => attribs.title ?? '',
  (element) => signFor(iconNames(element)),
];

/** What the icon in a cell stands for, or the empty string. */
export function iconLabel(cell: Element, removed: ReadonlySet<AnyNode> | undefined): string {
  for (const labelOf of clues) {
    const icon = findElement(cell, (element) => labelOf(element) !== '' && !removed?.has(element));
    if (icon) return labelOf(icon);
  }
  return '';
}

/** Whether a list's item opens with a cross, which says that a plan lacks it. A dash is as often a bullet. */
export function isCrossedOff(item: Element): boolean {
  for (let node: AnyNode | undefined = item; node instanceof Element; node = node.children.find(isFilled)) {
    if (node.name === 'a' || node.name === 'button') return false;
    const names = iconNames(node);
    if (node !== item && cross.test(names) && !/minus|dash/.test(names)) return rawText(node).trim() === '';
  }
  return false;
}

const isFilled = (node: AnyNode): boolean => node instanceof Element || rawText(node).trim() !== '';

function iconNames({ name, attribs }: Element): string {
  return (name === 'use' ? (attribs.href ?? attribs['xlink:href']) : attribs.class) ?? '';
}

function titleOf(svg: Element): string {
  const title = childElements(svg).find(({ name }) => name === 'title');
  return title ? rawText(title) : '';
}

function signFor(names: string): string {
  if (tick.test(names)) return '✓';
  return cross.test(names) ? '✗' : '';
}
