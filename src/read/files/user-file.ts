import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { Refusal } from '../../core/refusal.js';
import { MB } from '../../core/size.js';

const causes: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  ENOSPC: 'the disk is full',
};

/** Turns what the file system throws into a sentence. */
export function fileRefusal(action: 'read' | 'write', path: string, error: unknown): unknown {
  if (!(error instanceof Error && 'code' in error && 'syscall' in error)) return error;
  return new Refusal('rejected_file', `Cannot ${action} ${path}: ${causes[String(error.code)] ?? error.message}.`);
}

/** Reads a file that the user named, which may be a pipe, and stops at the limit. */
export async function readUserFile(path: string, maxBytes: number): Promise<Buffer> {
  // `end` is inclusive, so one byte too many shows that there is more.
  const content = await buffer(createReadStream(path, { end: maxBytes, highWaterMark: MB })).catch((error: unknown) => {
    throw fileRefusal('read', path, error);
  });
  if (content.length > maxBytes) throw new Refusal('rejected_file', `${path} is larger than ${maxBytes / MB} MB.`);
  return content;
}
