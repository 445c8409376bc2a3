import { startBot } from '../../app.js';
import type { Session } from '../session.js';
import { untilStopped } from '../signals.js';

export async function serve(session: Session): Promise<number> {
  const bot = await startBot(await session.config(), session.surroundings);
  const { log } = bot.context;
  const fault = await untilStopped();
  if (fault) log.fatal({ err: fault.error }, 'Stopping after an error that cannot be recovered from');
  await bot.close();
  log.info('Stopped');
  return fault ? 1 : 0;
}
