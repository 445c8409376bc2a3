import type { CDPSession, Page } from 'playwright-core';
import { indexById } from '../../core/lists.js';
import { type PageNode, toHtml } from './serialise.js';

const STYLES = ['visibility', 'text-decoration-line'];
const ELEMENT = 1;
const TEXT = 3;
const CDATA = 4;

/** The part of the DevTools protocol's snapshot that is read here. Its numbers are indexes into `strings`. */
interface DocumentSnapshot {
  frameId: number;
  documentURL: number;
  nodes: {
    parentIndex?: number[];
    nodeType?: number[];
    nodeName?: number[];
    nodeValue?: number[];
    backendNodeId?: number[];
    attributes?: number[][];
    pseudoType?: { index: number[] };
  };
  layout: { nodeIndex: number[]; styles: number[][] };
}

interface FrameDocument {
  id: string;
  url: string;
  root: PageNode;
  /** The elements that may hold a frame, by Chromium's id for them. */
  frameOwners: Map<number, PageNode>;
}

/** The page as HTML, with its frames and shadow trees in place. Unlike `page.content()`, this sees closed ones too. */
export async function renderedDocument(page: Page, pageSession: CDPSession): Promise<string> {
  // Only a frame of another site has a session of its own. The others come with their parent's.
  const others = page.frames().filter((frame) => frame !== page.mainFrame());
  const opened = await Promise.allSettled(others.map((frame) => page.context().newCDPSession(frame)));
  const sessions = [pageSession, ...opened.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []))];

  const captured = await Promise.all(sessions.map(async (session) => ({ session, frames: await capture(session) })));
  const byId = indexById(captured.flatMap(({ frames }) => frames));
  for (const { session, frames } of captured) {
    for (const [backendNodeId, owner] of frames.flatMap(({ frameOwners }) => [...frameOwners])) {
      const described = await session.send('DOM.describeNode', { backendNodeId }).catch(() => null);
      owner.frame = byId.get(described?.node.frameId ?? '');
    }
  }
  const main = captured[0]?.frames[0];
  if (!main) throw new Error('Chromium gave no document.');
  return toHtml(main.root);
}

async function capture(session: CDPSession): Promise<FrameDocument[]> {
  const { documents, strings } = await session.send('DOMSnapshot.captureSnapshot', { computedStyles: STYLES });
  return documents.map((document) => treeOf(document, strings));
}

function treeOf({ frameId, documentURL, nodes, layout }: DocumentSnapshot, strings: string[]): FrameDocument {
  const text = (index = -1): string => strings[index] ?? '';
  const styles = new Map(layout.nodeIndex.map((node, index) => [node, layout.styles[index]]));
  const pseudoElements = new Set(nodes.pseudoType?.index);
  const root: PageNode = { name: '#document', text: '', attributes: [], children: [], shown: true, struck: false };
  const built = new Map([[0, root]]);
  const frameOwners = new Map<number, PageNode>();

  // Parents come before their children.
  for (const [index, type] of nodes.nodeType?.entries() ?? []) {
    const parent = built.get(nodes.parentIndex?.[index] ?? -1);
    if (!parent || ![ELEMENT, TEXT, CDATA].includes(type) || pseudoElements.has(index)) continue;
    const [visibility, decoration] = styles.get(index) ?? [];
    const flat = nodes.attributes?.[index] ?? [];
    const node: PageNode = {
      name: type === ELEMENT ? text(nodes.nodeName?.[index]).toLowerCase() : '#text',
      text: text(nodes.nodeValue?.[index]),
      attributes: flat.flatMap((name, at) => (at % 2 === 0 ? [[text(name), text(flat[at + 1])] as const] : [])),
      children: [],
      shown: text(visibility) === 'visible',
      struck: text(decoration).includes('line-through'),
    };
    parent.children.push(node);
    built.set(index, node);
    if (node.name === 'iframe' || node.name === 'frame') frameOwners.set(nodes.backendNodeId?.[index] ?? -1, node);
  }
  return { id: text(frameId), url: text(documentURL), root, frameOwners };
}
