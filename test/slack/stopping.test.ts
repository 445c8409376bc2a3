import { expect, test, vi } from 'vitest';
import { Delivery } from '../../src/runtime/delivery.js';
import { startWorld, terms } from '../support/world.js';

test('delivery ends when it is stopped just as it looks for lanes', async () => {
  const { context, ...world } = await startWorld({ mode: null });
  await world.add('acme', terms('The fee is €1.'));
  await world.check();
  const deliver = vi.fn();
  const delivery = new Delivery(context, { slack: { deliver } });
  const { deliveries } = context.store;
  const lanes = await deliveries.readyLanes(['slack'], context.clock.now());
  vi.spyOn(deliveries, 'readyLanes')
    .mockResolvedValueOnce(lanes)
    .mockImplementationOnce(async () => (void delivery.stop(), lanes));

  await delivery.drain();
  expect([lanes.length, deliver.mock.calls]).toEqual([1, []]);
});
