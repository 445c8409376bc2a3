import type { AnyNode, Element } from 'domhandler';
import { isAgreeButton } from '../area/consent.js';
import type { ContentArea } from '../area/content-area.js';
import { isHidden } from '../area/furniture.js';
import { lettersIn } from '../area/sizes.js';
import { isUnseen, linesOf } from '../html/lines.js';
import type { Page } from '../html/page.js';
import { findElement, walk } from '../html/tree.js';

/** What a visitor takes in at first sight, which is all that it needs to tell a wrong page. */
export interface PageSummary {
  url: string | null;
  source: string;
  title: string;
  /** The first heading of the content area. */
  heading: string;
  /** The content area, without what is hidden or only a choice in a list. */
  lines: string[];
  /** How much the content area says outside links and buttons, in letters. */
  prose: number;
  /** Absent for a response that is not HTML. */
  markup?: {
    /** All the text, with furniture and `<noscript>`. */
    everything: string;
    asksPassword: boolean;
    asksAgreement: boolean;
    hasCookieNotice: boolean;
    hasScript: boolean;
    hasEmptyApp: boolean;
    refreshes: boolean;
  };
}

/** A lesser heading speaks for the page only if no more than this comes before it. */
const LEAD_CHARACTERS = 200;

export function summariseText(lines: string[], source: string, url: string | null): PageSummary {
  return { url, source, title: '', heading: '', lines, prose: lines.reduce((sum, line) => sum + lettersIn(line), 0) };
}

export function summarisePage(page: Page, area: ContentArea): PageSummary {
  const removed = new Set<AnyNode>(area.leftOut.keys());
  const shown: Element[] = [];
  walk(page.body, (element) => {
    if (removed.has(element) || isUnseen(element)) return false;
    // What a script would unfold may be the whole text. A hidden message is a few words.
    const isMessage = isHidden(element) && area.sizes.total(element) < area.prose / 2;
    if (isMessage || element.name === 'select') removed.add(element);
    else shown.push(element);
    return !removed.has(element);
  });
  const isHeading = (level: RegExp) => (element: Element) => level.test(element.name) && area.sizes.total(element) > 0;
  const headingAt = (level: RegExp): string => linesOf(shown.filter(isHeading(level)).slice(0, 1)).join(' ');
  const lines = linesOf([page.body], { removed });
  const subheading = headingAt(/^h[2-4]$/);
  const leads = lines.join(' ').indexOf(subheading) < LEAD_CHARACTERS;
  const has = (test: (element: Element) => boolean): boolean => findElement(page.document, test) !== null;
  return {
    url: page.url,
    source: page.source,
    title: page.title ?? '',
    heading: headingAt(/^h1$/) || (leads ? subheading : ''),
    lines,
    prose: area.prose,
    markup: {
      everything: linesOf([page.body]).join('\n'),
      asksPassword: shown.some(({ name, attribs }) => name === 'input' && attribs.type === 'password'),
      asksAgreement: shown.some(isAgreeButton),
      hasCookieNotice: [...area.leftOut.values()].includes('cookie notice'),
      hasScript: has(({ name }) => name === 'script'),
      hasEmptyApp: has((element) => isAppRoot(element) && area.sizes.total(element) < 20),
      refreshes: has(isRefresh),
    },
  };
}

function isAppRoot({ name, attribs }: Element): boolean {
  return name === 'app-root' || /^(?:root|app|__next|__nuxt|___gatsby|react-root)$/.test(attribs.id ?? '');
}

function isRefresh({ name, attribs, parent }: Element): boolean {
  return (
    name === 'meta' &&
    attribs['http-equiv']?.toLowerCase() === 'refresh' &&
    /^\s*\d\d?\s*[;,]\s*\S/.test(attribs.content ?? '') &&
    (parent as Element).name !== 'noscript'
  );
}
