import type { Writable } from 'node:stream';
import type { Calendar } from '../../core/calendar.js';
import type { Markup } from '../../core/markup.js';
import type { SourceSpec } from '../../core/source.js';
import type { Instant } from '../../core/time.js';
import { counted, nameOf, when } from '../../core/words.js';
import type { Context } from '../../flows/context.js';
import { evidenceOf } from '../../flows/views/evidence.js';
import { sourcesOfClaim } from '../../flows/views/published.js';
import { everySourceOf, sourcesByIds } from '../../flows/views/sources.js';
import { markup } from './html.js';
import { filesOf, type PackReport } from './pack.js';
import { documentHead } from './page.js';
import { type PackFile, writeZip } from './zip.js';

/** The packs of all the sources that a claim or a partner has or had, each in a folder, under one SHA256SUMS. */
export async function writeJointPack(
  context: Context,
  of: { claim: string } | { partner: string },
  destination: Writable,
): Promise<PackReport & { sources: string[] }> {
  const madeAt = context.clock.now();
  const claim = 'claim' in of ? of.claim : undefined;
  const sources =
    'claim' in of
      ? await sourcesByIds(context, await sourcesOfClaim(context, of.claim))
      : await everySourceOf(context, of.partner);
  let damaged = 0;

  async function* files(): AsyncGenerator<PackFile> {
    for (const { id } of sources) {
      const evidence = await evidenceOf(context, id, claim);
      for await (const file of filesOf(context, evidence)) yield { ...file, name: `${folderOf(id)}/${file.name}` };
      damaged += evidence.damaged.size;
    }
    const title = 'claim' in of ? `our claim ${of.claim}` : `the partner ${of.partner}`;
    const specs = sources.map(({ spec }) => spec);
    yield { name: 'timeline.html', content: contentsPage(title, specs, madeAt, context.calendar).source };
  }
  const written = await writeZip(files(), madeAt, destination);
  return { ...written, damaged, sources: sources.map(({ id }) => id) };
}

/** An id alone may be no name for a folder on Windows: `con`, or one that ends in a full stop. */
function folderOf(id: string): string {
  return `source-${id.replace(/\.$/, '._')}`;
}

function contentsPage(title: string, sources: SourceSpec[], madeAt: Instant, calendar: Calendar): Markup {
  const items = sources.map(
    (spec) =>
      markup`<li><a href="${folderOf(spec.id)}/timeline.html"><bdi>${nameOf(spec)}</bdi></a><br><small>${spec.url}</small></li>\n`,
  );
  return markup`${documentHead(title)}
<p>Compiled on ${when(madeAt, calendar)} (${calendar.timeZone}), on ${counted(sources.length, 'source')}. Each has a timeline of its own, in a folder with its texts and records.
The file SHA256SUMS beside this page lists the files of all of them.</p>
<ul>
${items}</ul>
</html>
`;
}
