import type { Raw } from '../core/reading.js';
import type { WatchKind } from '../core/rule.js';
import { formatOf, formats } from './formats.js';

/** A PDF or an office file needs no `--watch`. `extract` and `assert` must agree on that, to give one fingerprint. */
export function impliedKind(ruleKeys: Record<string, unknown>, raw: Raw): WatchKind | null {
  const { kind } = formats[formatOf(raw)];
  return ruleKeys.watch === undefined && (kind === 'pdf' || kind === 'auto') ? kind : null;
}
