import { createHash } from 'node:crypto';

/** The SHA-256, in hex, of a body or of a text's UTF-8 bytes. */
export function fingerprint(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex');
}
