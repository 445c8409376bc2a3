import { randomBytes } from 'node:crypto';
import { open, realpath, rename, rm, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { Writable } from 'node:stream';
import { Refusal } from '../core/refusal.js';
import { fileRefusal } from '../read/files/user-file.js';

/**
 * Writes a file that only its owner may read. It gets its name once it is whole and on the disk, so a failure leaves
 * what was there before. `write` must end the stream.
 */
export async function writeWholeFile<Result>(
  path: string,
  write: (file: Writable) => Promise<Result>,
): Promise<Result> {
  const target = await realpath(path).catch(() => path);
  const existing = await stat(target).catch(() => null);
  if (existing && !existing.isFile())
    throw new Refusal(
      'rejected_file',
      `Cannot write ${path}: it is ${existing.isDirectory() ? 'a folder' : 'not a regular file'}.`,
    );

  const draft = join(dirname(target), `.${basename(target).slice(0, 50)}.${randomBytes(4).toString('hex')}.part`);
  const onDisk = <Value>(step: Promise<Value>): Promise<Value> =>
    step.catch((error: unknown) => {
      throw fileRefusal('write', path, error);
    });
  const file = await onDisk(open(draft, 'wx', 0o600));
  const stream = file.createWriteStream({ flush: true });
  // The failure may come while `write` is busy elsewhere. It meets it at its next step.
  stream.on('error', () => undefined);
  try {
    const result = await write(stream);
    await onDisk(rename(draft, target));
    return result;
  } catch (error) {
    const isOfTheFile =
      error instanceof Error && 'syscall' in error && ['write', 'fsync', 'close'].includes(String(error.syscall));
    throw isOfTheFile ? fileRefusal('write', path, error) : error;
  } finally {
    stream.destroy();
    await rm(draft, { force: true });
  }
}
