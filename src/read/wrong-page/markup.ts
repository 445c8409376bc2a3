import type { Reading } from '../../core/reading.js';
import type { Rule } from '../../core/rule.js';
import { ContentArea } from '../area/content-area.js';
import type { Page } from '../html/page.js';
import { unlessWrongPage } from './index.js';
import { summarisePage } from './page-summary.js';
import { recognise } from './recognise.js';

/** The reading, unless a verification screen, an error page or a wall came in place of the document. */
export function unlessWrongMarkup(reading: Reading, rule: Rule, page: Page | null): Reading {
  if (!page) return reading;
  const summary = summarisePage(page, new ContentArea(page.body));
  // A page without prose may be watched for a script or a list of links in it.
  const isAimed = rule.select.length > 0 || rule.items !== undefined;
  if (reading.outcome === 'text' && isAimed && recognise(summary) === 'shell') return reading;
  // A long text vouches for a page, but long markup does not.
  const unproven = { ...reading, text: '' };
  const verdict = unlessWrongPage(unproven, rule, () => summary);
  return verdict === unproven ? reading : verdict;
}
