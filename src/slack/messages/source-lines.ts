import type { Claim } from '../../core/claim.js';
import { clip, someOf } from '../../core/words.js';
import { bold, type Inline } from '../blocks/text.js';

export function claimsLine(claims: Claim[], { label = 'Claims at stake', most = 5 } = {}): Inline[] | false {
  const names = claims.map(({ id }) => clip(id, 50));
  return names.length > 0 && [bold(`${label}: `), someOf(names, most)];
}

export function runbookLine(runbook: string | undefined, longest = 1000): Inline[] | false {
  return runbook !== undefined && [bold('Runbook: '), clip(runbook, longest)];
}
