// A source, and a claim with a page of ours that repeats its figures.
import { setClaim } from '../../src/flows/claims.js';
import { claimStatus, listClaims } from '../../src/flows/views/claims.js';
import { claimJson } from '../../src/present/json.js';
import { textOf } from '../../src/sandbox/slack/index.js';
import { terms, TESTER, type World } from '../support/world.js';

export const UPDATE = { kind: 'accept', impact: 'update' } as const;
export const offer = (price: string, days: number) =>
  terms(`Monthly price: ${price}`, `You may cancel within ${days} days.`);
export const ours = (...sentences: string[]) =>
  `<!doctype html><title>Best fibre deals</title><main><h1>Best fibre deals</h1><p>${sentences.join(' ')}</p><p>The router costs €129.90, or $29.90 abroad, and lasts 300 days.</p></main>`;
export const [PRICE, PERIOD] = ['Our tip: fibre for only 29.90 EUR a month.', 'There is a 30-day trial.'];
export const OURS = 'https://ours.sites.example/fibre';

export const row = async (world: World, id = 'fibre') => claimJson(await claimStatus(world.context, id));
export const quotes = async (world: World, id?: string) => (await row(world, id)).outdated.map(({ quote }) => quote);
export const listed = async (world: World, listed: boolean) =>
  (await listClaims(world.context, { listed })).map(({ id }) => id);
export const cardText = (world: World, card) => textOf(world.slack.latest(card.ts));

export async function withOurPage(world: World) {
  await world.watch('acme', offer('€29.90', 30), { name: 'Acme fibre' });
  const page = world.site.serve(OURS, ours(PRICE, PERIOD));
  await setClaim(world.context, { id: 'fibre', name: 'Best fibre deals', sources: ['acme'], page }, TESTER);
}

export const tickets = (adults: number, children: number) => terms(`Adults: €${adults}`, `Children: €${children}`);
export const prices = (...euros: number[]) =>
  terms(...['Adults', 'Children', 'Seniors'].map((who, n) => `${who}: €${euros[n]}`));
