import { type Declared, keysOf, NOTHING_DECLARED, onlyKeys, type SourceChanges, withChanges } from './declared.js';
import { parseInterval } from './interval.js';
import { distinct } from './lists.js';
import { Refusal } from './refusal.js';
import { spelledOut } from './rule.js';
import { sourceSchema, type SourceSpec } from './source.js';
import { DAY } from './time.js';
import { validate } from './validate.js';

/** What all sources that name it as their `partner` have in common. */
export interface Partner {
  name: string;
  declared: Declared;
}

/** A source's entries come on top of its partner's. Any other key of its own replaces the partner's. */
const ADDING_UP = ['remove', 'masks', 'dropLines', 'hosts'];

/** Lets a partner's settings be checked, and shown, as those of a source. */
const ANY_PAGE = { id: 'any', url: 'https://any.invalid/' };
const OF_ONE_PAGE = ['id', 'url', 'name', 'partner'];

export interface ResolvedSource {
  declared: Declared;
  /** With what it inherits, and the defaults. */
  spec: SourceSpec;
}

/** Checks the shape of what a source declares, and joins it with its partner's. */
export function resolveSource(input: SourceChanges, partner: Partner | undefined): ResolvedSource {
  const given = withChanges(NOTHING_DECLARED, input);
  const keys = keysOf(given);
  const own = validate(sourceSchema, given);
  // To do without what the partner turns on, a source has to say so.
  const said = partner ? { ...own, rule: spelledOut(own.rule) } : own;
  const declared = withChanges(
    NOTHING_DECLARED,
    onlyKeys(said, (key) => key in keys),
  );
  return { declared, spec: partner ? validate(sourceSchema, inherit(declared, partner)) : own };
}

export function checkPartnerSettings(input: SourceChanges): Declared {
  const key = OF_ONE_PAGE.find((each) => each in input);
  if (key !== undefined)
    throw new Refusal('invalid', `${key}: belongs to one source, and cannot be set for a partner`, key);
  return withChanges(resolveSource({ ...input, ...ANY_PAGE }, undefined).declared, { id: null, url: null });
}

/** The settings of a source that has none of its own. */
export function asSpec(declared: Declared): SourceSpec {
  return resolveSource({ ...declared, ...ANY_PAGE }, undefined).spec;
}

function inherit(own: Declared, { declared }: Partner): Declared {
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
