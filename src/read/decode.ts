import { isUtf8 } from 'node:buffer';
import { getEncoding } from 'encoding-sniffer/sniffer';
import type { Raw } from '../core/reading.js';

const DECLARATION_BYTES = 4096;
const DETECTION_BYTES = 32_768;

/** The body as text, by its byte order mark, the header, its own declaration, and else by detection. */
export async function decode(raw: Raw): Promise<string> {
  const bytes = bufferOf(raw.body);
  const encoding = declaredEncoding(bytes, raw.contentType) ?? (isUtf8(bytes) ? 'UTF-8' : await detectEncoding(bytes));
  if (encoding === 'UTF-8') return decodeUtf8(bytes);
  const { decodeBuffer } = await import('encoding-sniffer');
  return decodeBuffer(bytes, { userEncoding: encoding });
}

export function bufferOf(body: Uint8Array): Buffer {
  return Buffer.from(body.buffer, body.byteOffset, body.byteLength);
}

export function decodeUtf8(bytes: Buffer): string {
  return bytes.toString('utf8').replace(/^\uFEFF/, '');
}

function declaredEncoding(bytes: Buffer, contentType: string | null): string | null {
  const label = /charset\s*=\s*["']?([^\s"';,]+)/i.exec(contentType ?? '')?.[1];
  // The sniffer cannot say "none", so its default is an encoding that we could not decode anyway.
  const none = 'x-user-defined';
  const encoding = getEncoding(bytes, {
    transportLayerEncodingLabel: label,
    maxBytes: DECLARATION_BYTES,
    defaultEncoding: none,
  });
  return encoding === none ? null : encoding;
}

async function detectEncoding(bytes: Buffer): Promise<string> {
  const { detect } = await import('chardet');
  return detect(bytes.subarray(0, DETECTION_BYTES)) ?? 'windows-1252';
}
