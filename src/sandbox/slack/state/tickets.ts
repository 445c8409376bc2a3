import { type Clock, type Instant, MINUTE, SECOND } from '../../../core/time.js';
import { Misuse } from '../errors.js';
import { newSecret } from '../ids.js';

interface Terms {
  lifetime: number;
  uses: number;
  errors: { unknown: string; spent: string; expired: string };
}

export const TRIGGER: Terms = {
  lifetime: 3 * SECOND,
  uses: 1,
  errors: { unknown: 'invalid_trigger_id', spent: 'exchanged_trigger_id', expired: 'expired_trigger_id' },
};

export const RESPONSE_URL: Terms = {
  lifetime: 30 * MINUTE,
  uses: 5,
  errors: { unknown: 'invalid_url', spent: 'used_url', expired: 'expired_url' },
};

/** Permissions that an app gets with an interaction, good for a few uses and a short time. */
export class Tickets<Subject> {
  readonly #issued = new Map<string, { subject: Subject; at: Instant; uses: number }>();

  constructor(
    private readonly clock: Clock,
    private readonly terms: Terms,
  ) {}

  issue(subject: Subject): string {
    const id = newSecret();
    this.#issued.set(id, { subject, at: this.clock.now(), uses: 0 });
    return id;
  }

  redeem(id: string): Subject {
    const { lifetime, uses, errors } = this.terms;
    const ticket = this.#issued.get(id);
    if (!ticket) throw new Misuse(errors.unknown);
    if (ticket.uses >= uses) throw new Misuse(errors.spent);
    if (this.clock.now() - ticket.at > lifetime) throw new Misuse(errors.expired);
    ticket.uses += 1;
    return ticket.subject;
  }
}
