import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { locationOf } from '../../app.js';
import { causeOf } from '../../core/errors.js';
import { Refusal } from '../../core/refusal.js';
import { iso, systemClock } from '../../core/time.js';
import { megabytes } from '../../core/words.js';
import { backUp, type BackupReport, restoreBackup } from '../../flows/backup.js';
import { verify } from '../../flows/verify/verify.js';
import { chainInWords } from '../../present/summary.js';
import { fileRefusal } from '../../read/files/user-file.js';
import { withStoredData } from '../database.js';
import type { Session } from '../session.js';
import { writeWholeFile } from '../whole-file.js';

export async function backup(session: Session, file: string): Promise<void> {
  const { output } = session;
  const onWait = (): void => output.note('Waiting for a sweep or another backup to end…');
  await withStoredData(session, async (context) => {
    const report = await writeWholeFile(file, (stream) => backUp(context, stream, onWait));
    const { size } = await stat(file);
    // Only now: damaged data is better backed up than not, even if it cannot be checked to its end.
    const damage = await verify(context).then(({ findings }) => findings[0]?.message, causeOf);
    output.row(
      { ...jsonOf(file, report), bytes: size, verified: damage === undefined },
      `Wrote ${file} (${megabytes(size)}). ${chainInWords(report)}`,
    );
    if (damage !== undefined)
      output.note(`WARNING: the data does not pass “smallprint verify”, so keep your earlier backups. ${damage}`);
  });
}

export async function restore(session: Session, file: string): Promise<void> {
  const location = locationOf(await session.config(), 'command');
  const found = await stat(file).catch((error: unknown) => {
    throw fileRefusal('read', file, error);
  });
  if (!found.isFile())
    throw new Refusal('rejected_file', `Cannot read ${file}: a backup is read twice, so it must be a regular file.`);

  const report = await restoreBackup(
    location,
    () => createReadStream(file),
    (session.surroundings.clock ?? systemClock).now(),
  );
  session.output.row(jsonOf(file, report), `Restored the state of ${iso(report.at)}. ${chainInWords(report)}`);
}

function jsonOf(file: string, { at, length, head }: BackupReport): object {
  return { file, at: iso(at), records: length, head };
}
