import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { Refusal } from '../core/refusal.js';
import { MB } from '../core/size.js';
import { megabytes } from '../core/words.js';

/** For files that are parsed. One that is only hashed may be of any size. */
export const MAX_FILE_BYTES = 20 * MB;

export interface HashedFile {
  hash: string;
  /** Null beyond `MAX_FILE_BYTES`. */
  body: Uint8Array | null;
}

/** Reads the file once, as a stream, since it may be large or a pipe. */
export async function hashFile(path: string | URL, algorithm: string): Promise<HashedFile> {
  const hash = createHash(algorithm);
  let chunks: Buffer[] | null = [];
  let size = 0;
  for await (const chunk of chunksOf(path)) {
    hash.update(chunk);
    size += chunk.length;
    if (size > MAX_FILE_BYTES) chunks = null;
    chunks?.push(chunk);
  }
  return { hash: hash.digest('hex'), body: chunks && Buffer.concat(chunks) };
}

export async function readWholeFile(path: string | URL): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunksOf(path)) {
    size += chunk.length;
    if (size > MAX_FILE_BYTES) {
      throw new Refusal('rejected_file', `${String(path)} is larger than ${megabytes(MAX_FILE_BYTES)}.`);
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function chunksOf(path: string | URL): AsyncIterable<Buffer> {
  return createReadStream(path, { highWaterMark: MB });
}
