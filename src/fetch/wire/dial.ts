import type { LookupAddress } from 'node:dns';
import { setImmediate as nextLoop } from 'node:timers/promises';
import { connect, createSecureContext, type SecureContext, type TLSSocket } from 'node:tls';
import { LRUCache } from 'lru-cache';
import pLimit, { type LimitFunction } from 'p-limit';
import { HOUR } from '../../core/time.js';
import { abortable } from '../abortable.js';
import { codeOf, failures, RequestFailed } from '../failures.js';
import type { Network } from '../network.js';

/** How long one address gets before the next is tried. Node's 250 ms give up on healthy servers overseas. */
const ATTEMPT_MS = 2000;

/** The first is the one that is offered at once. Some systems put P-384 there, which costs several times as much. */
const KEY_EXCHANGES = 'X25519:P-256:P-384:P-521';
/** A resumed session shows no certificate, so a host has to show its own again after this long. */
const SESSIONS = { max: 2000, ttl: 12 * HOUR };

export interface Lookup {
  host: string;
  answer: Promise<LookupAddress[]>;
}

/** The only place that opens a socket, and only ever to an address that it has checked. */
export class Dialler {
  /** Shared, since building one costs more than the handshake. */
  private secureContext: SecureContext | undefined;
  /** A handshake takes milliseconds of this thread. One starts in each turn of the event loop, and clicks get between. */
  private readonly oneByOne = pLimit(1);
  private readonly resolver: LimitFunction;
  private readonly sessions = new LRUCache<string, Buffer>(SESSIONS);

  constructor(private readonly network: Network) {
    this.resolver = pLimit(network.lookupsAtOnce ?? Infinity);
  }

  /** Resolves when the resolver begins on the host. The wait behind other hosts' slow names is not this one's fault. */
  lookUp(host: string, signal: AbortSignal): Promise<Lookup> {
    const begun = new Promise<Lookup>((begin) => {
      void this.resolver(async () => {
        if (signal.aborted) return;
        const answer = this.network.resolve(host);
        begin({ host, answer });
        await answer.catch(() => undefined);
      });
    });
    return abortable(begun, signal);
  }

  /** The host's addresses, if every one of them is allowed. */
  async addressesOf({ host, answer }: Lookup, signal: AbortSignal): Promise<LookupAddress[]> {
    const addresses = await abortable(answer, signal).catch((cause: unknown) => {
      throw new RequestFailed(failures.dns(host, codeOf(cause)));
    });
    if (addresses.length === 0) throw new RequestFailed(failures.dns(host, 'ENODATA'));
    if (!addresses.every(({ address }) => this.network.isAllowed(address))) {
      throw new RequestFailed(failures.privateAddress(host));
    }
    return addresses;
  }

  /** Whether the host's name is found or, beyond that, a connection to it opens. A bad certificate shows that it does. */
  async reaches(host: string, step: 'dns' | 'connect', signal: AbortSignal): Promise<boolean> {
    try {
      const addresses = await this.addressesOf(await this.lookUp(host, signal), signal);
      if (step === 'connect') (await this.open(host, addresses, signal)).destroy();
      return true;
    } catch (cause) {
      return cause instanceof RequestFailed && cause.failure.reason === 'tls' && !signal.aborted;
    }
  }

  async open(host: string, addresses: LookupAddress[], signal: AbortSignal): Promise<TLSSocket> {
    await this.oneByOne(() => nextLoop());
    this.secureContext ??= createSecureContext({ ca: this.network.ca, ecdhCurve: KEY_EXCHANGES });
    const pinning = {
      autoSelectFamily: true,
      autoSelectFamilyAttemptTimeout: ATTEMPT_MS,
      lookup: (_host: string, _options: unknown, answer: (error: null, all: LookupAddress[]) => void) =>
        process.nextTick(answer, null, addresses),
    };
    const socket = connect({
      ...pinning,
      host,
      port: this.network.port,
      servername: host.replace(/\.$/, ''),
      secureContext: this.secureContext,
      session: this.sessions.get(host),
      // Said outright, so that NODE_TLS_REJECT_UNAUTHORIZED cannot turn it off.
      rejectUnauthorized: true,
      ALPNProtocols: ['http/1.1'],
    });

    // Node gives one only once the certificate has passed.
    socket.on('session', (session: Buffer) =>
      this.sessions.set(host, session, { noUpdateTTL: socket.isSessionReused() }),
    );

    let stage: 'connect' | 'tls' = 'connect';
    socket.once('connect', () => (stage = 'tls'));
    try {
      await abortable(
        new Promise((resolve, reject) => socket.once('secureConnect', resolve).on('error', reject)),
        signal,
      );
      return socket.setNoDelay(true);
    } catch (cause) {
      socket.destroy();
      this.sessions.delete(host);
      const code = codeOf(cause);
      // A reset says nothing about the certificate.
      throw new RequestFailed(failures[code === 'ECONNRESET' ? 'connect' : stage](host, code));
    }
  }
}
