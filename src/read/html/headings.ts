import { type AnyNode, Element } from 'domhandler';
import type { PageLine } from './line-writer.js';
import { ancestorsOf, headings } from './tree.js';

/** A box that opens with a heading and has no more lines than this may be only the head of the box around it. */
const MAX_HEAD_LINES = 3;
const LOWEST_RANK = 7;

/** Lines of a page, counted from 0, with both ends included. */
export interface Range {
  first: number;
  last: number;
}

/** The lines of each element that has any. Each is visited once from either end. */
export function rangesOf(lines: PageLine[]): Map<AnyNode, Range> {
  const ranges = new Map<AnyNode, Range>();
  for (const [first, { block }] of lines.entries()) {
    for (let box: AnyNode | null = block; box && !ranges.has(box); box = box.parent)
      ranges.set(box, { first, last: -1 });
  }
  for (let last = lines.length - 1; last >= 0; last--) {
    for (let box: AnyNode | null | undefined = lines[last]?.block; box; box = box.parent) {
      const range = ranges.get(box);
      if (range?.last !== -1) break;
      range.last = last;
    }
  }
  return ranges;
}

export function headingAround(block: Element | null): Element | undefined {
  const isHeading = (node: AnyNode | null | undefined): node is Element =>
    node instanceof Element && (headings.has(node.name) || node.name === 'caption' || node.attribs.role === 'heading');
  return [block, block?.parent].find(isHeading);
}

/**
 * For each line, the line of the heading that it stands under. A heading holds until the next of its rank or the end
 * of its box, so that the last price card does not name the note below the cards.
 */
export function headingsOver(titles: (Element | undefined)[], ranges: Map<AnyNode, Range>): (number | undefined)[] {
  let open: { at: number; rank: number; last: number }[] = [];
  return titles.map((title, at) => {
    const rank = title ? rankOf(title) : Infinity;
    open = open.filter((heading) => heading.last >= at && heading.rank < rank);
    const over = open.at(-1)?.at;
    if (title) open.push({ at, rank, last: lastLineUnder(title, at, ranges) });
    return over;
  });
}

function rankOf({ name, attribs }: Element): number {
  return Math.min(Number(headings.has(name) ? name.slice(1) : attribs['aria-level']) || LOWEST_RANK, LOWEST_RANK);
}

function lastLineUnder(title: Element, at: number, ranges: Map<AnyNode, Range>): number {
  const end = ranges.get(title)?.last ?? at;
  const [own, ...outer] = ancestorsOf(title)
    .flatMap((box) => ranges.get(box) ?? [])
    .filter(({ last }) => last > end);
  if (!own) return at;
  const around = outer.find(({ last }) => last > own.last);
  const isHead = title.name !== 'caption' && around?.first === own.first && own.last - own.first < MAX_HEAD_LINES;
  return isHead ? around.last : own.last;
}
