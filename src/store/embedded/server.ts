import type { Server, Socket } from 'node:net';
import { MAX_STALL_MS } from '../database.js';
import { framesOf, sendFrame } from './frames.js';
import { type Connection, querySchema, type SendQuery, statement } from './protocol.js';

export type Role = 'bot' | 'command';

/**
 * Lets commands use the embedded database beside the process that holds it. A client's turn is a series of queries,
 * ended by null. Gives a function that stops that.
 */
export function serveClients(server: Server, connection: Connection, role: Role): () => Promise<void> {
  const clients = new Map<Socket, Promise<void>>();
  server.removeAllListeners('connection').on('connection', (socket) => {
    socket.on('error', () => socket.destroy());
    sendFrame(socket, role);
    const served = serve(socket, connection).catch(() => undefined);
    clients.set(socket, served);
    void served.then(() => clients.delete(socket.destroy()));
  });

  return async () => {
    server.removeAllListeners('connection').on('connection', (socket) => socket.destroy());
    // A command that happened to be first stays for the others. A bot that is told to stop must do so.
    if (role === 'bot') for (const socket of clients.keys()) socket.destroy();
    await Promise.all(clients.values());
  };
}

async function serve(socket: Socket, connection: Connection): Promise<void> {
  const frames = framesOf(socket);
  const serveTurn = async (first: unknown, send: SendQuery): Promise<void> => {
    for (let frame = first; frame !== null;) {
      const query = querySchema.safeParse(frame);
      if (!query.success) {
        // The client died, perhaps in a transaction.
        await send(statement('rollback'));
        return;
      }
      sendFrame(socket, await send(query.data));
      const stall = setTimeout(() => socket.destroy(), MAX_STALL_MS);
      frame = (await frames.next()).value;
      clearTimeout(stall);
    }
  };
  for await (const first of frames) {
    if (first !== null) await connection.exclusively((send) => serveTurn(first, send));
  }
}
