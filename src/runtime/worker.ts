import { Refusal, type RefusalCode } from '../core/refusal.js';
import { type Tasks, tasks } from '../flows/tasks.js';

export interface Job {
  name: keyof Tasks;
  args: unknown[];
}

/** A thrown error loses its class on the way between threads, so a refusal travels as data. */
export type Done = { result: unknown } | { refusal: { code: RefusalCode; message: string; field: string | undefined } };

export default async function work({ name, args }: Job): Promise<Done> {
  try {
    return { result: await (tasks[name] as (...given: unknown[]) => Promise<unknown>)(...args) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { refusal: { code: error.code, message: error.message, field: error.field } };
  }
}
