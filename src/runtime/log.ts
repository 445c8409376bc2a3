import { unescape } from 'node:querystring';
import { type Level, type Logger, pino } from 'pino';
import { causeOf, scrub } from '../core/errors.js';

/** One JSON object a line. */
export function createLog(write: (line: string) => void, level: Level, secrets: string[]): Logger {
  // The longest first, in case one holds another. A password stands encoded in its URL, and is used decoded.
  const hidden = secrets.flatMap((secret) => [secret, unescape(secret)]).sort((a, b) => b.length - a.length);
  // Value by value, so that a password such as "1" or "level" cannot break the JSON.
  const scrubbed = (key: string, value: unknown): unknown =>
    typeof value === 'string' && key !== 'level' && key !== 'time' ? scrub(value, hidden) : value;
  return pino(
    {
      level,
      base: null,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describe },
    },
    { write: (line) => write(`${JSON.stringify(JSON.parse(line), scrubbed)}\n`) },
  );
}

// Libraries hang whole requests on their errors, so only these two things are taken.
function describe(error: unknown): { message: string; stack: string[] } {
  const frames = error instanceof Error ? (error.stack ?? '').split('\n').filter((line) => /^ {4}at /.test(line)) : [];
  return { message: causeOf(error), stack: frames.map((line) => line.trim()) };
}
