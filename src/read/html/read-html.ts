import type { Reading } from '../../core/reading.js';
import type { Rule } from '../../core/rule.js';
import { ContentArea } from '../area/content-area.js';
import { finish } from '../text/finish.js';
import { unreadable } from '../unreadable.js';
import { unlessWrongPage } from '../wrong-page/index.js';
import { summarisePage } from '../wrong-page/page-summary.js';
import { withLinks } from './document-links.js';
import { linesOf } from './lines.js';
import type { Page } from './page.js';
import { noMatchMessage, selectArea } from './select.js';

export async function readHtml(page: Page, rule: Rule): Promise<Reading> {
  let area: ContentArea | undefined;
  const findArea = (): ContentArea => (area ??= new ContentArea(page.body));
  const reading = await readSelection(page, rule, findArea);
  return unlessWrongPage(reading, rule, () => summarisePage(page, findArea()));
}

async function readSelection(page: Page, rule: Rule, findArea: () => ContentArea): Promise<Reading> {
  const { nodes, removed, unmatched } = await selectArea(page.document, rule);
  const isAutomatic = rule.select.length === 0 || unmatched !== null;
  if (isAutomatic) for (const node of findArea().leftOut.keys()) removed.add(node);
  const lines = linesOf(isAutomatic ? [page.body] : nodes, { removed, links: rule.links, base: page.base });
  if (unmatched !== null) return unreadable('no_match', noMatchMessage(unmatched), lines.join('\n'));
  const reading = await finish(lines, rule, page.title);
  return reading.outcome === 'text'
    ? withLinks(reading, page, { nodes: isAutomatic ? [page.body] : nodes, removed }, rule)
    : reading;
}
