import type { ChainRecord } from '../core/records.js';
import { iso } from '../core/time.js';

export function recordJson({ seq, at, source, actor, act: { kind, ...details }, hash }: ChainRecord): object {
  return { source, at: iso(at), event: kind, by: actor.name, actor, ...details, seq, hash };
}
