import { createHash } from 'node:crypto';
import { Readable, type Writable } from 'node:stream';
import { finished, pipeline } from 'node:stream/promises';
import { ZipFile } from 'yazl';
import { fingerprint } from '../../core/fingerprint.js';
import type { Instant } from '../../core/time.js';

export interface PackFile {
  /** Of letters, digits and `/._-` only, which every system and `sha256sum` take as they are. */
  name: string;
  content: Uint8Array | string | AsyncIterable<string>;
}

/** Streams the files into a zip, one at a time, and ends it with their SHA256SUMS. Gives that file's own hash. */
export async function writeZip(
  files: AsyncIterable<PackFile>,
  mtime: Instant,
  destination: Writable,
): Promise<{ files: number; sums: string }> {
  const zip = new ZipFile();
  const broken = new AbortController();
  const written = pipeline(zip.outputStream, destination, { signal: broken.signal });
  written.catch((error: unknown) => broken.abort(error));

  const sums: string[] = [];
  const add = async ({ name, content }: PackFile): Promise<void> => {
    const hash = createHash('sha256');
    const pieces = typeof content === 'string' || content instanceof Uint8Array ? [content] : content;
    const stream = Readable.from(
      (async function* () {
        for await (const piece of pieces) {
          hash.update(piece);
          yield piece;
        }
      })(),
      { objectMode: false },
    );
    zip.addReadStream(stream, name, { mtime: new Date(mtime), mode: 0o100644 });
    await finished(stream, { signal: broken.signal });
    sums.push(`${hash.digest('hex')}  ${name}\n`);
  };

  try {
    for await (const file of files) await add(file);
    const list = sums.join('');
    await add({ name: 'SHA256SUMS', content: list });
    zip.end();
    await written;
    return { files: sums.length, sums: fingerprint(list) };
  } catch (error) {
    // Whichever side failed first has the cause.
    broken.abort(error);
    throw broken.signal.reason;
  }
}

export function padded(number: number): string {
  return String(number).padStart(4, '0');
}

export function recordFile(seq: number): string {
  return `records/record-${padded(seq)}.txt`;
}
