import { drizzle } from 'drizzle-orm/postgres-js';
import postgres from 'postgres';
import { type Database, MAX_STALL_MS, TAKE_TURN } from './database.js';

export function connectToServer(url: string): Database {
  const client = postgres(url, {
    max: 6,
    connect_timeout: 10,
    onnotice: false,
    connection: {
      application_name: 'smallprint',
      TimeZone: 'UTC',
      DateStyle: 'ISO',
      idle_in_transaction_session_timeout: MAX_STALL_MS,
    },
  });
  const db = drizzle({ client });
  return {
    kind: 'server',
    db,
    transaction: (work) =>
      db.transaction(async (tx) => {
        await tx.execute(TAKE_TURN);
        return work(tx);
      }),
    close: () => client.end({ timeout: 5 }),
  };
}
