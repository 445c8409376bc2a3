import { mkdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { drizzle } from 'drizzle-orm/pg-proxy';
import { Refusal } from '../../core/refusal.js';
import type { Database, Db } from '../database.js';
import { connectToHolder } from './client.js';
import { startEngine } from './engine.js';
import { lockFolder } from './folder-lock.js';
import { type Connection, type Query, type SendQuery, statement } from './protocol.js';
import { type Role, serveClients } from './server.js';

export async function openEmbedded(dataFolder: string, role: Role): Promise<Database> {
  await mkdir(dataFolder, { recursive: true, mode: 0o700 });
  const connection = await connect(resolve(dataFolder), role);
  return {
    kind: 'embedded',
    db: dbOver((query) => connection.exclusively((send) => send(query))),
    transaction: (work) =>
      connection.exclusively(async (send) => {
        await rowsFrom(send, statement('begin'));
        try {
          const result = await work(dbOver(send));
          await rowsFrom(send, statement('commit'));
          return result;
        } catch (error) {
          await send(statement('rollback'));
          throw error;
        }
      }),
    close: () => connection.close(),
  };
}

/** Holds the folder if it is free. Otherwise a command goes through its holder, and a bot waits for commands to end. */
async function connect(folder: string, role: Role): Promise<Connection> {
  for (;;) {
    const lock = await lockFolder(folder);
    if ('server' in lock) {
      const engine = startEngine(join(folder, 'db'));
      const stopServing = serveClients(lock.server, engine, role);
      return {
        ...engine,
        close: () =>
          stopServing()
            .then(() => engine.close())
            .finally(lock.release),
      };
    }

    const connected = await connectToHolder(lock.socket);
    if (connected && role === 'command') return connected.connection;
    lock.socket.destroy();
    if (connected?.holder === 'bot') {
      const advice = 'Stop it first, or give both the same DATABASE_URL to run replicas.';
      throw new Refusal('not_possible', `Another Smallprint bot is already running on ${folder}. ${advice}`);
    }
    // At random, so that two who stepped back for each other do not meet again.
    await setTimeout(20 + Math.random() * 100);
  }
}

function dbOver(send: SendQuery): Db {
  return drizzle(async (sql, params, method) => ({
    rows: await rowsFrom(send, { sql, params, asArrays: method === 'all' }),
  }));
}

async function rowsFrom(send: SendQuery, query: Query): Promise<unknown[]> {
  const result = await send(query);
  if ('error' in result) throw Object.assign(new Error(result.error), { code: result.code });
  return result.rows;
}
