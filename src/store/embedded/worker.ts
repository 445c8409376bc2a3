// PGlite blocks its thread for a whole query, so it gets one of its own.
import { parentPort, workerData } from 'node:worker_threads';
import { z } from 'zod';
import { openPglite } from './pglite.js';
import type { Answer, Query } from './protocol.js';

const pglite = await openPglite(z.string().parse(workerData));

async function answer({ sql, params, asArrays }: Query): Promise<Answer> {
  try {
    const { rows } = await pglite.query(sql, params, { rowMode: asArrays ? 'array' : 'object' });
    return { rows };
  } catch (error) {
    const known = z.object({ message: z.string(), code: z.string(), severity: z.literal('ERROR') }).safeParse(error);
    // Anything graver leaves PGlite in no state to go on. The thread ends, and the next one recovers from the log.
    if (!known.success) throw error;
    return { error: known.data.message, code: known.data.code };
  }
}

parentPort?.on('message', (query: Query | 'close') => {
  const done = query === 'close' ? pglite.close().then((): Answer => ({ rows: [] })) : answer(query);
  void done.then((result) => parentPort?.postMessage(result));
});
parentPort?.postMessage({ rows: [] } satisfies Answer);
