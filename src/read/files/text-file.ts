import { isUtf8 } from 'node:buffer';
import { decodeBuffer } from 'encoding-sniffer';

/** A text file as people save it: UTF-8, UTF-16 or Windows-1252, with or without a BOM. */
export function decodeTextFile(bytes: Uint8Array): string {
  return decodeBuffer(Buffer.from(bytes), { transportLayerEncodingLabel: isUtf8(bytes) ? 'utf-8' : 'windows-1252' });
}
