import { Refusal } from '../../core/refusal.js';

export function rejectedFile(message: string): Refusal {
  return new Refusal('rejected_file', message);
}

/** A file that a person gave us, or that a site did. The advice is for the first, who can save it again. */
export class UnusableFile extends Refusal {
  constructor(
    readonly reason: 'malformed' | 'too_complex',
    readonly fault: string,
    advice = reason === 'malformed' ? 'Save or download it again.' : 'Split it.',
  ) {
    super('rejected_file', `${fault} ${advice}`);
  }
}
