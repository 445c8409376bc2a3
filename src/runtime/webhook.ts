import { createHmac } from 'node:crypto';
import { eventJson } from '../core/events.js';
import type { DeliveryResult } from '../core/outbox.js';
import { SECOND } from '../core/time.js';
import { callOperatorUrl, failureOf } from '../fetch/operator.js';
import type { Outgoing, Sender } from '../flows/deliver.js';

const TIMEOUT = 15 * SECOND;

/** Posts events, signed as the Standard Webhooks specification says. None is ever given up. */
export class WebhookSender implements Sender {
  constructor(private readonly settings: { url: string; key: Uint8Array }) {}

  async deliver({ view }: Outgoing): Promise<DeliveryResult> {
    if (view?.kind !== 'event') return { result: 'delivered' };
    const { url, key } = this.settings;
    const body = JSON.stringify(eventJson(view.event));
    // The time of this attempt, which the receiver compares with the real one to refuse a replay.
    const [id, timestamp] = [String(view.event.id), String(Math.floor(Date.now() / SECOND))];
    const signature = createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64');
    const headers = {
      'content-type': 'application/json',
      'webhook-id': id,
      'webhook-timestamp': timestamp,
      'webhook-signature': `v1,${signature}`,
    };

    const failure = await failureOf(
      callOperatorUrl(url, TIMEOUT, { method: 'POST', redirect: 'manual', headers, body }),
    );
    if (failure === null) return { result: 'delivered' };
    const error = `The receiver ${failure}. Check it, SMALLPRINT_WEBHOOK_URL and SMALLPRINT_WEBHOOK_SECRET.`;
    return { result: 'later', error, doubtful: false, holds: 'message' };
  }
}
