import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fingerprint } from '../../src/core/fingerprint.js';
import { Refusal } from '../../src/core/refusal.js';
import { decide } from '../../src/flows/decide.js';
import { recordCheck } from '../../src/flows/record-check.js';
import { editSource } from '../../src/flows/sources.js';
import { buttonsOf } from '../../src/sandbox/slack/index.js';
import { startWorld, TESTER } from '../support/world.js';
import { event } from './arbitraries.js';
import { Machine } from './machine.js';

test('random lives through the real fetcher, store and Slack agree with the pure rules', async () => {
  const world = await startWorld();
  const lives = fc.sample(fc.array(event, { minLength: 25, maxLength: 25 }), { seed: 11, numRuns: 6 });

  for (const [n, life] of lives.entries()) {
    const id = `life-${n}`;
    const model = new Machine();
    const textOf = (version: string) => `${id} ${version}`;
    const named = (version?: string | null) => (version ? fingerprint(textOf(version)) : null);
    const pins: [string, string][] = [];
    await world.add(id, '', { rule: { minLength: 1 } });

    for (const [step, { does, version, intent, age }] of life.entries()) {
      world.clock.advance(1000);
      const before = await world.status(id);
      pins.unshift([model.pin, before.pin]);
      if (does === 'load') {
        model.load(version);
        await world.change(id, { body: textOf(version), headers: { 'content-type': 'text/plain' }, etag: true });
      } else if (does === 'fail') {
        await world.change(id, { status: 500 });
        expect(await world.status(id)).toMatchObject({
          observed: before.observed,
          observedAt: before.observedAt,
          pin: before.pin,
        });
      } else if (does === 'edit') {
        model.revision += 1;
        await editSource(world.context, id, { rule: { dropLines: `never ${step}` } }, TESTER);
      } else if (does === 'check') {
        model.record({ kind: 'check', result: 'matches', scope: 'all', attachment: null });
        await recordCheck(world.context, id, { result: 'matches', scope: 'all' }, TESTER);
      } else {
        const [modelPin, pin] = pins[age] ?? pins[0];
        const outcome = await decide(world.context, id, pin, { intent, actor: TESTER }).catch((error) => error);
        expect(outcome instanceof Refusal ? false : outcome.seq > 0).toBe(model.decide(intent, modelPin));
      }

      const { reference, observed, open } = model.review;
      const after = await world.status(id);
      expect(after).toMatchObject({
        reference: named(reference),
        observed: named(observed?.version),
        candidate: named(open?.version),
      });
      await world.bot.deliver();
      const live = world.slack
        .messages()
        .filter((card) => card.text.startsWith(id) && buttonsOf(card).includes('Accept'));
      expect(live.map((card) => JSON.stringify(card.blocks).includes(after.pin))).toEqual(open ? [true] : []);
    }
  }
});
