// PGlite blocks its thread for a whole query, so it gets one of its own.
import { parentPort, workerData } from 'node:worker_threads';
import { messages } from '@electric-sql/pglite';
import { openPglite } from './pglite.js';
import type { Query, QueryResult } from './protocol.js';

const pglite = await openPglite(String(workerData));

async function execute({ sql, params, asArrays }: Query): Promise<QueryResult> {
  try {
    const { rows } = await pglite.query(sql, params, { rowMode: asArrays ? 'array' : 'object' });
    return { rows };
  } catch (error) {
    // Anything graver leaves PGlite in no state to go on. The thread ends, and the next one recovers from the log.
    if (!(error instanceof messages.DatabaseError && error.severity === 'ERROR')) throw error;
    return { error: error.message, code: error.code };
  }
}

parentPort?.on('message', (query: Query | 'close') => {
  const done = query === 'close' ? pglite.close().then((): QueryResult => ({ rows: [] })) : execute(query);
  void done.then((result) => parentPort?.postMessage(result));
});
parentPort?.postMessage({ rows: [] } satisfies QueryResult);
