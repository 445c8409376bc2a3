import { type Level, type Logger, pino } from 'pino';
import { causeOf, scrub } from '../core/errors.js';

/** One JSON object a line. */
export function createLog(write: (line: string) => void, level: Level, secrets: string[]): Logger {
  const asLogged = secrets.map((secret) => JSON.stringify(secret).slice(1, -1));
  return pino(
    {
      level,
      base: null,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describe },
    },
    { write: (line) => write(scrub(line, asLogged)) },
  );
}

// Libraries hang whole requests on their errors, so only these two things are taken.
function describe(error: unknown): { message: string; stack: string[] } {
  const frames = error instanceof Error ? (error.stack ?? '').split('\n').filter((line) => /^ {4}at /.test(line)) : [];
  return { message: causeOf(error), stack: frames.map((line) => line.trim()) };
}
