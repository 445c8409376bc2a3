import { type Clock, type Instant, MINUTE, SECOND } from '../../../core/time.js';
import { ApiMisuse } from '../errors.js';
import { newSecret } from '../ids.js';

interface Limits {
  lifetime: number;
  uses: number;
  errors: { unknown: string; spent: string; expired: string };
}

export const TRIGGER: Limits = {
  lifetime: 3 * SECOND,
  uses: 1,
  errors: { unknown: 'invalid_trigger_id', spent: 'exchanged_trigger_id', expired: 'expired_trigger_id' },
};

export const RESPONSE_URL: Limits = {
  lifetime: 30 * MINUTE,
  uses: 5,
  errors: { unknown: 'invalid_url', spent: 'used_url', expired: 'expired_url' },
};

/** The trigger ids and response URLs that an app gets with an interaction, good for a few uses and a short time. */
export class ExpiringIds<Subject> {
  readonly #issued = new Map<string, { subject: Subject; at: Instant; uses: number }>();

  constructor(
    private readonly clock: Clock,
    private readonly limits: Limits,
  ) {}

  issue(subject: Subject): string {
    const id = newSecret();
    this.#issued.set(id, { subject, at: this.clock.now(), uses: 0 });
    return id;
  }

  redeem(id: string): Subject {
    const { lifetime, uses, errors } = this.limits;
    const issued = this.#issued.get(id);
    if (!issued) throw new ApiMisuse(errors.unknown);
    if (issued.uses >= uses) throw new ApiMisuse(errors.spent);
    if (this.clock.now() - issued.at > lifetime) throw new ApiMisuse(errors.expired);
    issued.uses += 1;
    return issued.subject;
  }
}
