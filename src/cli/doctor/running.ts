import fs from 'node:fs/promises';
import { type Config, mediaOf } from '../../config.js';
import { type Diagnosis, failed, ok, skipped, warning } from '../../core/diagnosis.js';
import { backlogInWords } from '../../core/event-words.js';
import { MB } from '../../core/size.js';
import { megabytes, when } from '../../core/words.js';
import type { Context } from '../../flows/context.js';
import { lastTickOfAnyBot, stuckMessages, tickProblems } from '../../flows/health.js';
import { undelivered } from '../../flows/views/overview.js';

/** The database's log may grow to half of this, and a large page takes much of the rest. */
const LEAST_ROOM = 128 * MB;

/** A trial write does not show a full disk, since it fits into files that the database already has. */
export async function checkDisk({ databaseUrl, dataFolder }: Config): Promise<Diagnosis> {
  if (databaseUrl !== undefined)
    return skipped('disk', 'The server’s disk cannot be seen from here.', 'Watch its free space on the server.');
  const { bavail, bsize } = await fs.statfs(dataFolder);
  const room = `The disk of ${dataFolder} has ${megabytes(bavail * bsize)} free.`;
  return bavail * bsize >= LEAST_ROOM
    ? ok('disk', room)
    : failed('disk', room, `Free at least ${megabytes(LEAST_ROOM)}, or pages and decisions cannot be stored.`);
}

export async function checkBot(context: Context): Promise<Diagnosis> {
  const fix = 'Start it with “smallprint serve”. If it is running, its log has the cause.';
  const lastTick = await lastTickOfAnyBot(context);
  if (lastTick === null) return warning('bot', 'No running bot has been seen on this database.', fix);
  const [stopped] = tickProblems(context, lastTick);
  return stopped
    ? warning('bot', `The bot seems to have stopped. ${stopped.cause}`, fix)
    : ok('bot', `It last finished a tick on ${when(lastTick, context.calendar)}.`);
}

/** Messages that were refused fail the check once they are stuck, as they fail `/healthz`. */
export async function checkOutbox(context: Context, config: Config): Promise<Diagnosis[]> {
  const stuck = await stuckMessages(context, mediaOf(config));
  return (await undelivered(context)).map((held) => {
    const isStuck = stuck.some(({ medium, recipient }) => medium === held.medium && recipient === held.recipient);
    const fix = 'Once that is mended, a running bot sends them within five minutes.';
    return (isStuck ? failed : warning)('outbox', backlogInWords(held, context.calendar), fix);
  });
}
