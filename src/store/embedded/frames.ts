import type { Socket } from 'node:net';
import { deserialize, serialize } from 'node:v8';

const HEADER_BYTES = 4;

export function sendFrame(socket: Socket, value: unknown): void {
  const body = serialize(value);
  const header = Buffer.alloc(HEADER_BYTES);
  header.writeUInt32BE(body.length);
  socket.write(Buffer.concat([header, body]));
}

/** The values that arrive on a socket. It ends when the other side goes away, however it does. */
export async function* framesOf(socket: Socket): AsyncGenerator<unknown, undefined> {
  let pieces: Buffer[] = [];
  let size = 0;
  let needed = HEADER_BYTES;
  try {
    for await (const piece of socket as AsyncIterable<Buffer>) {
      pieces.push(piece);
      size += piece.length;
      while (size >= needed) {
        const joined = Buffer.concat(pieces);
        needed = HEADER_BYTES + joined.readUInt32BE();
        if (size < needed) break;
        yield deserialize(joined.subarray(HEADER_BYTES, needed));
        pieces = [joined.subarray(needed)];
        size -= needed;
        needed = HEADER_BYTES;
      }
    }
  } catch {
    return;
  }
}
