import { Writable } from 'node:stream';
import { Refusal } from '../../core/refusal.js';
import { MB } from '../../core/size.js';
import type { Source } from '../../core/stored.js';
import { clip, megabytes, nameOf } from '../../core/words.js';
import { writeEvidencePack } from '../../present/evidence/pack.js';
import { type Rendered, saying } from '../blocks/layout.js';
import type { Deferred, Interaction } from '../interaction/handlers.js';
import { sendPrivately } from '../upload.js';

/** An upload is held in memory. The command line streams, and has no limit. */
const MAX_PACK_BYTES = 100 * MB;

export function evidence({ context, workspace, person }: Interaction, { id, spec }: Source): Deferred<Rendered> {
  const name = clip(nameOf(spec), 150);
  return {
    meanwhile: saying(`Gathering the evidence on ${name}…`),
    async work() {
      const content = await collected((zip) => writeEvidencePack(context, id, zip), id);
      const filename = `${id}-evidence-${context.calendar.day(context.clock.now())}.zip`;
      await sendPrivately(workspace, person.user, [{ filename, title: `Evidence on ${name}`, content }]);
      return saying(
        `The evidence on ${name} is in your direct messages from Smallprint. Unpack it, and open timeline.html.`,
      );
    },
  };
}

async function collected(write: (destination: Writable) => Promise<unknown>, id: string): Promise<Buffer> {
  const advice = `An administrator can write it with: smallprint evidence ${id} --out ${id}.zip`;
  const pieces: Buffer[] = [];
  let size = 0;
  await write(
    new Writable({
      write(piece: Buffer, _encoding, done) {
        pieces.push(piece);
        size += piece.length;
        done(
          size > MAX_PACK_BYTES
            ? new Refusal('not_possible', `The pack is larger than ${megabytes(MAX_PACK_BYTES)}. ${advice}`)
            : null,
        );
      },
    }),
  );
  return Buffer.concat(pieces);
}
