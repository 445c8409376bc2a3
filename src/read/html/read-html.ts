import type { Reading } from '../../core/reading.js';
import type { Rule } from '../../core/rule.js';
import { finish } from '../text/finish.js';
import { unreadable } from '../unreadable.js';
import { linesOf } from './lines.js';
import type { Page } from './page.js';
import { noMatchMessage, selectArea } from './select.js';
import { walk } from './tree.js';

export async function readHtml(page: Page, rule: Rule): Promise<Reading> {
  const { nodes, removed, unmatched } = await selectArea(page.document, rule);
  if (unmatched !== null) return unreadable('no_match', noMatchMessage(unmatched), linesOf([page.body]).join('\n'));
  if (rule.select.length === 0) {
    walk(page.body, (element) => !(/^(?:nav|footer)$/.test(element.name) && removed.add(element)));
  }
  return finish(linesOf(nodes, { removed, links: rule.links, base: page.base }), rule, page.title);
}
