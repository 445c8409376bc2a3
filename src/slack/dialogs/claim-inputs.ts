import type { Claim } from '../../core/claim.js';
import { Refusal } from '../../core/refusal.js';
import { readAddress } from '../../core/url.js';
import { readLastDay } from '../../values/last-day.js';
import { textInput } from '../blocks/inputs.js';
import type { Blocks } from '../blocks/layout.js';
import type { Form } from '../interaction/form.js';

export type Publishing = Pick<Claim, 'page' | 'until'>;

/** The two questions that make a claim, in its own dialog and in that of a new source. */
export function publishingInputs({ page, until }: Publishing): Blocks {
  return [
    textInput('page', 'Where do we publish this?', {
      optional: true,
      value: page ?? undefined,
      hint: 'The address of our own page. When a figure changes, you are shown where we still state it.',
    }),
    textInput('until', 'Valid until', {
      optional: true,
      value: until ?? undefined,
      hint: 'Its last day, with the year. It is not listed after that day.',
    }),
  ];
}

/** As typed, for the next drawing of the dialog. */
export function publishingDraft(form: Form): Publishing {
  return { page: form.text('page') ?? null, until: form.text('until') ?? null };
}

export function publishingFrom(form: Form): Publishing {
  const { page, until } = publishingDraft(form);
  const address = page === null ? null : readAddress(page);
  if (address && 'problem' in address) throw new Refusal('invalid', `This ${address.problem}.`, 'page');
  return { page: address && new URL(address.url).href, until: until && readLastDay(until) };
}
