import type { AnyNode, Element } from 'domhandler';
import { clip } from '../../core/words.js';
import type { ContentArea } from '../area/content-area.js';
import { linesOf, textOf } from '../html/lines.js';
import type { Page } from '../html/page.js';
import { childElements, headings } from '../html/tree.js';
import { selectorFor } from './selector.js';

export interface Region {
  heading: string;
  select: string;
  characters: number;
}

const MAX_REGIONS = 8;
const MAX_HEADING_LENGTH = 75;
/** Letters that a region must have beneath its heading, and that may stand above it, as a badge or a number does. */
const [LEAST_LETTERS, BADGE_LETTERS] = [20, 25];

interface Headed {
  element: Element;
  heading: Element;
}

/** The largest parts of a page that open with a heading, in the page's order. None unless there is a choice. */
export async function regionsOf(page: Page, area: ContentArea): Promise<Region[]> {
  const found = headedParts(page.body, area);
  const largest = new Set(
    found.toSorted((a, b) => area.sizes.total(b.element) - area.sizes.total(a.element)).slice(0, MAX_REGIONS),
  );
  const regions: Region[] = [];
  for (const { element, heading } of found.filter((part) => largest.has(part))) {
    const select = await selectorFor(page.document, element, heading);
    const characters = linesOf([element]).join('\n').length;
    if (select !== null) regions.push({ heading: clip(textOf(heading), MAX_HEADING_LENGTH), select, characters });
  }
  return regions.length > 1 ? regions : [];
}

function headedParts(parent: Element, area: ContentArea): Headed[] {
  return keptParts(parent, area).flatMap((element) => {
    const heading = headingOf(element, area);
    if (heading === element) return [];
    const holdsAll = area.sizes.total(element) > area.sizes.total(parent) - LEAST_LETTERS;
    const isWhole = holdsAll || heading?.name === 'h1' || element === area.outline.main;
    if (heading === null || area.sizes.total(element) - area.sizes.total(heading) < LEAST_LETTERS) {
      return headedParts(element, area);
    }
    // A row of cards opens with the heading of its first card.
    const inner = headedParts(element, area);
    const isGroup = inner.length > 1 && (isWhole || inner[0]?.heading === heading);
    return isGroup ? inner : [{ element, heading }];
  });
}

/** The heading that an element opens with. */
function headingOf(element: Element, area: ContentArea): Element | null {
  if (headings.has(element.name) || /^(?:caption|legend|summary)$/.test(element.name)) return element;
  const [first, second] = keptParts(element, area);
  if (!first) return null;
  return (
    headingOf(first, area) ?? (second && area.sizes.total(first) <= BADGE_LETTERS ? headingOf(second, area) : null)
  );
}

function keptParts(parent: AnyNode, area: ContentArea): Element[] {
  return childElements(parent).filter((child) => area.sizes.total(child) > 0 && !area.leftOut.has(child));
}
