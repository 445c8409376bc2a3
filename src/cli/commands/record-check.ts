import { basename } from 'node:path';
import { deedInWords } from '../../core/event-words.js';
import { MAX_ATTACHMENT_BYTES, recordCheck } from '../../flows/record-check.js';
import { readUserFile } from '../files.js';
import { recordJson } from '../record-json.js';
import type { Session } from '../session.js';

export async function record(
  session: Session,
  id: string,
  flags: { by: string; result: string; scope: string; file?: string },
): Promise<void> {
  const { by, result, scope, file: path } = flags;
  const file =
    path === undefined ? undefined : { name: basename(path), content: await readUserFile(path, MAX_ATTACHMENT_BYTES) };
  const made = await session.withContext((context) =>
    recordCheck(context, id, { result, scope, file }, session.actor(by)),
  );
  session.output.row(recordJson(made), `${id}: ${made.actor.name} ${deedInWords(made.act)}.`);
}
