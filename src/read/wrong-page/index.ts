import type { Raw, Reading, Unreadable } from '../../core/reading.js';
import type { Rule } from '../../core/rule.js';
import { clip, someOf } from '../../core/words.js';
import { ContentArea } from '../area/content-area.js';
import { decodeMarkup } from '../decode.js';
import { type Page, parsePage } from '../html/page.js';
import { walk } from '../html/tree.js';
import { resolveLink } from '../html/values.js';
import { normaliseLine } from '../text/normalise.js';
import { CannotRead, unreadable } from '../unreadable.js';
import { isChallenge, wrongPage } from './kinds.js';
import { hasBotFilter, markedAs } from './markers.js';
import { type PageSummary, summarisePage } from './page-summary.js';
import { isPlaceholder } from './phrases.js';
import { isTitledMissing, MAX_WRONG_PAGE, recognise } from './recognise.js';

/** A verification screen is told from its first bytes, and this keeps the look at it quick. */
const MAX_CHALLENGE_BYTES = 512 * 1024;
const MAX_FRAMES_NAMED = 8;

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
  const isEmpty = kind === 'shell' || kind === 'consent';
  if (isRead && isEmpty && wantsLittle && !isPlaceholder(reading.text)) return reading;
  return wrongPage(kind, summary.lines.join('\n') || (summary.markup?.everything ?? ''));
}

/** The failure for a page that is only a set of frames, unless the rule looks for something in it. */
export function framesOnly({ body, base }: Page, rule: Rule): Unreadable | null {
  if (body.name !== 'frameset' || rule.select.some((selector) => selector !== 'body')) return null;
  const addresses: string[] = [];
  walk(body, ({ name, attribs: { src } }) => {
    if (name === 'frame' && src) addresses.push(clip(normaliseLine(resolveLink(src, base)), 200));
    return true;
  });
  const advice = addresses.length > 0 ? ` Watch the one that has the text: ${someOf(addresses, MAX_FRAMES_NAMED)}` : '';
  return unreadable('wrong_page', `The page has no text of its own, only frames.${advice}`);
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
