import type { Socket } from 'node:net';
import pLimit from 'p-limit';
import { z } from 'zod';
import { framesOf, sendFrame } from './frames.js';
import type { Role } from './host.js';
import { resultSchema, type SendQuery, type Connection } from './protocol.js';

const HOST_GONE = { error: 'The process that held the data folder has stopped. Run the command again.' };

/** The database of the process at the other end, or null if that is just coming or going. */
export async function visit(socket: Socket): Promise<{ host: Role; connection: Connection } | null> {
  const frames = framesOf(socket);
  const greeting = z.enum(['bot', 'command']).safeParse((await frames.next()).value);
  if (!greeting.success) return null;

  const inTurn = pLimit(1);
  const ask: SendQuery = async (query) => {
    sendFrame(socket, query);
    return resultSchema.parse((await frames.next()).value ?? HOST_GONE);
  };
  const connection: Connection = {
    exclusively: (work) => inTurn(() => work(ask).finally(() => sendFrame(socket, null))),
    close: () => inTurn(() => socket.destroySoon()),
  };
  return { host: greeting.data, connection };
}
