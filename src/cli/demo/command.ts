import { z } from 'zod';
import { validate } from '../../core/validate.js';
import type { Session } from '../session.js';
import { untilStopped } from '../signals.js';
import { startDemo } from './demo.js';

const flagsSchema = z.object({ port: z.coerce.number('must be a number').int().min(0).max(65_535).optional() });

export async function demo({ output }: Session, flags: unknown): Promise<void> {
  const { port } = validate(flagsSchema, flags);
  const stopped = untilStopped();
  output.note('Starting Smallprint with a stand-in for Slack and sample data. Nothing leaves this machine.');
  const running = await startDemo(port, (line) => output.note(line.trimEnd()), process.env.PATH);
  output.row(
    { url: running.url, dataFolder: running.dataFolder },
    `\nOpen ${running.url}\n\nCtrl-C ends the demo and deletes its data.`,
  );
  const fault = await stopped;
  await running.close();
  if (fault) throw fault.error;
}
