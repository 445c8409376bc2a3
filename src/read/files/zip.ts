import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { MB } from '../../core/size.js';
import { megabytes } from '../../core/words.js';
import { UnusableFile } from './rejected.js';

const MAX_ZIP_ENTRIES = 250_000;
/** For the entries that are read, together. The rest, such as a backup's snapshots, stay packed. */
export const MAX_UNPACKED_BYTES = 64 * MB;

export function isZip([p, k, kind]: Uint8Array): boolean {
  return p === 0x50 && k === 0x4b && (kind === 3 || kind === 5);
}

/** A zip archive, read in memory: nothing is ever written to disk. */
export class Archive {
  private unpacked = 0;

  private constructor(
    private readonly zip: ZipFile,
    private readonly entries: Map<string, Entry>,
  ) {}

  static async open(bytes: Uint8Array): Promise<Archive> {
    const zip = await undamaged(() =>
      yauzl.fromBufferPromise(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)),
    );
    if (zip.entryCount > MAX_ZIP_ENTRIES) {
      throw new UnusableFile(
        'too_complex',
        `The archive holds more than ${MAX_ZIP_ENTRIES.toLocaleString('en')} files.`,
      );
    }
    const entries = new Map<string, Entry>();
    await undamaged(async () => {
      for await (const entry of zip.eachEntry()) {
        // The second kind is what macOS adds for each file.
        if (!/\/$|(^|\/)\._/.test(entry.fileName)) entries.set(entry.fileName, entry);
      }
    });
    return new Archive(zip, entries);
  }

  get names(): string[] {
    return [...this.entries.keys()];
  }

  async read(name: string): Promise<Buffer | null> {
    const entry = this.entries.get(name);
    if (!entry) return null;
    if (entry.isEncrypted())
      throw new UnusableFile('malformed', 'The archive is protected by a password.', 'Save it without one.');
    // yauzl stops an entry that turns out longer than it says.
    this.unpacked += entry.uncompressedSize;
    if (this.unpacked > MAX_UNPACKED_BYTES) {
      throw new UnusableFile('too_complex', `The file is larger than ${megabytes(MAX_UNPACKED_BYTES)} once unpacked.`);
    }
    const bytes = await undamaged(async () => buffer(await this.zip.openReadStreamPromise(entry)));
    // yauzl does not look at the checksum, and one flipped bit can be another price.
    if (crc32(bytes) !== entry.crc32) throw damaged();
    return bytes;
  }
}

async function undamaged<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch {
    throw damaged();
  }
}

function damaged(): UnusableFile {
  return new UnusableFile('malformed', 'The file is a damaged or incomplete zip archive.');
}
