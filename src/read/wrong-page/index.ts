import type { Raw, Reading, Unreadable } from '../../core/reading.js';
import type { Rule } from '../../core/rule.js';
import { ContentArea } from '../area/content-area.js';
import { decodeMarkup } from '../decode.js';
import { parsePage } from '../html/page.js';
import { CannotRead } from '../unreadable.js';
import { type PageSummary, summarisePage } from './page-summary.js';
import { hasBotFilter, markedAs } from './markers.js';
import { isPlaceholder } from './phrases.js';
import { isTitledMissing, MAX_WRONG_PAGE, recognise } from './recognise.js';
import { isChallenge, wrongPage } from './verdicts.js';

/** A verification screen is told from its first bytes, and this keeps the look at it quick. */
const MAX_CHALLENGE_BYTES = 512 * 1024;

/** The reading, unless something else came in place of the document. `look` is called only for a short text or a suspect title. */
export function unlessWrongPage(reading: Reading, rule: Rule, look: () => PageSummary): Reading {
  const isRead = reading.outcome === 'text';
  if (isRead && reading.text.length > 2 * MAX_WRONG_PAGE && !isTitledMissing(reading.title ?? '')) return reading;
  const summary = look();
  const kind = recognise(summary);
  if (kind === null) return reading;
  // An editor who watches a notice of maintenance says so with an anchor. One word may be just the site's name.
  const isAnchored = isRead && rule.anchors.some((anchor) => /\S\s+\S/.test(anchor));
  // That overrules what a page says, but not the code of a bot filter.
  if (isAnchored && !(isChallenge(kind) && (markedAs(summary.source) !== null || hasBotFilter(summary.source))))
    return reading;
  // A rule may ask for very little, or for the data or footer of a page that is otherwise empty.
  const wantsLittle = rule.select.length > 0 || rule.minLength !== undefined;
  const isHollow = kind === 'shell' || kind === 'consent';
  if (isRead && isHollow && wantsLittle && !isPlaceholder(reading.text)) return reading;
  return wrongPage(kind, summary.lines.join('\n') || (summary.markup?.everything ?? ''));
}

/** The failure, if a response of any status or type is a verification screen or a firewall's refusal. */
export function recogniseChallenge(raw: Raw): Unreadable | null {
  try {
    const page = parsePage(decodeMarkup({ ...raw, body: raw.body.subarray(0, MAX_CHALLENGE_BYTES) }), raw.url);
    const summary = summarisePage(page, new ContentArea(page.body));
    const kind = recognise(summary);
    return isChallenge(kind) ? wrongPage(kind, summary.lines.join('\n')) : null;
  } catch (error) {
    if (error instanceof CannotRead) return null;
    throw error;
  }
}
