import { describe, expect, test } from 'vitest';
import { loadSeries, seriesIds } from '../support/corpus.js';
import { lacksShared } from '../support/shared.js';
import { startWorld } from '../support/world.js';

describe.skipIf(lacksShared('corpus/pairs', 'the runs on real pages'))('on real pages', () => {
  test('each real change brings a card with a diff, and nothing else does', async () => {
    const world = await startWorld();
    const { slack, ada } = world;
    const seen = { changed: [0, 0], unchanged: [0, 0], lost: [0, 0] };
    const count = (what: keyof typeof seen, hit: boolean) =>
      (seen[what] = [seen[what][0] + Number(hit), seen[what][1] + 1]);

    // The reader's own tests take every series. What Slack adds to that shows on a few.
    for (const id of seriesIds().filter((_, place) => place % 4 === 0)) {
      const { select, remove, snapshots, steps } = loadSeries(id);
      await world.add(id, '', { url: `https://${id}.sites.example/terms`, rule: { select, remove } });
      // A step's label speaks of two snapshots, in whichever order their dates put them.
      const brought = new Map<string, { card: boolean; diff: boolean }>();
      for (const { file, body, readable } of snapshots) {
        world.clock.advance(60_000);
        const before = slack.messages().length;
        const { outcome } = await world.change(id, { body, headers: { 'content-type': 'text/html' } });
        if (!readable) count('lost', outcome === 'unreadable');
        const card = slack
          .messages()
          .slice(before)
          .find((message) => slack.files(message).length > 0);
        brought.set(file, {
          card: card !== undefined,
          diff: card !== undefined && slack.files(card).some(({ name }) => name.endsWith('.diff')),
        });
        if (!card) continue;
        await ada.click(card, 'Accept');
        await ada.submit(brought.get(file)!.diff ? { impact: 'No impact', Note: 'Read.' } : {});
      }
      const place = (file: string) => snapshots.findIndex((snapshot) => snapshot.file === file);
      for (const { from, to, label } of steps) {
        const between = snapshots
          .slice(Math.min(place(from), place(to)) + 1, Math.max(place(from), place(to)) + 1)
          .map(({ file }) => brought.get(file)!);
        if (label === 'changed')
          count(
            'changed',
            between.some(({ diff }) => diff),
          );
        if (label === 'unchanged')
          count(
            'unchanged',
            between.some(({ card }) => card),
          );
      }
    }
    expect(seen).toEqual({ changed: [14, 14], unchanged: [0, 108], lost: [9, 9] });
  });
});
