import { LAST_DAY } from '../../core/assessment.js';
import { type Claim, type ClaimEdit, claimName } from '../../core/claim.js';
import { fingerprint } from '../../core/fingerprint.js';
import { distinct, groupBy } from '../../core/lists.js';
import { Refusal } from '../../core/refusal.js';
import type { Source } from '../../core/stored.js';
import { speakerOf } from '../../core/source-words.js';
import { clip } from '../../core/words.js';
import { ValueRefusal } from '../../flows/claims.js';
import type { ClaimStatus } from '../../flows/views/claims.js';
import { readLastDay } from '../../values/last-day.js';
import { textInput } from '../blocks/inputs.js';
import { type Blocks, header, small } from '../blocks/layout.js';
import type { Form } from '../interaction/form.js';

const MOST_INPUTS = 40;

/** A claim's id and a field's name can be longer together than an input's name may be. */
export const valueInput = (claim: string, field: string): string =>
  `value-${fingerprint(`${claim} ${field}`).slice(0, 16)}`;

/** What a claim publishes, and what its sources have fields for. */
export function fieldsOf({ values }: Pick<Claim, 'values'>, sources: Source[]): string[] {
  return distinct([...sources.flatMap(({ spec }) => Object.keys(spec.rule.fields)), ...Object.keys(values)]);
}

/** What the page says for a field, to stand under the input for what we publish. */
export function pageSays(sources: Source[], field: string): string | undefined {
  const source = sources.find(({ response }) => Object.hasOwn(response?.fields ?? {}, field));
  const reading = source?.response?.fields[field];
  if (!reading) return undefined;
  const speaker = speakerOf(source);
  return reading.state === 'missing'
    ? `The rule does not find it in ${speaker}.`
    : `${speaker.replace(/^t/, 'T')} says: ${clip(reading.written, 200)}`;
}

/** An input for each value that the claims publish, those that are wrong first. */
export function publishedInputs(sources: Source[], claims: ClaimStatus[]): Blocks {
  const slots = slotsOf(sources, claims);

  const shown = slots.toSorted((a, b) => Number(isWrong(b)) - Number(isWrong(a))).slice(0, MOST_INPUTS);
  const inputs = shown.map(({ claim, field, value }) =>
    textInput(valueInput(claim.id, field), claims.length > 1 ? `${claimName(claim)}: ${field}` : field, {
      optional: true,
      value,
      hint: pageSays(sources, field),
    }),
  );
  return slots.length === 0
    ? []
    : [
        header('What we publish now'),
        ...inputs,
        small(slots.length > inputs.length && 'There are more. Edit those under /monitor claims.'),
      ];
}

/** Only what the person changed. */
export function editsFrom(form: Form, sources: Source[], claims: ClaimStatus[]): ClaimEdit[] {
  const changed = slotsOf(sources, claims).filter(({ claim, field }) => form.isChanged(valueInput(claim.id, field)));
  return [...groupBy(changed, ({ claim }) => claim.id)].map(([id, slots]) => {
    const typed = slots.map(({ field }) => [field, form.text(valueInput(id, field)) ?? null] as const);
    const { [LAST_DAY]: until, ...values } = Object.fromEntries(typed);
    return { id, values, until: until && readLastDay(until, { field: valueInput(id, LAST_DAY) }) };
  });
}

/** Has a refusal of one value shown beside its input. */
export function besideInput(form: Form, inputOf: (claim: string, field: string) => string): (error: unknown) => never {
  return (error) => {
    const input = error instanceof ValueRefusal && inputOf(error.claim, error.value);
    throw input && form.has(input) ? new Refusal(error.code, error.problem, input) : error;
  };
}

interface Slot {
  claim: ClaimStatus;
  field: string;
  value: string | undefined;
}

function isWrong({ claim, field }: Slot): boolean {
  return claim.mismatches.some((one) => one.field === field) || claim.outdated.some(({ value }) => value === field);
}

function slotsOf(sources: Source[], claims: ClaimStatus[]): Slot[] {
  return claims.flatMap((claim) => {
    const values = new Map(Object.entries(claim.values));
    const lastDay = { claim, field: LAST_DAY, value: claim.until ?? undefined };
    return [
      ...fieldsOf(claim, sources).map((field) => ({ claim, field, value: values.get(field) })),
      ...(claim.until === null ? [] : [lastDay]),
    ];
  });
}
