import { isReadable } from '../../core/applied/shown.js';
import { inTextOrder, type Edit } from '../../core/comparison.js';
import type { Content, Markup } from '../../core/markup.js';
import { isDecision } from '../../core/records.js';
import { counted } from '../../core/words.js';
import type { Context } from '../../flows/context.js';
import { compareVersions, type Evidence, type NumberedVersion, packEntryKey } from '../../flows/views/evidence.js';
import { markup } from './html.js';

/** A page that changes at every load has thousands of versions. All their texts are in the pack all the same. */
const MOST_REDLINES = 500;

export interface Redline {
  number: number;
  before: NumberedVersion;
  after: NumberedVersion;
}

/** The comparisons that a pack shows: those that were decided on, and then the latest changes of the page. */
export class Redlines {
  readonly all: Redline[];
  readonly leftOut: number;

  constructor({ records, events, exhibits, included }: Evidence) {
    const decided = records.filter(isDecision).map(({ act }) => [act.reference, act.version]);
    const read = events.flatMap((event) =>
      event.kind === 'loads' && isReadable(event.load) ? [event.load.version] : [],
    );
    const changes = read.map((version, index) => [read[index - 1], version]).reverse();

    const pairs = new Map<string, Omit<Redline, 'number'>>();
    for (const pair of [...decided, ...changes]) {
      const [before, after] = pair.map((fingerprint) => exhibits.get(fingerprint ?? ''));
      if (
        before &&
        after &&
        before !== after &&
        [before, after].every(({ number }) => included.has(packEntryKey('text', number)))
      )
        pairs.set(`${before.number} ${after.number}`, { before, after });
    }
    this.all = [...pairs.values()]
      .slice(0, MOST_REDLINES)
      .sort((a, b) => a.after.number - b.after.number || a.before.number - b.before.number)
      .map((pair, index) => ({ ...pair, number: index + 1 }));
    this.leftOut = pairs.size - this.all.length;
  }

  linkTo(before: string | null, after: string): Content {
    const found = this.all.find((each) => each.before.fingerprint === before && each.after.fingerprint === after);
    return found && markup` See <a href="#redline-${found.number}">redline ${found.number}</a>.`;
  }
}

export async function redlineSection(context: Context, { number, before, after }: Redline): Promise<Markup> {
  const heading = markup`<h3 id="redline-${number}">Redline ${number}: from text ${before.number} to text ${after.number}</h3>`;
  const comparison = await compareVersions(context, before, after);
  if (!comparison?.edits.length)
    return markup`${heading}<p>These texts could not be compared here. Both are in the folder texts.</p>`;

  const { edits, wordsRemoved, wordsAdded, coarse } = comparison;
  return markup`${heading}
<small>${counted(wordsRemoved, 'word')} removed, ${wordsAdded} added.${coarse && ' The texts differ so much that more is marked than changed.'}</small>
${inTextOrder(edits).map(passage)}`;
}

function passage({ kind, line, document, under, wasUnder, segments }: Edit): Markup {
  const what = { changed: 'Changed', added: 'Added', removed: 'Removed', moved: 'Moved here, unchanged' }[kind];
  const marked = segments.map(
    ({ kind, text }) => ({ same: text, removed: markup`<del>${text}</del>`, added: markup`<ins>${text}</ins>` })[kind],
  );
  return markup`<p class="place">${what}, at line ${line}${document !== undefined && markup`, in the document “<bdi>${document}</bdi>”`}${under !== null && markup`, under “<bdi>${under}</bdi>”`}${wasUnder !== undefined && markup`. The old text stood under “<bdi>${wasUnder}</bdi>”`}</p><blockquote>${marked}</blockquote>\n`;
}
