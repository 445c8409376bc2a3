import { isUtf8 } from 'node:buffer';
import type { IncomingMessage } from 'node:http';
import { causeOf } from '../../core/errors.js';
import { Problem } from '../response.js';

export const MAX_BODY_BYTES = 512 * 1024;
export const MAX_DEPTH = 8;

export async function jsonBodyOf(request: IncomingMessage): Promise<unknown> {
  const { 'content-type': type = '', 'content-encoding': encoding = 'identity' } = request.headers;
  if (!/^application\/json\s*(;|$)/i.test(type))
    throw new Problem(415, 'Send the body with "Content-Type: application/json".', { accept: 'application/json' });
  if (encoding.toLowerCase() !== 'identity')
    throw new Problem(415, 'Send the body uncompressed.', { 'accept-encoding': 'identity' });

  const bytes = await bytesOf(request);
  if (!isUtf8(bytes)) throw new Problem(400, 'The body is not in UTF-8.');
  const data = parsed(bytes.toString().replace(/^\ufeff/, ''));
  if (isDeeperThan(MAX_DEPTH, data)) throw new Problem(400, `The body is nested more than ${MAX_DEPTH} levels deep.`);
  return data;
}

/** What comes after the limit is dropped, but the connection stays: cutting it would cost the client our answer. */
function bytesOf(request: IncomingMessage): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const refuse = (): void => reject(new Problem(413, `The body is larger than ${MAX_BODY_BYTES / 1024} KiB.`));
    if (Number(request.headers['content-length']) > MAX_BODY_BYTES) refuse();
    const chunks: Buffer[] = [];
    let size = 0;
    request
      .on('data', (chunk: Buffer) => {
        size += chunk.length;
        if (size > MAX_BODY_BYTES) refuse();
        else chunks.push(chunk);
      })
      .on('end', () => resolve(Buffer.concat(chunks)))
      .on('error', () => reject(new Problem(400, 'The body was cut short.')));
  });
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Problem(400, `The body is not JSON: ${causeOf(error)}`);
  }
}

function isDeeperThan(levels: number, data: unknown): boolean {
  if (typeof data !== 'object' || data === null) return false;
  return levels === 0 || Object.values(data).some((inner) => isDeeperThan(levels - 1, inner));
}
