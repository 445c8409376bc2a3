import type { LookupAddress } from 'node:dns';
import type { TLSSocket } from 'node:tls';
import { Client, type Dispatcher } from 'undici';
import { SECOND } from '../../core/time.js';
import { codeOf } from '../failures.js';

export const MAX_HEADER_BYTES = 64 * 1024;
const MAX_IDLE_MS = 15 * SECOND;
export const MAX_IDLE_CONNECTIONS = 256;

/** HTTP over one socket that the dialler opened. undici gets no way to open another. */
export class Connection {
  private readonly client: Client;
  wasReset = false;

  constructor(
    readonly host: string,
    private readonly socket: TLSSocket,
  ) {
    socket.on('error', (error) => (this.wasReset ||= codeOf(error) === 'ECONNRESET'));
    let handedOver = false;
    this.client = new Client(`https://${host}`, {
      connect: (_options, done) => {
        const usable = !handedOver;
        handedOver = true;
        queueMicrotask(() => {
          if (usable && !socket.destroyed) done(null, socket);
          else done(new Error('The connection is closed'), null);
        });
      },
      maxHeaderSize: MAX_HEADER_BYTES,
      keepAliveTimeout: MAX_IDLE_MS,
      keepAliveMaxTimeout: MAX_IDLE_MS,
      // These two measure silence only. The caller's signal limits the whole request.
      headersTimeout: 0,
      bodyTimeout: 0,
    });
  }

  get isOpen(): boolean {
    return !this.socket.destroyed;
  }

  leadsTo(addresses: LookupAddress[]): boolean {
    return addresses.some(({ address }) => address === this.socket.remoteAddress);
  }

  request(options: Dispatcher.RequestOptions): Promise<Dispatcher.ResponseData> {
    return this.client.request(options);
  }

  close(): void {
    void this.client.destroy();
    this.socket.destroy();
  }
}

/** Connections that wait for their host's next request. */
export class IdleConnections {
  /** The oldest first. A host has several only after a browser's requests. */
  private readonly connections = new Set<Connection>();

  take(host: string, addresses: LookupAddress[]): Connection | null {
    for (const connection of this.connections) {
      if (connection.host !== host) continue;
      this.connections.delete(connection);
      if (connection.isOpen && connection.leadsTo(addresses)) return connection;
      connection.close();
    }
    return null;
  }

  keep(connection: Connection): void {
    this.connections.add(connection);
    for (const oldest of this.connections) {
      if (this.connections.size <= MAX_IDLE_CONNECTIONS) break;
      this.connections.delete(oldest);
      oldest.close();
    }
  }

  close(): void {
    for (const connection of this.connections) connection.close();
    this.connections.clear();
  }
}
