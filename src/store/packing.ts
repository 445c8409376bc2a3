import { promisify } from 'node:util';
import { brotliCompress, brotliDecompress, constants } from 'node:zlib';
import { fingerprint } from '../core/fingerprint.js';

/** Content made ready for the archive. Packing takes time, so it is done before the transaction. */
export interface Blob {
  hash: string;
  size: number;
  packed: Uint8Array;
}

// Near the best size at a small part of the time that the default of 11 takes.
const QUALITY = 5;

export async function pack(content: Uint8Array | string): Promise<Blob> {
  const size = Buffer.byteLength(content);
  const params = { [constants.BROTLI_PARAM_QUALITY]: QUALITY, [constants.BROTLI_PARAM_SIZE_HINT]: size };
  return { hash: fingerprint(content), size, packed: await promisify(brotliCompress)(content, { params }) };
}

export function unpack(packed: Uint8Array): Promise<Buffer> {
  return promisify(brotliDecompress)(packed);
}

/** Null unless the content is still what its hash and size say. */
export async function unpackIfIntact({ hash, size, packed }: Blob): Promise<Buffer | null> {
  try {
    const content = await promisify(brotliDecompress)(packed, { maxOutputLength: size + 1 });
    return content.length === size && fingerprint(content) === hash ? content : null;
  } catch {
    return null;
  }
}
