import { type Clock, SECOND } from '../../../core/time.js';
import { Impossible } from '../errors.js';
import type { Changes } from '../state/changes.js';
import { SignedRequests } from './requests.js';
import { Sockets } from './sockets.js';
import type { Envelope, Receipt } from './transport.js';

const ACK_DEADLINE = 3 * SECOND;

export interface Ack {
  /** The payload's type, or the command. */
  what: string;
  /** In real milliseconds. */
  latency: number;
}

/** As much of the workspace as a dispatcher needs. */
interface DispatcherHost {
  clock: Clock;
  patience: number;
  changes: Changes;
  credentials: { signingSecret: string };
  violate(kind: 'missed_ack' | 'late_ack', where: string, detail: string): void;
}

/** Takes payloads to the app, over HTTP if it has a request URL and else over a socket, and holds it to its deadline. */
export class Dispatcher {
  readonly sockets: Sockets;
  readonly requests: SignedRequests;
  readonly acks: Ack[] = [];

  constructor(private readonly workspace: DispatcherHost) {
    this.sockets = new Sockets(workspace.changes.announce);
    this.requests = new SignedRequests(workspace.credentials.signingSecret);
  }

  async deliver(what: string, envelope: Envelope): Promise<Receipt> {
    const transport = this.requests.urls.length > 0 ? this.requests : this.sockets;
    const started = performance.now();
    const receipt = await transport.send(envelope, this.workspace.patience);
    if (receipt.kind === 'acked') this.acks.push({ what, latency: performance.now() - started });
    if (receipt.kind === 'missed') this.workspace.violate('missed_ack', what, receipt.detail);
    this.workspace.changes.announce();
    return receipt;
  }

  /**
   * For what a person waits on: gives the body of the ack, or null for an empty one. The deadline runs on the injected
   * clock, so a slow machine fails no test.
   */
  async ask(what: string, envelope: Envelope): Promise<object | null> {
    const { clock } = this.workspace;
    const sent = clock.now();
    const receipt = await this.deliver(what, envelope);
    if (receipt.kind === 'unreachable') throw new Impossible(`The app could not be reached (${what}).`);
    if (receipt.kind === 'missed') throw new Impossible(`The app did not respond (${what}: ${receipt.detail}).`);
    const taken = clock.now() - sent;
    if (taken > ACK_DEADLINE) {
      this.workspace.violate('late_ack', what, `after ${taken} ms`);
      throw new Impossible(`The app took too long to respond (${what}).`);
    }
    const { body } = receipt;
    return typeof body === 'object' && body !== null && Object.keys(body).length > 0 ? body : null;
  }
}
