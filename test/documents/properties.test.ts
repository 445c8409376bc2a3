import fc from 'fast-check';
import { expect, test } from 'vitest';
import { HOUR } from '../../src/core/time.js';
import { verify } from '../../src/flows/verify/verify.js';
import { startRuns } from '../run/support.js';
import { NO_IMPACT } from '../support/world.js';
import { FOLLOW, offer } from './support.js';

const NAMES = ['Fees', 'Bonus', 'Privacy'];
const document = fc.constantFrom(...NAMES);
const event = fc.oneof(
  fc.record({ kind: fc.constantFrom('comes', 'goes', 'moves', 'fails', 'recovers', 'changes'), name: document }),
  fc.record({ kind: fc.constantFrom('page', 'accept'), name: fc.constant('') }),
);

test('however parts come, go, move and fail, the text is what was last read of each, and no failure is confirmed', async () => {
  const world = await startRuns();
  let round = 0;
  const property = fc.asyncProperty(fc.array(event, { minLength: 12, maxLength: 12 }), async (events) => {
    const id = `s${++round}`;
    const parts = new Map(
      NAMES.map((name) => [name, { linked: name !== 'Privacy', place: 0, edition: 0, fails: false }]),
    );
    const lastRead = new Map<string, string>();
    let price = 1;
    const linked = () => [...parts].filter(([, part]) => part.linked);
    const publish = () => {
      const links = linked().map(([name, { place, edition, fails }]) => {
        const body = `${name}, edition ${edition}`;
        if (!fails) lastRead.set(name, body);
        const page = { body, headers: { 'content-type': 'text/plain' }, etag: true, status: fails ? 500 : 200 };
        return [name, world.site.serve(`/${id}-${name}-${place}.pdf`, page)];
      });
      for (const [name, part] of parts) if (!part.linked) lastRead.delete(name);
      return offer(price, Object.fromEntries(links));
    };
    const url = await world.watch(id, publish(), { ...FOLLOW, every: '1h' });
    const textNow = async () =>
      (await world.context.store.archive.text(id, (await world.source(id)).response!.version))!;
    let accepted = await textNow();

    for (const { kind, name } of events) {
      const part = parts.get(name)!;
      if (kind === 'comes' || kind === 'goes') part.linked = kind === 'comes';
      else if (kind === 'fails' || kind === 'recovers') part.fails = kind === 'fails';
      else if (kind === 'moves') part.place++;
      else if (kind === 'changes') part.edition++;
      else if (kind === 'page') price++;
      else if ((await world.status(id)).reason === 'changed') {
        await world.decide(id, NO_IMPACT);
        accepted = await textNow();
      }
      world.site.serve(url, publish());
      world.clock.advance(HOUR);
      const [load] = (await world.run({ only: [id] })).loads;

      const text = await textNow();
      const fails = linked().some(([, part]) => part.fails);
      expect(text).toContain(`€${price}.`);
      expect(text.match(/^\w+, edition \d+$/gm) ?? []).toEqual(linked().flatMap(([name]) => lastRead.get(name) ?? []));
      expect(load).toMatchObject({
        outcome: text !== accepted ? 'changed' : fails ? 'unreadable' : 'unchanged',
        reason: fails ? 'part' : null,
      });
      if (fails || text !== accepted) expect((await world.status(id)).standing).not.toBe('confirmed');
    }
  });
  await fc.assert(property, { seed: 15, numRuns: 6, endOnFailure: true });
  expect((await verify(world.context)).findings).toEqual([]);
}, 120_000);
