import type { Raw, Reading } from '../core/reading.js';
import type { Rule } from '../core/rule.js';
import { decode } from './decode.js';
import { formatOf, kindFor, wrongFormat } from './format.js';
import { parsePage } from './html/page.js';
import { readHtml } from './html/read-html.js';
import { finish } from './text/finish.js';
import { plainLines } from './text/normalise.js';
import { orUnreadable } from './unreadable.js';

/** Goes up whenever the same bytes and rule may give another text, so that an upgrade cannot pose as a change. */
export const READER_VERSION = 1;

/** Reads bytes under a rule. Whatever they are, a failure comes back as data. */
export async function read(raw: Raw, rule: Rule, language?: string): Promise<Reading> {
  return orUnreadable(async () => {
    const format = formatOf(raw);
    if (kindFor(format) !== rule.watch) return wrongFormat(format, rule.watch);
    const source = await decode(raw);
    return format === 'plain' ? finish(plainLines(source), rule) : readHtml(parsePage(source, raw.url), rule);
  });
}
