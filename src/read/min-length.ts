import type { Rule } from '../core/rule.js';

export function minLengthOf(rule: Rule): number {
  return rule.minLength ?? (rule.watch === 'text' || rule.watch === 'pdf' ? 200 : 1);
}
