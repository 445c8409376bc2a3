import { type AnyNode, Element, hasChildren, Text } from 'domhandler';

/** Visits the elements below a node in document order. Where `visit` gives false, their content is passed over. */
export function walk(node: AnyNode, visit: (element: Element) => boolean): void {
  if (!hasChildren(node)) return;
  for (const child of node.children) {
    if (child instanceof Element && visit(child)) walk(child, visit);
  }
}

export function findElement(node: AnyNode, test: (element: Element) => boolean): Element | null {
  if (!hasChildren(node)) return null;
  for (const child of node.children) {
    const found = child instanceof Element && (test(child) ? child : findElement(child, test));
    if (found) return found;
  }
  return null;
}

export function childElements(node: AnyNode): Element[] {
  return hasChildren(node) ? node.children.filter((child) => child instanceof Element) : [];
}

export function neighbourOf(element: Element, side: 'prev' | 'next'): Element | null {
  let node = element[side];
  while (node !== null && !(node instanceof Element)) node = node[side];
  return node;
}

/** The elements around a node, the innermost first. */
export function ancestorsOf(node: AnyNode): Element[] {
  const ancestors: Element[] = [];
  for (let { parent } = node; parent instanceof Element; parent = parent.parent) ancestors.push(parent);
  return ancestors;
}

/** All the text below a node as it is written, scripts included. For what a person would read, see `linesOf`. */
export function rawText(node: AnyNode): string {
  if (node instanceof Text) return node.data;
  return hasChildren(node) ? node.children.map(rawText).join('') : '';
}

/** Whether the element, or one inside it, passes the test. */
export function holds(element: Element, test: (element: Element) => boolean): boolean {
  return test(element) || findElement(element, test) !== null;
}

export function namesOf({ attribs }: Element): string {
  return `${attribs.id ?? ''} ${attribs.class ?? ''}`;
}

export const words = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));

export const headings = words('h1 h2 h3 h4 h5 h6');

/** Elements that start a line of their own, and end an open paragraph. */
export const blocks = words(`
  address article aside blockquote body caption center dd details dialog dir div dl dt fieldset figcaption figure
  footer form h1 h2 h3 h4 h5 h6 header hgroup hr html legend li listing main menu nav ol p pre search section summary
  table tbody td tfoot th thead tr ul xmp`);

export const voids = words(
  'area base basefont br col embed frame hr img input keygen link meta param source track wbr',
);
