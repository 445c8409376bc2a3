import { makePdf } from '../../src/sandbox/samples/index.js';
import { terms } from '../support/world.js';

export const FOLLOW = { rule: { follow: 'documents' } };

export const pdf = (...lines: string[]) => ({
  headers: { 'content-type': 'application/pdf' },
  body: makePdf(lines),
  etag: true,
});

export const conditions = (months: number) =>
  pdf('Conditions', 'The offer is open to new customers.', `The bonus is paid after ${months} months.`);

/** A page with a price, and links by their words. */
export const offer = (price: number, links: Record<string, string>) => ({
  body: terms(`The fee is €${price}.`, ...Object.entries(links).map(([words, to]) => `<a href="${to}">${words}</a>`)),
  etag: true,
});
