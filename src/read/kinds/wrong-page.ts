import type { Reading } from '../../core/reading.js';
import type { Rule } from '../../core/rule.js';
import { ContentArea } from '../area/content-area.js';
import { type Glance, glanceAtPage } from '../wrong-page/glance.js';
import { unlessWrongPage } from '../wrong-page/index.js';
import type { Tree } from './open.js';

/** The reading, unless a verification screen, an error page or a wall came in place of the document. */
export function unlessWrongTree(reading: Reading, rule: Rule, { page }: Tree): Reading {
  if (!page) return reading;
  // The length of markup says nothing for a page, and one without prose may be watched for its scripts.
  const unproven = { ...reading, text: '' };
  const look = (): Glance => glanceAtPage(page, new ContentArea(page.body));
  const verdict = unlessWrongPage(unproven, { ...rule, select: ['html'] }, look);
  return verdict === unproven ? reading : verdict;
}
