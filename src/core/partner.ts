import { type Declared, NOTHING_DECLARED, onlyKeys, type SourceChanges, withChanges } from './declared.js';
import { parseInterval } from './interval.js';
import { distinct } from './lists.js';
import type { SourceSpec } from './source.js';
import { DAY } from './time.js';

/** What all sources that name it as their `partner` have in common. */
export interface Partner {
  name: string;
  declared: Declared;
}

/** A source's entries come on top of its partner's. Any other key of its own replaces the partner's. */
const ADDING_UP = ['remove', 'masks', 'dropLines', 'hosts'];

export function inherit(own: Declared, partner: Partner | undefined): Declared {
  if (!partner) return own;
  const { declared } = partner;
  const lists = ADDING_UP.map((key) => [key, distinct([declared.rule[key], own.rule[key]].flat())] as const);
  const all = withChanges(declared, { ...own, rule: { ...own.rule, ...Object.fromEntries(lists) } });
  // The partner's time of day means nothing to a source that is loaded more often than daily.
  const loadedOften = typeof all.every === 'string' && (parseInterval(all.every) ?? 0) % DAY !== 0;
  return loadedOften && own.at === undefined ? withChanges(all, { at: null }) : all;
}

/** A source as an editor works on it: of the lists that add up, it has only its own entries. */
export function editable(spec: SourceSpec, own: Declared): SourceSpec {
  const lists = ADDING_UP.filter((key) => key in spec.rule).map((key) => [key, own.rule[key] ?? []] as const);
  return { ...spec, rule: { ...spec.rule, ...Object.fromEntries(lists) } };
}

/** What a source takes over from its partner, apart from the lists that add up. */
export function inherited(own: Declared, partner: Partner | undefined): SourceChanges {
  const isOwn = (key: string): boolean => key in own || key in own.rule || ADDING_UP.includes(key);
  return onlyKeys(partner?.declared ?? NOTHING_DECLARED, (key) => !isOwn(key));
}
