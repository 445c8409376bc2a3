import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { type WebSocket, WebSocketServer } from 'ws';
import { z } from 'zod';
import { SECOND } from '../../../core/time.js';
import { newSecret } from '../ids.js';
import { parseJson } from '../json.js';
import { APP } from '../state/directory.js';
import type { DeliveryResult, Envelope, Transport } from './transport.js';

const MAX_SOCKETS = 10;
const PING_EVERY = 10 * SECOND;

const ack = z.object({ envelope_id: z.string(), payload: z.unknown().optional() });

/** Socket Mode. Each payload goes to one of the app's sockets, in turn. */
export class Sockets implements Transport {
  readonly #server = new WebSocketServer({ noServer: true });
  readonly #tickets = new Set<string>();
  readonly #awaited = new Map<string, { socket: WebSocket; settle(result: DeliveryResult): void }>();
  readonly #pings = setInterval(() => this.#server.clients.forEach((socket) => socket.ping()), PING_EVERY).unref();
  #inUse: WebSocket[] = [];
  #turn = 0;

  constructor(private readonly changed: () => void) {}

  /** How many are open and were not asked to go. */
  get count(): number {
    return this.#inUse.length;
  }

  /** Good for one connection. */
  newPath(): string {
    const path = `/link/?ticket=${newSecret()}`;
    this.#tickets.add(path);
    return path;
  }

  upgrade(request: IncomingMessage, stream: Duplex, head: Buffer): void {
    if (this.#tickets.delete(request.url ?? '') && this.count < MAX_SOCKETS) {
      this.#server.handleUpgrade(request, stream, head, (socket) => this.#welcome(socket));
    } else {
      stream.end('HTTP/1.1 401 Unauthorized\r\nConnection: close\r\n\r\n');
    }
  }

  send({ type, payload, retry }: Envelope, timeoutMs: number): Promise<DeliveryResult> {
    const socket = this.#inUse[this.#turn++ % this.count];
    if (!socket) return Promise.resolve({ kind: 'unreachable' });
    const id = randomUUID();
    const retries = type === 'events_api' && { retry_attempt: retry?.attempt ?? 0, retry_reason: retry?.reason ?? '' };
    return new Promise((resolve) => {
      const settle = (result: DeliveryResult): void => {
        clearTimeout(timer);
        this.#awaited.delete(id);
        resolve(result);
      };
      const timer = setTimeout(() => settle({ kind: 'missed', detail: `no ack in ${timeoutMs} ms` }), timeoutMs);
      this.#awaited.set(id, { socket, settle });
      socket.send(JSON.stringify({ type, envelope_id: id, payload, accepts_response_payload: !retries, ...retries }));
    });
  }

  /** Asks the app to replace its sockets, as Slack does every few hours. */
  refresh(reason: 'warning' | 'refresh_requested' | 'link_disabled' = 'refresh_requested'): void {
    for (const socket of this.#inUse.splice(0)) socket.send(JSON.stringify({ type: 'disconnect', reason }));
  }

  /** Cuts the sockets without a word. */
  drop(): void {
    this.#inUse = [];
    for (const socket of this.#server.clients) socket.terminate();
  }

  close(): void {
    clearInterval(this.#pings);
    this.drop();
  }

  #welcome(socket: WebSocket): void {
    socket.on('error', () => socket.terminate());
    socket.on('message', (data: Buffer) => {
      const { data: received } = ack.safeParse(parseJson(data.toString()));
      if (received) this.#awaited.get(received.envelope_id)?.settle({ kind: 'acked', body: received.payload });
    });
    socket.on('close', () => {
      this.#inUse = this.#inUse.filter((each) => each !== socket);
      for (const each of this.#awaited.values()) if (each.socket === socket) each.settle({ kind: 'unreachable' });
      this.changed();
    });
    this.#inUse.push(socket);
    socket.send(
      JSON.stringify({
        type: 'hello',
        num_connections: this.count,
        connection_info: { app_id: APP.id },
        debug_info: { host: 'sandbox' },
      }),
    );
    this.changed();
  }
}
