import { mkdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { drizzle } from 'drizzle-orm/pg-proxy';
import { Refusal } from '../../core/refusal.js';
import type { Database, Db } from '../database.js';
import { startEngine } from './engine.js';
import { claimFolder } from './folder-lock.js';
import { visit } from './guest.js';
import { hostGuests, type Role } from './host.js';
import { type SendQuery, type Connection, type Query, statement } from './protocol.js';

export async function openEmbedded(dataFolder: string, role: Role): Promise<Database> {
  await mkdir(dataFolder, { recursive: true, mode: 0o700 });
  const connection = await reach(resolve(dataFolder), role);
  return {
    kind: 'embedded',
    db: dbOver((query) => connection.exclusively((ask) => ask(query))),
    transaction: (work) =>
      connection.exclusively(async (ask) => {
        await rowsFrom(ask, statement('begin'));
        try {
          const result = await work(dbOver(ask));
          await rowsFrom(ask, statement('commit'));
          return result;
        } catch (error) {
          await ask(statement('rollback'));
          throw error;
        }
      }),
    close: () => connection.close(),
  };
}

/** Holds the folder if it is free. Otherwise a command goes through its holder, and a bot waits for commands to end. */
async function reach(folder: string, role: Role): Promise<Connection> {
  for (;;) {
    const claimed = await claimFolder(folder);
    if ('server' in claimed) {
      const engine = startEngine(join(folder, 'db'));
      const stopHosting = hostGuests(claimed.server, engine, role);
      return {
        ...engine,
        close: () =>
          stopHosting()
            .then(() => engine.close())
            .finally(claimed.release),
      };
    }

    const visited = await visit(claimed.socket);
    if (visited && role === 'command') return visited.connection;
    claimed.socket.destroy();
    if (visited?.host === 'bot') {
      const advice = 'Stop it first, or give both the same DATABASE_URL to run replicas.';
      throw new Refusal('not_possible', `Another Smallprint bot is already running on ${folder}. ${advice}`);
    }
    // At random, so that two who stepped back for each other do not meet again.
    await setTimeout(20 + Math.random() * 100);
  }
}

function dbOver(ask: SendQuery): Db {
  return drizzle(async (sql, params, method) => ({
    rows: await rowsFrom(ask, { sql, params, asArrays: method === 'all' }),
  }));
}

async function rowsFrom(ask: SendQuery, query: Query): Promise<unknown[]> {
  const answer = await ask(query);
  if ('error' in answer) throw Object.assign(new Error(answer.error), { code: answer.code });
  return answer.rows;
}
