import type { Readable, Writable } from 'node:stream';
import type { Instant } from '../core/time.js';
import { dump } from '../store/backup/dump.js';
import { inspectBackup, restore } from '../store/backup/restore.js';
import type { ChainHead } from '../store/queries/records.js';
import { type Location, openDatabase } from '../store/store.js';
import type { Context } from './context.js';
import { whenFree, withLock } from './lock.js';

/** The moment that a backup shows, and the chain as it then stood. */
export interface BackupReport extends ChainHead {
  at: Instant;
}

/** Holds the sweep's lock meanwhile, so that the archive and the load log only grow while they are copied. */
export function backUp(context: Context, destination: Writable, onWait?: () => void): Promise<BackupReport> {
  const write = async (): Promise<BackupReport> => {
    const at = context.clock.now();
    return { at, ...(await dump(context.store.database, at, destination)) };
  };
  return whenFree(() => withLock(context, 'sweep', write), onWait);
}

/** Reads the file twice. The database is not even opened before the first reading has found it whole. */
export async function restoreBackup(location: Location, open: () => Readable, now: Instant): Promise<BackupReport> {
  const header = await inspectBackup(open());
  const database = await openDatabase(location);
  try {
    return { at: Date.parse(header.at), ...(await restore(database, header, open, now)) };
  } finally {
    await database.close();
  }
}
