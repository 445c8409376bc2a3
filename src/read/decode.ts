import { isUtf8 } from 'node:buffer';
import { detect } from 'chardet';
import { decodeBuffer } from 'encoding-sniffer';
import { causeOf } from '../core/errors.js';
import type { Raw } from '../core/reading.js';
import { clip } from '../core/words.js';
import { CannotRead } from './unreadable.js';

/** How far into the bytes an encoding is sought. Only markup declares its own; other text may merely quote one. */
const [DECLARATION_BYTES, BOM_BYTES] = [4096, 3];

interface Clues {
  contentType?: string | null;
  maxBytes: number;
  /** The encoding of bytes that are not UTF-8, where nothing names one. */
  guess?: (bytes: Uint8Array) => string | null;
}

/** A page or an XML document as a browser decodes it: by its byte order mark, the header, and its own declaration. */
export function decodeMarkup({ body, contentType }: Pick<Raw, 'body' | 'contentType'>): string {
  return decode(body, { contentType, maxBytes: DECLARATION_BYTES });
}

export function decodeText(body: Uint8Array, contentType: string | null = null): string {
  return decode(body, { contentType, maxBytes: BOM_BYTES });
}

/** A file that a person saved. A short table is too little to guess from, and spreadsheets write Windows-1252. */
export function decodeTextFile(body: Uint8Array): string {
  return decode(body, { maxBytes: BOM_BYTES, guess: () => 'windows-1252' });
}

function decode(body: Uint8Array, { contentType = null, maxBytes, guess = detect }: Clues): string {
  const bytes = bufferOf(body);
  const defaultEncoding = isUtf8(bytes) ? 'utf-8' : (guess(bytes) ?? undefined);
  const options = { transportLayerEncodingLabel: charsetOf(contentType), maxBytes, defaultEncoding };
  try {
    return decodeBuffer(bytes, options);
  } catch (error) {
    throw new CannotRead(
      'malformed',
      `The text names an encoding that cannot be read: ${clip(causeOf(error), 100)}. Watch it as “bytes”.`,
    );
  }
}

export function bufferOf(body: Uint8Array): Buffer {
  return Buffer.from(body.buffer, body.byteOffset, body.byteLength);
}

export function charsetOf(contentType: string | null): string | undefined {
  return /charset\s*=\s*["']?([^\s"';,]+)/i.exec(contentType ?? '')?.[1];
}
