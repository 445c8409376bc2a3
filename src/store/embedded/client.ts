import type { Socket } from 'node:net';
import pLimit from 'p-limit';
import { z } from 'zod';
import { framesOf, sendFrame } from './frames.js';
import { type Connection, resultSchema, type SendQuery } from './protocol.js';
import type { Role } from './server.js';

const HOLDER_GONE = { error: 'The process that held the data folder has stopped. Run the command again.' };

/** The database of the process at the other end, or null if that is just coming or going. */
export async function connectToHolder(socket: Socket): Promise<{ holder: Role; connection: Connection } | null> {
  const frames = framesOf(socket);
  const greeting = z.enum(['bot', 'command']).safeParse((await frames.next()).value);
  if (!greeting.success) return null;

  const inTurn = pLimit(1);
  const send: SendQuery = async (query) => {
    sendFrame(socket, query);
    return resultSchema.parse((await frames.next()).value ?? HOLDER_GONE);
  };
  const connection: Connection = {
    exclusively: (work) => inTurn(() => work(send).finally(() => sendFrame(socket, null))),
    close: () => inTurn(() => socket.destroySoon()),
  };
  return { holder: greeting.data, connection };
}
