import { describe, expect, test } from 'vitest';
import { decide } from '../../src/flows/decide.js';
import { buttonsOf, linksOf, people, TEAM, textOf } from '../../src/sandbox/slack/index.js';
import { databaseKinds } from '../support/databases.js';
import { NO_IMPACT, startWorld, terms, TESTER } from '../support/world.js';

const returns = (days: number) => terms(`You may return goods within ${days} days.`);

describe.each(databaseKinds())('on the %s database', (database) => {
  test.each(['socket', 'http'] as const)(
    'a change is reviewed in %s mode, and a stale acceptance refused',
    async (mode) => {
      const world = await startWorld({ database, mode });
      const { slack, ada } = world;
      await world.add('acme', returns(30), { name: 'Acme offer' });
      await world.tick();
      const first = await slack.message('first version');
      await ada.click(first, 'Accept');
      await ada.submit();
      expect(buttonsOf(await slack.redrawn(first, 'accepted the first version'))).toEqual(['Undo']);

      await world.change('acme', returns(14));
      const second = await slack.message('30 days → 14 days');
      expect(slack.files(second).map(({ name }) => name)).toEqual([
        'acme.diff',
        'acme-accepted.txt',
        'acme-observed.txt',
      ]);
      expect(slack.files(second)[0].bytes.toString()).toContain(
        '-You may return goods within 30 days.\n+You may return goods within 14 days.',
      );

      await ada.click(second, 'Accept');
      await ada.dialog('What does it mean');
      await world.change('acme', returns(7));
      const third = await slack.message('30 days → 7 days');
      const { view } = await ada.submit({ impact: 'No impact', Note: 'We do not publish this.' });
      expect(textOf(view!)).toContain('Nothing was recorded. The page changed after');
      expect(textOf(view!)).toContain('We do not publish this.');
      expect(linksOf(view!)).toContain(slack.permalink(third));
      expect(buttonsOf(slack.latest(second))).toEqual([]);
      expect(linksOf(slack.latest(second))).toContain(slack.permalink(third));
      await ada.cancel();

      await ada.click(third, 'Accept');
      expect((await ada.submit({ impact: 'No impact', Note: 'We do not publish this.' })).view).toBeNull();
      const { rows } = await world.cli('history', 'acme', '--json');
      const { reference, standing } = await world.status('acme');
      expect(standing).toBe('confirmed');
      expect(rows.filter(({ event }) => event === 'accept')).toHaveLength(2);
      expect(rows.at(-1)).toMatchObject({
        event: 'accept',
        version: reference,
        actor: { name: people.ada.name, user: people.ada.id, team: TEAM.id },
      });
    },
  );

  test('of 20 decisions at once, exactly one is recorded, and the others are told whose', async () => {
    const world = await startWorld({ database, mode: null });
    await world.watch('acme', returns(30));
    await world.change('acme', returns(14));
    const { pin } = await world.status('acme');
    const intents = [
      NO_IMPACT,
      { kind: 'reject', reason: 'disputed', note: 'No.' },
      { kind: 'escalate', to: 'U012', note: 'Yours.' },
    ] as const;

    const results = await Promise.allSettled(
      Array.from({ length: 20 }, (_, n) =>
        decide(world.context, 'acme', pin, { intent: intents[n % 3], actor: { ...TESTER, name: `Editor ${n}` } }),
      ),
    );

    const records = await world.context.store.records.ofSource('acme');
    expect(records).toHaveLength(2);
    const refusals = results.filter((result) => result.status === 'rejected').map(({ reason }) => reason.message);
    expect(refusals).toEqual(Array(19).fill(expect.stringContaining(`Meanwhile, ${records[1].actor.name} `)));
  });
});
