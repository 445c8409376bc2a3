import { type Stamp, type StampedSighting, stampName } from '../../core/stamps.js';
import { iso } from '../../core/time.js';
import { counted } from '../../core/words.js';
import type { Context } from '../../flows/context.js';
import { type Evidence, type NumberedVersion, packEntryKey, placeOfDocument } from '../../flows/views/evidence.js';
import { stampsOf } from '../../flows/views/stamps.js';
import { type PackFile, padded, recordFile } from './zip.js';

export const STAMP_STEPS = 'STAMPS.md';

const OPENING = `# From a text to its time stamp

Get the time-stamping authority's root certificate from the authority itself, and save it beside this file as
\`authority.pem\`. Then run the blocks below in a shell, in this folder. Each ends by printing "Proved", and only if
every one of its steps holds.

A stamp proves that a file existed by the stamp's time, and has not been altered since. It does not prove that the
site served it, or the earlier time at which Smallprint says that it was read.

First, one step that all the blocks use. It looks for the SHA-256 of a file in another file:

\`\`\`sh
listed() { grep -Eqx "([a-z]+: )?$(sha256sum < "$1" | cut -c 1-64)" "$2" || { echo "FAILED: $1 is not in $2"; false; }; }
\`\`\`
`;

/** The stamps that cover the source, and the steps that lead to them. Its copies must be in the pack already. */
export async function* stampFiles(context: Context, file: Evidence): AsyncGenerator<PackFile> {
  const sections: string[] = [];
  let unstamped = file.exhibits.size + file.records.length;
  for await (const { stamp, sightings, seqs } of stampsOf(context, file.source.id, file.records)) {
    const list = `stamps/${stampName(stamp)}.txt`;
    const reply = `stamps/${stampName(stamp)}.tsr`;
    yield { name: list, content: stamp.list };
    yield { name: reply, content: stamp.reply };

    const steps = seqs.map((seq) => `listed ${recordFile(seq)} ${list}`);
    for (const sighting of sightings) {
      const version = file.exhibits.get(sighting.fingerprint);
      if (!version) continue;
      const name = `stamps/sighting-${padded(version.number)}.txt`;
      yield { name, content: sighting.statement };
      steps.push(
        ...copiesIn(sighting, version, file).map((copy) => `listed ${copy} ${name}`),
        `listed ${name} ${list}`,
      );
      unstamped -= 1;
    }
    unstamped -= seqs.length;
    sections.push(
      section(stamp, [...steps, `openssl ts -verify -data ${list} -in ${reply} -CAfile authority.pem`], reply),
    );
  }
  if (sections.length === 0) return;
  const rest = `\nNot stamped yet when this pack was compiled: ${counted(unstamped, 'text or record', 'texts or records')}.\n`;
  file.included.set(STAMP_STEPS, STAMP_STEPS);
  yield { name: STAMP_STEPS, content: [OPENING, ...sections, unstamped > 0 ? rest : ''].join('') };
}

/** A copy that was evicted and stored anew since the stamp is not the one that it covers. */
function copiesIn({ statement }: StampedSighting, version: NumberedVersion, { included }: Evidence): string[] {
  const { number, textHash, bodyHash, documents } = version;
  const copies: [string, string | null][] = [
    [packEntryKey('text', number), textHash],
    [packEntryKey('response', number), bodyHash],
    ...documents.map(({ copy }, index): [string, string | null] => [placeOfDocument(number, index), copy.bodyHash]),
  ];
  return copies.flatMap(([place, hash]) => (hash !== null && statement.includes(hash) && included.get(place)) || []);
}

function section({ stampedAt }: Stamp, steps: string[], reply: string): string {
  const time = `openssl ts -reply -in ${reply} -text | grep 'Time stamp:'`;
  return `\n## Stamped at ${iso(stampedAt)}\n\n\`\`\`sh\n${[...steps, time, 'echo Proved'].join(' &&\n')}\n\`\`\`\n`;
}
