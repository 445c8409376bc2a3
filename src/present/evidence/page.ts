import type { Calendar } from '../../core/calendar.js';
import { distinct } from '../../core/lists.js';
import type { Markup } from '../../core/markup.js';
import { counted, nameOf, when } from '../../core/words.js';
import type { Context } from '../../flows/context.js';
import { type Evidence, type NumberedVersion, packEntryKey, placeOfDocument } from '../../flows/views/evidence.js';
import { markup } from './html.js';
import { ourSide } from './our-side.js';
import { Redlines, redlineSection } from './redlines.js';
import { STAMP_STEPS } from './stamps.js';
import { STYLE } from './style.js';
import { linkToCopy, Timeline } from './timeline.js';

/** timeline.html, piece by piece. It has no script and loads nothing, and its policy forbids both. */
export async function* timelinePage(context: Context, file: Evidence): AsyncGenerator<string> {
  const { calendar } = context;
  const redlines = new Redlines(file);
  yield opening(file, calendar).source;

  yield '<h2>1. Timeline</h2>\n<table><thead><tr><th>When</th><th>What happened</th></tr></thead><tbody>\n';
  for (const row of new Timeline(file, redlines, calendar).rows()) yield row.source;
  yield '</tbody></table>\n';

  yield redlinesOpening(file, redlines).source;
  for (const redline of redlines.all) yield (await redlineSection(context, redline)).source;

  yield '<h2>3. Texts</h2>\n<table><tbody>\n';
  for (const exhibit of file.exhibits.values()) yield exhibitRow(file, exhibit, calendar).source;
  yield `</tbody></table>\n${file.exhibits.size === 0 ? '<p>The page was never read.</p>' : ''}`;
  yield ourSide(file, calendar).source;
  yield closing(file).source;
}

export function documentHead(subject: string): Markup {
  return markup`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Evidence: ${subject}</title>
<style>${STYLE}</style>
<h1>Evidence: <bdi>${subject}</bdi></h1>`;
}

function opening({ source, madeAt, exhibits, records, events }: Evidence, calendar: Calendar): Markup {
  const { spec, createdAt, removedAt } = source;
  const decisions = records.filter(({ act }) => act.kind !== 'check').length;
  const earlier = distinct(events.map((event) => (event.kind === 'revision' ? event.revision.url : null))).filter(
    (url) => url !== spec.url,
  );
  const facts: [string, string | undefined][] = [
    ['Address', spec.url],
    ['Earlier addresses', earlier.length > 0 ? earlier.join(', ') : undefined],
    ['Whose page', spec.partner],
    ['Watched', `from ${when(createdAt, calendar)}${removedAt === null ? '' : ` until ${when(removedAt, calendar)}`}`],
    [
      'On record',
      `${counted(exhibits.size, 'text')}, ${counted(decisions, 'decision')}, ${counted(records.length - decisions, 'check')}`,
    ],
    ['Compiled', `${when(madeAt, calendar)}. Times are those of ${calendar.timeZone}.`],
  ];
  return markup`${documentHead(nameOf(spec))}
<table><tbody>${facts.map(([name, value]) => value !== undefined && markup`<tr><th>${name}</th><td>${value}</td></tr>`)}</tbody></table>
<p>This record was kept by Smallprint, a program that loads a web page at intervals and keeps each different text that it finds.
A <i>load</i> is one visit to the page. What the page showed between two loads, or to other visitors, is not known.
Every decision and check was made by the person named, never by the program.</p>
`;
}

function redlinesOpening({ exhibits }: Evidence, { all, leftOut }: Redlines): Markup {
  const aboutHeadings =
    [...exhibits.values()].some(({ documents }) => documents.length > 0) &&
    ' The lines that begin with “── Document” are Smallprint’s own: a redline may leave out that one of them reads otherwise, or stands elsewhere.';
  const legend = markup`Each redline shows every passage that differs between two texts. Words that were <del>removed are struck out</del>, and words that were <ins>added are underlined twice</ins>. Lines are counted in the later text.${aboutHeadings}`;
  return markup`<h2>2. Redlines</h2>
<p>${all.length > 0 ? legend : 'There are none. A redline shows a change from one text to another, and a wrong page does not count as one.'}
${leftOut > 0 && `${counted(leftOut, 'earlier change')} that nobody decided on got no redline. Their texts are in this pack.`}</p>
`;
}

function exhibitRow(file: Evidence, exhibit: NumberedVersion, calendar: Calendar): Markup {
  const { number, firstSeenAt, url, fingerprint, contentType, characters, rendered, screenshotHash } = exhibit;
  const screenshot =
    screenshotHash !== null && markup`Screenshot: ${linkToCopy(file, packEntryKey('screenshot', number))}<br>\n`;
  const documents = exhibit.documents.map(({ words, address, failure, keptFrom, readAt }, index) => {
    const where = keptFrom === undefined ? '' : ` at another address, ${keptFrom},`;
    const kept =
      failure && ` It could not be read then, so this is as it was read${where} on ${when(readAt, calendar)}.`;
    return markup`With the document “<bdi>${words}</bdi>”, linked at ${address}: ${linkToCopy(file, placeOfDocument(number, index))}${kept}<br>\n`;
  });
  return markup`<tr id="text-${number}"><th>Text ${number}</th><td>
First read on ${when(firstSeenAt, calendar)}${url !== null && ` at ${url}`}; ${counted(characters, 'character')}.<br>
Text: ${linkToCopy(file, packEntryKey('text', number))}<br>
${rendered ? 'As a browser showed it' : 'As the server sent it'}${contentType !== null && ` (${contentType})`}: ${linkToCopy(file, packEntryKey('response', number))}<br>
${screenshot}${documents}<small>Fingerprint: <code>${fingerprint}</code></small></td></tr>
`;
}

function closing({ chain, included }: Evidence): Markup {
  const stamps = included.has(STAMP_STEPS)
    ? markup`Follow <a href="${STAMP_STEPS}">${STAMP_STEPS}</a> from each text and record to an authority’s time stamp. All other times`
    : 'Nothing in this pack has a time stamp. All times';
  return markup`<h2>4. How to check this pack</h2>
<ol>
<li><b>The files.</b> In the unpacked folder, <code>sha256sum -c SHA256SUMS</code> (on a Mac, <code>shasum -a 256 -c SHA256SUMS</code>) confirms that each file is the one listed.</li>
<li><b>The texts.</b> A fingerprint is the SHA-256 of the text’s file, so it stands beside that file in SHA256SUMS. Where a file was watched byte for byte, it is that of the response.</li>
<li><b>The decisions and checks.</b> The code under each in the timeline is the SHA-256 of its file in the folder records. That file names the fingerprints that were decided on, and begins with the code of the record before it, so none can be altered without altering all later ones. Numbers that are missing here belong to other pages.</li>
<li><b>The chain.</b> When this pack was compiled, the chain had ${counted(chain.length, 'record')} and ended in <code>${chain.head}</code>. Each daily summary, which is posted outside the database, quotes where the chain then ended. The holder of the database can show with <code>smallprint verify --head</code> that the chain leads through any such code.</li>
<li><b>The times.</b> ${stamps} are those of Smallprint’s own clock.</li>
</ol>
<p>The times of loads, the discussion and the published values are not part of the chain. The folder data has them for programs to read.
Responses and files supplied by hand are unaltered, but end in .txt or .bin so that nothing in them runs when they are opened.</p>
</html>
`;
}
