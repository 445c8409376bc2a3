import type { Raw } from '../core/reading.js';
import type { Rule } from '../core/rule.js';
import { decodeMarkup } from './decode.js';
import type { Opened } from './fields.js';
import { guarded } from './html/guards.js';
import { parsePage } from './html/page.js';
import { readHtml } from './html/read-html.js';

export async function readPage(raw: Raw, rule: Rule): Promise<Opened> {
  const page = parsePage(decodeMarkup(raw), raw.url);
  return guarded(await readHtml(page, rule), page.document, rule, { base: page.base });
}
