import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Config } from '../config.js';
import { Refusal } from '../core/refusal.js';
import type { Context } from '../flows/context.js';
import { holdsData } from '../flows/views/sources.js';
import type { Session } from './session.js';

export function databaseInWords({ databaseUrl, dataFolder }: Config): string {
  return databaseUrl === undefined ? `The embedded database in ${dataFolder}` : 'The PostgreSQL server';
}

/** For a command whose success would mislead in the wrong folder. It makes no database where there is none. */
export async function withStoredData<Result>(
  session: Session,
  work: (context: Context) => Promise<Result>,
): Promise<Result> {
  const { databaseUrl, dataFolder } = await session.config();
  const noData = new Refusal(
    'not_possible',
    databaseUrl === undefined
      ? `There is no data in ${dataFolder}. Check SMALLPRINT_DATA_DIR and the working folder, or set DATABASE_URL.`
      : 'There is no data in the PostgreSQL database. Check DATABASE_URL.',
  );
  if (databaseUrl === undefined && !existsSync(join(dataFolder, 'db'))) throw noData;
  return session.withContext(async (context) => {
    if (!(await holdsData(context))) throw noData;
    return work(context);
  });
}
