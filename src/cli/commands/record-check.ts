import { basename } from 'node:path';
import { findingsInWords } from '../../core/claim-words.js';
import { deedInWords } from '../../core/event-words.js';
import { recordJson } from '../../core/events.js';
import { MAX_ATTACHMENT_BYTES, recordCheck } from '../../flows/record-check.js';
import { claimLines } from '../../present/claim.js';
import { readUserFile } from '../../read/files/user-file.js';
import type { Session } from '../session.js';

export async function record(
  session: Session,
  id: string,
  flags: { by: string; result: string; scope: string; file?: string; claim?: boolean; stillRight?: string[] },
): Promise<void> {
  const { by, result, scope, file: path } = flags;
  const file =
    path === undefined ? undefined : { name: basename(path), content: await readUserFile(path, MAX_ATTACHMENT_BYTES) };
  const request = { result, scope, file, stillRight: { figures: flags.stillRight ?? [] } };
  await session.withContext(async (context) => {
    const { records, claims } = await recordCheck(
      context,
      flags.claim ? { claim: id } : id,
      request,
      session.actor(by),
    );
    for (const made of records)
      session.output.row(recordJson(made), `${made.source}: ${made.actor.name} ${deedInWords(made.act)}.`);
    const unsettled = claims.filter((claim) => claim.reason !== 'ended' && findingsInWords(claim).length > 0);
    if (unsettled.length > 0)
      session.output.note(
        ['Not confirmed:', ...unsettled.flatMap((claim) => claimLines(claim, context.calendar))].join('\n'),
      );
  });
}
