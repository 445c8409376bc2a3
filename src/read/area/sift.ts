import { type AnyNode, Element, Text } from 'domhandler';
import { textOf } from '../html/lines.js';
import { normaliseLine } from '../text/normalise.js';
import type { Anatomy } from './core.js';
import { type Furniture, isFrame, landmarkOf } from './furniture.js';
import { LINKS } from './judge.js';
import type { Sizes } from './measure.js';
import { holds, isDocumentLink, isParagraph, isTitle } from './shapes.js';
import { hasDate, hasPrice, isSentence, statesTerms } from './signs.js';

/** No menu or slogan runs to a paragraph of this many characters. */
const LONG_PARAGRAPH = 300;

/** The parts of a piece of furniture that can go: all of it, or all but the paragraphs that may be terms. */
export function sift(
  furniture: Element,
  kind: Furniture,
  sizes: Sizes,
  { isDocument, title }: Anatomy,
): [AnyNode, Furniture][] {
  if (kind === 'cookie notice' || kind === 'list of versions') return [[furniture, kind]];
  const gone: [AnyNode, Furniture][] = [];

  const isKept = (paragraph: Element, within: Furniture): boolean => {
    if (within !== 'menu' && holds(paragraph, (part) => (title ? part === title : isTitle(part)))) return true;
    if (!isFrame(within) && holds(paragraph, isDocumentLink)) return true;
    if (sizes.density(paragraph) > LINKS) return within === 'links' && hasPrice(textOf(paragraph));
    return mayBeTerms(textOf(paragraph), within, isDocument);
  };

  /** Gives whether anything in the node is kept. */
  const visit = (node: AnyNode, within: Furniture): boolean => {
    const start = gone.length;
    let kept = false;
    if (node instanceof Text) {
      const isProse = node.parent !== null && sizes.of(node.parent).prose > 0;
      kept = isProse && mayBeTerms(normaliseLine(node.data), within, isDocument);
    } else if (node instanceof Element && sizes.total(node) > 0) {
      const inner = landmarkOf(node) === 'menu' ? 'menu' : within;
      if (isParagraph(node)) kept = isKept(node, inner);
      else for (const child of node.children) kept = visit(child, inner) || kept;
    }
    if (!kept) gone.splice(start, Infinity, [node, within]);
    return kept;
  };

  visit(furniture, kind);
  return gone;
}

function mayBeTerms(text: string, within: Furniture, isDocument: boolean): boolean {
  if (text === '') return false;
  if (within === 'menu') return text.length > LONG_PARAGRAPH;
  if (statesTerms(text)) return true;
  if (within === 'labels' || within === 'feedback and sharing') return false;
  if (within === 'advertising' && hasDate(text)) return true;
  return isSentence(text) && (!isDocument || text.length > LONG_PARAGRAPH);
}
