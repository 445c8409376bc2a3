import { type RuleInput, ruleSchema } from '../../../src/core/rule.js';
import { read } from '../../../src/read/read.js';

export const address = 'https://acme.example/offers/summer';

export const raw = (
  body: string | Uint8Array,
  contentType: string | null = 'text/html',
  url: string | null = address,
) => ({
  body: typeof body === 'string' ? Buffer.from(body) : body,
  contentType,
  url,
});

export const rule = (input: RuleInput = {}) => ruleSchema.parse(input);

export const readPage = (html: string | Uint8Array, input: RuleInput = {}) => read(raw(html), rule(input));

/** The text of a page that must be readable, however short. */
export async function textOf(html: string, input: RuleInput = {}) {
  const reading = await readPage(html, { minLength: 0, ...input });
  if (reading.outcome !== 'text') throw new Error(`Unreadable: ${reading.message}`);
  return reading.text;
}

/** Made-up terms of about 120 characters a clause. */
export const clauses = (count: number) =>
  Array.from(
    { length: count },
    (_, index) =>
      `<p>Clause ${index + 1}: the customer and the supplier agree to keep to what is set out here for as long as the contract runs.</p>`,
  ).join('\n');

export const page = (title: string, body: string, head = '') =>
  `<!doctype html><html><head><title>${title}</title>${head}</head><body>${body}</body></html>`;
