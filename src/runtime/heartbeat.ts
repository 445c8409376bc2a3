import type { DeliveryResult } from '../core/outbox.js';
import { HOUR, SECOND } from '../core/time.js';
import { callOperatorUrl, failureOf } from '../fetch/operator.js';
import type { Context } from '../flows/context.js';
import type { Outgoing, Sender } from '../flows/deliver.js';

const TIMEOUT = 10 * SECOND;
/** A heartbeat says "alive just now", so an older one would be a lie. */
const STALE_AFTER = HOUR;

/** Tells an outside monitor that a summary was delivered. Whoever knows the URL can do that, so no message quotes it. */
export class HeartbeatSender implements Sender {
  constructor(
    private readonly context: Pick<Context, 'clock' | 'log'>,
    private readonly address: string,
  ) {}

  async deliver({ message: { createdAt } }: Outgoing): Promise<DeliveryResult> {
    if (this.context.clock.now() - createdAt >= STALE_AFTER) {
      const remark = 'A heartbeat was dropped, since it could not be sent within an hour.';
      this.context.log.warn(remark);
      return { result: 'delivered', remark };
    }
    const failure = await failureOf(callOperatorUrl(this.address, TIMEOUT));
    if (failure === null) return { result: 'delivered' };
    const error = `The heartbeat URL ${failure}. Check SMALLPRINT_HEARTBEAT_URL.`;
    return { result: 'later', error, doubtful: false, holds: 'medium' };
  }
}
