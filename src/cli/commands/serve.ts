import { startBot } from '../../app.js';
import { causeOf, scrub } from '../../core/errors.js';
import { SECOND } from '../../core/time.js';
import type { Session } from '../session.js';
import { untilStopped } from '../signals.js';

/** Docker waits ten seconds before it kills. */
const STOP_DEADLINE = 8 * SECOND;

export async function serve(session: Session): Promise<number> {
  const stopped = untilStopped();
  const first = await Promise.race([startBot(await session.config(), session.surroundings), stopped]);
  // Starting may mean waiting for a command or a server. It holds no lease yet, and writes only in transactions.
  if (first === null) process.exit(0);
  if ('error' in first) {
    session.output.note(`smallprint: ${scrub(causeOf(first.error), session.secrets)}`);
    process.exit(1);
  }

  const bot = first;
  const { log } = bot.context;
  const fault = await stopped;
  if (fault) log.fatal({ err: fault.error }, 'Stopping after an error that cannot be recovered from');
  else log.info('Stopping');
  const deadline = setTimeout(() => {
    log.warn('Not all work ended in time. Its leases are left to expire.');
    process.exit(1);
  }, STOP_DEADLINE);
  await bot.close();
  log.info('Stopped');
  clearTimeout(deadline);
  // A library's idle timer or socket must not keep a stopped bot alive.
  setTimeout(() => process.exit(), SECOND).unref();
  return fault ? 1 : 0;
}
