import type { Raw } from '../core/reading.js';
import { formatOf } from './formats.js';

/** A PDF needs no `--watch`. `extract` and `assert` must agree on that, to give one fingerprint. */
export function impliesPdf(ruleKeys: Record<string, unknown>, raw: Raw): boolean {
  return ruleKeys.watch === undefined && formatOf(raw) === 'pdf';
}
