import { type Clock, SECOND } from '../../../core/time.js';
import { ImpossibleAction } from '../errors.js';
import type { Changes } from '../state/changes.js';
import { SignedRequests } from './requests.js';
import { Sockets } from './sockets.js';
import type { DeliveryResult, Envelope } from './transport.js';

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
  timeoutMs: number;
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

  async deliver(what: string, envelope: Envelope): Promise<DeliveryResult> {
    const transport = this.requests.urls.length > 0 ? this.requests : this.sockets;
    const started = performance.now();
    const result = await transport.send(envelope, this.workspace.timeoutMs);
    if (result.kind === 'acked') this.acks.push({ what, latency: performance.now() - started });
    if (result.kind === 'missed') this.workspace.violate('missed_ack', what, result.detail);
    this.workspace.changes.announce();
    return result;
  }

  /**
   * For what a person waits on: gives the body of the ack, or null for an empty one. The deadline runs on the injected
   * clock, so a slow machine fails no test.
   */
  async ask(what: string, envelope: Envelope): Promise<object | null> {
    const { clock } = this.workspace;
    const sent = clock.now();
    const result = await this.deliver(what, envelope);
    if (result.kind === 'unreachable') throw new ImpossibleAction(`The app could not be reached (${what}).`);
    if (result.kind === 'missed') throw new ImpossibleAction(`The app did not respond (${what}: ${result.detail}).`);
    const taken = clock.now() - sent;
    if (taken > ACK_DEADLINE) {
      this.workspace.violate('late_ack', what, `after ${taken} ms`);
      throw new ImpossibleAction(`The app took too long to respond (${what}).`);
    }
    const { body } = result;
    return typeof body === 'object' && body !== null && Object.keys(body).length > 0 ? body : null;
  }
}
