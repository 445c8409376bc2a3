import { isUtf8 } from 'node:buffer';
import { decodeBuffer } from 'encoding-sniffer';

/** A text file as people save it: UTF-8, UTF-16 or Windows-1252, with or without a BOM. */
export function decodeTextFile(bytes: Uint8Array): string {
  const text = decodeBuffer(Buffer.from(bytes), { transportLayerEncodingLabel: encodingWithoutBom(bytes) });
  // A program that took the first BOM for text has written a second.
  return text.replace(/^\ufeff+/, '');
}

function encodingWithoutBom(bytes: Uint8Array): string {
  // In UTF-16, every other byte of plain letters is zero.
  const start = bytes.subarray(0, 1024);
  const zeros = (parity: number): number => start.filter((byte, at) => byte === 0 && at % 2 === parity).length;
  const [even, odd] = [zeros(0), zeros(1)];
  if (Math.abs(even - odd) > start.length / 4) return odd > even ? 'utf-16le' : 'utf-16be';
  return isUtf8(bytes) ? 'utf-8' : 'windows-1252';
}
