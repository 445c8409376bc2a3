import type { Calendar } from '../../core/calendar.js';
import { claimName } from '../../core/claim.js';
import { findingsInWords } from '../../core/claim-words.js';
import type { Markup } from '../../core/markup.js';
import { type Evidence, packEntryKey } from '../../flows/views/evidence.js';
import { sightingInWords } from '../published.js';
import { markup } from './html.js';
import { linkToCopy } from './timeline.js';

/** The texts of our own pages, and what was outdated in our claims when the pack was compiled. */
export function ourSide(file: Evidence, calendar: Calendar): Markup {
  const texts = file.ourTexts.map(
    (text) => markup`<tr><th>Our text ${text.number}</th><td>${text.url}, ${sightingInWords(text, calendar)}.<br>
Text: ${linkToCopy(file, packEntryKey('our text', text.number))}<br><small>SHA-256: <code>${text.textHash}</code></small></td></tr>
`,
  );
  const findings = file.claims.flatMap((claim) =>
    findingsInWords(claim).map((line) => markup`<li><bdi>${claimName(claim)}</bdi>: ${line}</li>\n`),
  );
  return markup`${texts.length > 0 && markup`<h3>Our own pages</h3>\n<table><tbody>\n${texts}</tbody></table>\n`}${
    findings.length > 0 && markup`<h3>Outdated or unread when this pack was compiled</h3>\n<ul>\n${findings}</ul>\n`
  }`;
}
