import { DOMImplementation } from '@xmldom/xmldom';
import { type AnyNode, Element as HtmlElement, hasChildren, type ParentNode, Text as HtmlText } from 'domhandler';
import xpath from 'xpath';
import { words } from './tree.js';
import { rank } from './xpath-order.js';

/** The evaluator wants a W3C DOM, so the tree is copied into one, with links both ways. */
interface Copy {
  originals: Map<Node, AnyNode>;
  copies: Map<AnyNode, Node>;
}

const beforeBracket = words(`
  and or div mod comment node processing-instruction text boolean ceiling concat contains count false floor id lang last
  local-name name namespace-uri normalize-space not number position round starts-with string string-length substring
  substring-after substring-before sum translate true`);

const copiesByRoot = new WeakMap<AnyNode, Copy>();

export function selectByXpath(context: ParentNode, expression: string): AnyNode[] {
  checkFunctions(expression);
  const { originals, copies } = copyAround(context);
  const result = xpath.select(expression, copies.get(context) as Node);
  if (!Array.isArray(result)) return result === '' ? [] : [new HtmlText(String(result))];
  return result.map((node) => originals.get(node) ?? new HtmlText(node.nodeValue ?? ''));
}

/** The evaluator notices an unknown function only once a page has a node to try it on. */
function checkFunctions(expression: string): void {
  const calls = expression.replace(/"[^"]*"|'[^']*'/g, '').match(/[a-z][\w-]*(?=\s*\()/gi) ?? [];
  const unknown = calls.find((name) => !beforeBracket.has(name));
  if (unknown !== undefined) throw new Error(`XPath 1.0 has no function ${unknown}`);
}

function copyAround(node: AnyNode): Copy {
  let root = node;
  while (root.parent) root = root.parent;
  const copy = copiesByRoot.get(root) ?? copyTree(root);
  copiesByRoot.set(root, copy);
  return copy;
}

function copyTree(root: AnyNode): Copy {
  const document = new DOMImplementation().createDocument(null, null);
  const copy: Copy = { originals: new Map(), copies: new Map() };
  let places = 0;
  const add = (original: AnyNode, node: Node): void => {
    rank(node, places++);
    if (original instanceof HtmlElement) {
      for (const attribute of Array.from((node as Element).attributes)) rank(attribute, places++);
    }
    copy.originals.set(node, original);
    copy.copies.set(original, node);
    if (hasChildren(original)) addChildren(original, node);
  };
  const addChildren = (parent: ParentNode, node: Node): void => {
    for (const child of parent.children) {
      if (child instanceof HtmlText) add(child, node.appendChild(document.createTextNode(child.data)));
      else if (child instanceof HtmlElement) {
        const element = document.createElement(child.name);
        for (const [name, value] of Object.entries(child.attribs)) element.setAttribute(name, value);
        add(child, node.appendChild(element));
      } else if (hasChildren(child)) addChildren(child, node);
    }
  };
  add(root, document);
  return copy;
}
