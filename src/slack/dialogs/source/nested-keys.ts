import { parse, stringify } from 'yaml';
import { causeOf } from '../../../core/errors.js';
import { Refusal } from '../../../core/refusal.js';
import { compactRule, type Rule } from '../../../core/rule.js';

/** The keys of a rule that are edited together, as YAML. `reviewed` names a file on the server, so it is not among them. */
export const NESTED_KEYS = [
  'fields',
  'expect',
  'links',
  'follow',
  'unfollow',
  'hosts',
  'allowFormat',
  'items',
  'key',
  'context',
];

export function nestedKeysAsYaml(rule: Rule): string {
  const keys = Object.entries(compactRule(rule)).filter(([key]) => NESTED_KEYS.includes(key));
  return keys.length === 0 ? '' : stringify(Object.fromEntries(keys), { lineWidth: 0 });
}

export function nestedKeysIn(text: string): object {
  let keys: unknown;
  try {
    keys = parse(text);
  } catch (error) {
    throw new Refusal('invalid', `This is not YAML: ${causeOf(error)}`, 'more');
  }
  if (typeof keys === 'object' && keys !== null && Object.keys(keys).every((key) => NESTED_KEYS.includes(key)))
    return keys;
  throw new Refusal('invalid', `Only these keys can be set here: ${NESTED_KEYS.join(', ')}.`, 'more');
}
