import { setClaim } from '../../src/flows/claims.js';
import { type CheckRequest, recordCheck } from '../../src/flows/record-check.js';
import { addSource } from '../../src/flows/sources.js';
import { type Message, textOf } from '../../src/sandbox/slack/index.js';
import { terms, TESTER, type World } from '../support/world.js';

export const returns = (days: number) => terms(`You may return goods within ${days} days.`);
export const costs = (price: string) => terms(`Price: ${price}`);
export const PRICED = { language: 'en-GB', rule: { fields: { price: { type: 'money', pattern: 'Price: (.+)' } } } };

export const addManual = (world: World, id: string, spec = {}) =>
  addSource(world.context, { id, url: world.site.url(`/${id}`), rule: { watch: 'manual' }, ...spec }, TESTER);

export const checkByHand = (world: World, id: string, request: Partial<CheckRequest> = {}) =>
  recordCheck(world.context, id, { result: 'matches', scope: 'The price.', ...request }, TESTER);

export const claim = (world: World, id: string, sources: string[], values = {}) =>
  setClaim(world.context, { id, sources, values }, TESTER);

export async function tickAt(world: World, time: string | number) {
  await world.pass(new Date(time).getTime() - world.clock.now());
}

export const saying = (messages: Message[], words: string | RegExp) =>
  messages.map((message) => textOf(message)).filter((text) => text.match(words));

export const summariesOf = (world: World) => saying(world.slack.messages(), /^Daily summary/);
