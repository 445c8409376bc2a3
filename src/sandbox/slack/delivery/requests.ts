import { createHmac } from 'node:crypto';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { SECOND } from '../../../core/time.js';
import { parseJson } from '../json.js';
import type { DeliveryResult, Envelope, Transport } from './transport.js';

const FORM = 'application/x-www-form-urlencoded';

function encode({ type, payload }: Envelope): { contentType: string; body: string } {
  if (type === 'events_api') return { contentType: 'application/json', body: JSON.stringify(payload) };
  const fields = type === 'interactive' ? { payload: JSON.stringify(payload) } : (payload as Record<string, string>);
  return { contentType: FORM, body: new URLSearchParams(fields).toString() };
}

/** HTTP mode. Each payload is signed and goes to one of the request URLs, in turn, as behind a load balancer. */
export class SignedRequests implements Transport {
  urls: string[] = [];
  #turn = 0;

  constructor(private readonly signingSecret: string) {}

  send(envelope: Envelope, timeoutMs: number): Promise<DeliveryResult> {
    const url = this.urls[this.#turn++ % this.urls.length];
    if (!url) return Promise.resolve({ kind: 'unreachable' });
    const { contentType, body } = encode(envelope);
    const { retry } = envelope;
    // The real time, since an app compares it with its own.
    const timestamp = Math.floor(Date.now() / SECOND);
    const headers = {
      'content-type': contentType,
      'x-slack-request-timestamp': timestamp,
      'x-slack-signature': `v0=${createHmac('sha256', this.signingSecret).update(`v0:${timestamp}:${body}`).digest('hex')}`,
      ...(retry && { 'x-slack-retry-num': retry.attempt, 'x-slack-retry-reason': retry.reason }),
    };

    return new Promise((resolve) => {
      const signal = AbortSignal.timeout(timeoutMs);
      const fail = (): void =>
        resolve(signal.aborted ? { kind: 'missed', detail: `no ack in ${timeoutMs} ms` } : { kind: 'unreachable' });
      request(url, { method: 'POST', headers, signal, agent: false }, (response) => {
        text(response).then((answer) => {
          if (response.statusCode !== 200) resolve({ kind: 'missed', detail: `HTTP ${String(response.statusCode)}` });
          else resolve({ kind: 'acked', body: parseJson(answer) ?? (answer ? { text: answer } : undefined) });
        }, fail);
      })
        .on('error', fail)
        .end(body);
    });
  }
}
