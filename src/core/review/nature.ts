import type { Candidate } from './state.js';

/** A key of an index, a first version, a difference that only the rule makes, or a change. */
export type Nature = 'key' | 'first' | 'rule' | 'change';

export function natureOf(
  { reference, ruleOnly }: Pick<Candidate, 'reference' | 'ruleOnly'>,
  key: string | null,
): Nature {
  if (key !== null) return 'key';
  if (reference === null) return 'first';
  return ruleOnly ? 'rule' : 'change';
}
