import { type Clock, type Instant, MINUTE, SECOND } from '../../../core/time.js';
import type { Faults } from '../faults.js';
import { newId } from '../ids.js';
import type { Manifest } from '../manifest.js';
import { APP, TEAM } from '../state/directory.js';
import type { Dispatcher } from './dispatcher.js';
import type { Envelope } from './transport.js';

const RETRY_DELAYS = [0, MINUTE, 5 * MINUTE];
/** Due retries are looked for, since sleeping on the injected clock could move it. */
const LOOK_EVERY = 200;

/** The Events API: only what the manifest subscribes to, and up to three more tries for what is not acknowledged. */
export class Events {
  #retries: { due: Instant; what: string; envelope: Envelope }[] = [];
  readonly #timer = setInterval(() => void this.retryDue(), LOOK_EVERY).unref();

  constructor(
    private readonly workspace: { clock: Clock; manifest: Manifest; faults: Faults; dispatcher: Dispatcher },
  ) {}

  async send(subscription: string, event: object): Promise<void> {
    const { manifest, clock, faults } = this.workspace;
    if (!manifest.settings.event_subscriptions?.bot_events.includes(subscription)) return;
    const payload = {
      type: 'event_callback',
      token: 'sample',
      team_id: TEAM.id,
      api_app_id: APP.id,
      event_id: newId('Ev'),
      event_time: Math.floor(clock.now() / SECOND),
      authorizations: [
        { enterprise_id: null, team_id: TEAM.id, user_id: APP.userId, is_bot: true, is_enterprise_install: false },
      ],
      event,
    };
    const copies = Array.from({ length: faults.eventCopies }, (_, attempt) =>
      attempt > 0 ? { attempt, reason: 'http_timeout' } : undefined,
    );
    await Promise.all(copies.map((retry) => this.#attempt(subscription, { type: 'events_api', payload, retry })));
  }

  async retryDue(): Promise<void> {
    const now = this.workspace.clock.now();
    const due = this.#retries.filter((retry) => retry.due <= now);
    this.#retries = this.#retries.filter((retry) => retry.due > now);
    await Promise.all(due.map(({ what, envelope }) => this.#attempt(what, envelope)));
  }

  close(): void {
    clearInterval(this.#timer);
  }

  async #attempt(what: string, envelope: Envelope): Promise<void> {
    const { kind } = await this.workspace.dispatcher.deliver(what, envelope);
    const attempts = envelope.retry?.attempt ?? 0;
    const delay = RETRY_DELAYS[attempts];
    if (kind === 'acked' || delay === undefined) return;
    const retry = { attempt: attempts + 1, reason: kind === 'missed' ? 'http_error' : 'connection_failed' };
    if (delay === 0) await this.#attempt(what, { ...envelope, retry });
    else this.#retries.push({ due: this.workspace.clock.now() + delay, what, envelope: { ...envelope, retry } });
  }
}
