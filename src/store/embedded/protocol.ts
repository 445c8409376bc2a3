import { z } from 'zod';

export const querySchema = z.object({ sql: z.string(), params: z.array(z.unknown()), asArrays: z.boolean() });
export type Query = z.output<typeof querySchema>;

/** Errors travel as data, since a thrown one loses its code between threads and processes. */
export const resultSchema = z.union([
  z.object({ rows: z.array(z.unknown()) }),
  z.object({ error: z.string(), code: z.string().optional() }),
]);
export type QueryResult = z.output<typeof resultSchema>;

export type SendQuery = (query: Query) => Promise<QueryResult>;

/** The embedded database's one connection, in this process or in the one that holds the data folder. */
export interface Connection {
  /** Waits for the connection, and keeps everybody else from it until `work` is done. */
  exclusively<Result>(work: (send: SendQuery) => Promise<Result>): Promise<Result>;
  close(): Promise<void>;
}

export function statement(sql: string): Query {
  return { sql, params: [], asArrays: false };
}
