import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import type { Assessment, PageState } from './assessment.js';
import { distinct } from './lists.js';
import type { Actor } from './records.js';
import { fieldName } from './rule.js';
import { slugify, slugSchema, typedText, urlSchema } from './source.js';
import type { Instant } from './time.js';

const MAX_SOURCES = 100;
const MAX_VALUES = 100;
export const MAX_NAME = 200;

/** Portals bring their own ids, so these are freer than a source's. */
export const claimIdSchema = z
  .string()
  .regex(/^[A-Za-z0-9][\w.:-]{0,199}$/, 'must be up to 200 letters, digits and . _ : -, such as acme-summer-offer');

const lastDaySchema = z.iso
  .date('must be a day, written as year-month-day, such as 2026-05-31')
  .refine((day) => day >= '2000' && day < '3000', 'must lie in the years 2000 to 2999');

export const claimSchema = z.strictObject({
  id: claimIdSchema,
  sources: z
    .array(slugSchema)
    .min(1, 'must name at least one source')
    .max(MAX_SOURCES)
    .overwrite((ids) => [...new Set(ids)].sort()),
  /** What we publish, by field. */
  values: z
    .record(fieldName, typedText(500))
    .refine((values) => Object.keys(values).length <= MAX_VALUES, `must not be more than ${MAX_VALUES}`)
    .default({}),
  name: typedText(MAX_NAME).nullable().default(null),
  /** Our own page that states it. */
  page: urlSchema.nullable().default(null),
  /** Its last day, in the team's time zone. */
  until: lastDaySchema.nullable().default(null),
});

/** Something we publish that rests on one or more sources. */
export type Claim = z.output<typeof claimSchema>;

export interface StoredClaim extends Claim {
  /** By source. Null until it is first assessed, which only data of an earlier release can be. */
  assessments: Record<string, Assessment | null>;
  pageState: PageState | null;
  /** The lapse times of its own of which people were last warned, and last told. */
  warnedOf: Instant | null;
  toldOf: Instant | null;
}

/** What a claim said from `at` on. No sources means that it was removed. */
export interface Publication extends Omit<Claim, 'id'> {
  claim: string;
  at: Instant;
  actor: Actor;
}

/** Without whatever else is known of it. */
export function declared({ sources, values, name, page, until }: Omit<Claim, 'id'>): Omit<Claim, 'id'> {
  return { sources, values, name, page, until };
}

export function claimName({ id, name }: Pick<Claim, 'id' | 'name'>): string {
  return name ?? id;
}

/** A name that can be an id is its own. */
export function claimIdFor(name: string): string {
  return claimIdSchema.safeParse(name).success ? name : slugify(name) || 'claim';
}

/** What a form says of a claim. It leaves out what it does not show, and a value of null is removed. */
export interface ClaimEdit extends Partial<Omit<Claim, 'id' | 'values'>> {
  id: string;
  values?: Record<string, string | null>;
}

/** A key that somebody else has set to something else meanwhile. */
export interface Conflict {
  key: string;
  isValue: boolean;
  theirs: string | string[] | null;
}

/** Takes into `current` whatever the form has other than `base`, with which it was drawn. */
export function merged(
  base: Omit<Claim, 'id'>,
  current: Claim,
  edit: ClaimEdit,
): { claim: Claim; conflicts: Conflict[] } {
  const conflicts: Conflict[] = [];
  const merge = <Value extends Conflict['theirs']>(
    place: Omit<Conflict, 'theirs'>,
    [was, theirs]: [Value, Value],
    mine: Value | undefined,
  ): Value => {
    if (mine === undefined || isDeepStrictEqual(mine, was)) return theirs;
    if (!isDeepStrictEqual(theirs, was) && !isDeepStrictEqual(theirs, mine)) conflicts.push({ ...place, theirs });
    return mine;
  };
  const own = <Key extends 'sources' | 'name' | 'page' | 'until'>(key: Key, mine: Claim[Key] | undefined): Claim[Key] =>
    merge<Claim[Key]>({ key, isValue: false }, [{ ...current, ...base }[key], current[key]], mine);

  const [were, are, typed] = [mapOf(base.values), mapOf(current.values), mapOf(edit.values ?? {})];
  const values = distinct([...are.keys(), ...typed.keys()]).flatMap((key) => {
    const value = merge({ key, isValue: true }, [were.get(key) ?? null, are.get(key) ?? null], typed.get(key));
    return value === null ? [] : [[key, value] as const];
  });
  const claim = {
    id: current.id,
    sources: own('sources', edit.sources?.toSorted()),
    values: Object.fromEntries(values),
    name: own('name', edit.name),
    page: own('page', edit.page),
    until: own('until', edit.until),
  };
  return { claim, conflicts };
}

/** A value may be named `constructor`. */
function mapOf<Value>(values: Record<string, Value>): Map<string, Value> {
  return new Map(Object.entries(values));
}
