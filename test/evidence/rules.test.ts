import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { periodOf } from '../../src/core/applied/period.js';
import { shownDuring } from '../../src/core/applied/shown.js';
import { Calendar } from '../../src/core/calendar.js';
import { healthAfter, NEVER_LOADED } from '../../src/core/health.js';
import { judged, type Load } from '../../src/core/load.js';
import type { Entry } from '../../src/core/records.js';
import { type Copy, planEvictions } from '../../src/core/retention.js';
import { rebuild } from '../../src/core/review/rebuild.js';
import { type Streak, streaksOf, thinned } from '../../src/core/streaks.js';
import { iso } from '../../src/core/time.js';

const SEEDED = { seed: 7, numRuns: 400 };

describe('the date that is asked about', () => {
  const now = Date.parse('2026-12-01T12:00:00Z');
  const period = (typed: string, zone = 'Europe/Berlin') =>
    Object.values(periodOf(typed, new Calendar(zone), now)).map((time) => iso(time));

  test.each([
    ['2026-03-29', 'Europe/Berlin', '2026-03-28T23:00:00.000Z', '2026-03-29T21:59:59.999Z'],
    ['2026-09-06', 'America/Santiago', '2026-09-06T04:00:00.000Z', '2026-09-07T02:59:59.999Z'],
    ['Today', 'Asia/Kathmandu', '2026-11-30T18:15:00.000Z', '2026-12-01T12:00:00.000Z'],
    [' 2026-05-03 9:05 ', 'Europe/Berlin', '2026-05-03T07:05:00.000Z', '2026-05-03T07:05:00.000Z'],
    ['2026-10-25T02:30:10+01:00', 'Europe/Berlin', '2026-10-25T01:30:10.000Z', '2026-10-25T01:30:10.000Z'],
  ])('%s in %s', (typed, zone, from, to) => expect(period(typed, zone)).toEqual([from, to]));

  test.each([
    ['03/05/2026', 'day-month or as month-day'],
    ['soon', 'is not a date'],
    ['2026-02-30', 'not in the calendar'],
    ['2026-13-01', 'not in the calendar'],
    ['2026-05-03 25:00', 'not in the calendar'],
    ['0001-01-01', 'before 1970'],
    ['2026-12-02', 'in the future'],
    ['9999-12-31', 'in the future'],
    ['2026-12-01 13:01', 'in the future'],
    ['2026-03-29 02:30', 'never came'],
    ['2026-10-25 02:30', '2026-10-25T00:30:00Z or 2026-10-25T01:30:00Z'],
  ])('%s is refused', (typed, why) => expect(() => period(typed)).toThrow(why));
});

test('eviction takes the oldest, and no more than age and the cap demand', () => {
  const blob = fc.nat(12).map((n) => ({ hash: `h${n}`, bytes: 1 + n }));
  const copies = fc
    .array(fc.tuple(blob, blob), { maxLength: 12 })
    .map((all) => all.map((blobs, n): Copy => ({ source: 's', fingerprint: `v${n}`, lastSeenAt: n, blobs })));
  fc.assert(
    fc.property(
      copies,
      fc.array(blob, { maxLength: 3 }),
      fc.nat(6),
      fc.nat(60),
      (unprotected, protectedBlobs, seenBefore, capBytes) => {
        const size = (kept: Copy[]) =>
          [
            ...new Map(
              [...protectedBlobs, ...kept.flatMap(({ blobs }) => blobs)].map(({ hash, bytes }) => [hash, bytes]),
            ).values(),
          ].reduce((a, b) => a + b, 0);
        const { evictions, protectedBytes } = planEvictions({ unprotected, protectedBlobs }, { seenBefore, capBytes });
        const kept = unprotected.filter((copy) => !evictions.some((eviction) => eviction.copy === copy));

        expect(protectedBytes).toBe(size([]));
        expect(kept.every(({ lastSeenAt }) => lastSeenAt >= seenBefore)).toBe(true);
        expect(size(kept)).toBeLessThanOrEqual(Math.max(capBytes, protectedBytes));
        const youngest = evictions.findLast(({ why }) => why === 'overCap')?.copy;
        if (!youngest) return;
        expect(size([...kept, youngest])).toBeGreaterThan(capBytes);
        expect(size(kept.filter(({ lastSeenAt }) => lastSeenAt < youngest.lastSeenAt))).toBe(protectedBytes);
      },
    ),
    SEEDED,
  );
});

test('a thinned log gives the same review, health, history and answers', () => {
  const step = fc.oneof(
    {
      weight: 3,
      arbitrary: fc.record({ shows: fc.constantFrom('A', 'B', 'C', 404, 500), times: fc.integer({ min: 1, max: 6 }) }),
    },
    { weight: 1, arbitrary: fc.constantFrom('accept', 'wrong-page', 'undo', 'edit') },
  );
  fc.assert(
    fc.property(
      fc.array(step, { minLength: 3, maxLength: 14 }),
      fc.nat(40),
      fc.nat(40),
      fc.nat(400),
      fc.nat(30),
      (steps, cut, laterCut, from, length) => {
        const [log, records] = [[] as Load[], [] as Entry[]];
        let revision = 1;
        for (const each of steps) {
          const version = log.findLast((load) => load.version)?.version;
          if (each === 'edit') revision += 1;
          else if (typeof each === 'string' && version) {
            const verdict = {
              accept: { kind: 'accept', impact: null },
              'wrong-page': { kind: 'reject', reason: 'wrong-page' },
              undo: { kind: 'undo', of: records.length },
            }[each];
            records.push({
              seq: records.length + 1,
              at: log.length * 10,
              act: { ...verdict, version, candidate: 'c' },
            } as Entry);
          } else if (typeof each === 'object') {
            const result =
              typeof each.shows === 'string'
                ? { outcome: 'changed', version: each.shows, reason: null, status: 200 }
                : { outcome: 'error', version: null, reason: 'status', status: each.shows };
            for (let n = 0; n < each.times; n++)
              log.push({
                ...result,
                at: log.length * 10,
                revision,
                afterRecord: records.length,
                count: 1,
                hops: [],
              } as Load);
          }
        }

        const outcomesOf = (lines: Load[]) => {
          const sightings = lines.flatMap(({ version, at, revision, afterRecord }) =>
            version ? [{ sighting: { version, at, revision }, afterRecord }] : [],
          );
          const step = rebuild('s', { sightings, records, candidates: [] }, 0);
          const loads = lines.map((load) => judged(load, step.review.wrongPages));
          const extent = ({ first, last, count }: Streak) => [first.version, first.at, last.at, count];
          const { before, after, spells, steady, failures } = shownDuring(loads, { from, to: from + length });
          return {
            step,
            health: loads.reduce(healthAfter, NEVER_LOADED),
            history: streaksOf(loads).map(extent),
            on: [before?.version, after?.version, steady, spells.map(extent), failures.map(extent)],
          };
        };
        const thinUpTo = (lines: Load[], end: number) => [...thinned(lines.slice(0, end)), ...lines.slice(end)];
        expect(outcomesOf(thinUpTo(thinUpTo(log, cut), laterCut))).toEqual(outcomesOf(log));
        expect(thinned(log).length).toBeLessThanOrEqual(2 * steps.length);
      },
    ),
    SEEDED,
  );
});
