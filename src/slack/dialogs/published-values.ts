import type { Claim } from '../../core/claim.js';
import { fingerprint } from '../../core/fingerprint.js';
import { distinct } from '../../core/lists.js';
import { Refusal } from '../../core/refusal.js';
import type { Source } from '../../core/stored.js';
import { clip } from '../../core/words.js';
import { claimsRestingOn, sourceById } from '../../flows/views/sources.js';
import { checkPublished } from '../../values/divergence.js';
import { textInput } from '../blocks/inputs.js';
import { type Blocks, header, small } from '../blocks/layout.js';
import type { Interaction } from '../interaction/handlers.js';

const MOST_INPUTS = 40;

/** A claim's id and a field's name can be longer together than an input's name may be. */
const inputName = (claim: string, field: string): string => `value-${fingerprint(`${claim} ${field}`).slice(0, 16)}`;

function slotsOf({ spec }: Source, claims: Claim[]): { claim: Claim; field: string }[] {
  return claims.flatMap((claim) =>
    distinct([...Object.keys(spec.rule.fields), ...Object.keys(claim.values)]).map((field) => ({ claim, field })),
  );
}

/** What the page says for a field, to stand under the input for what we publish. */
export function pageSays(sources: Source[], field: string): string | undefined {
  const reading = sources
    .flatMap(({ response }) => Object.entries(response?.fields ?? {}))
    .find(([name]) => name === field)?.[1];
  return (
    reading && (reading.state === 'missing' ? 'Not found on the page.' : `The page says: ${clip(reading.written, 200)}`)
  );
}

/** Refuses, beside its input, a value that the source's field could not be compared with. */
export function checkValue({ spec }: Source, field: string, value: string, input: string): void {
  const rule = Object.entries(spec.rule.fields).find(([name]) => name === field)?.[1];
  const problem = rule && checkPublished(rule, value, spec.language);
  if (problem) throw new Refusal('invalid', problem, input);
}

/** An input for each value that the source's claims publish. */
export function publishedInputs(source: Source, claims: Claim[]): Blocks {
  const slots = slotsOf(source, claims);
  const inputs = slots.slice(0, MOST_INPUTS).map(({ claim, field }) => {
    const value = Object.hasOwn(claim.values, field) ? claim.values[field] : undefined;
    return textInput(inputName(claim.id, field), claims.length > 1 ? `${claim.id}: ${field}` : field, {
      optional: true,
      value,
      hint: pageSays([source], field),
    });
  });
  return slots.length === 0
    ? []
    : [
        header('What we publish now'),
        ...inputs,
        small(slots.length > inputs.length && 'There are more. Edit those under /monitor claims.'),
      ];
}

export async function publishedValuesFrom(
  { context, form }: Interaction,
  id: string,
): Promise<Record<string, Record<string, string>>> {
  const source = await sourceById(context, id);
  const values = new Map<string, Record<string, string>>();
  for (const { claim, field } of slotsOf(source, await claimsRestingOn(context, id))) {
    const name = inputName(claim.id, field);
    const value = form.text(name);
    if (value === undefined) continue;
    checkValue(source, field, value, name);
    values.set(claim.id, { ...values.get(claim.id), [field]: value });
  }
  return Object.fromEntries(values);
}
