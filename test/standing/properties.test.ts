import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Calendar } from '../../src/core/calendar.js';
import { claimStandingOf } from '../../src/core/claim-standing.js';
import { type Health, NEVER_LOADED } from '../../src/core/health.js';
import { checkResults } from '../../src/core/records.js';
import { sourceSchema } from '../../src/core/source.js';
import { coveredUntil, type Facts, standingOf } from '../../src/core/standing.js';
import { DAY, HOUR, iso } from '../../src/core/time.js';
import { claimStatus, listClaims } from '../../src/flows/views/claims.js';
import { START } from '../support/clock.js';
import { NO_IMPACT, startWorld } from '../support/world.js';
import { checkByHand, claim, returns } from './support.js';

const past = fc.integer({ min: START - 20 * DAY, max: START });
const wait = fc.integer({ min: 0, max: 400 * DAY });

const failing = fc
  .record({ at: past, outcome: fc.constantFrom('unreadable', 'error') })
  .map(({ at, outcome }): Health => ({
    latest: { at, outcome, reason: null, message: null, status: null, version: null, excerpt: null },
    failures: 1,
    failingSince: at,
    lookedGone: false,
    causes: outcome === 'unreadable' ? ['challenge'] : [],
  }));

const facts: fc.Arbitrary<Facts> = fc.record({
  spec: fc
    .record({
      reviewDays: fc.integer({ min: 1, max: 60 }),
      freshDays: fc.option(fc.integer({ min: 1, max: 90 }), { nil: undefined }),
      every: fc.constantFrom('5m', '1d', '2w'),
      rule: fc.record({ watch: fc.constantFrom('text', 'manual') }),
    })
    .map((keys) => sourceSchema.parse({ id: 'acme', url: 'https://www.acme.example/', ...keys })),
  progress: fc.record({
    accepted: fc.boolean(),
    observedAt: fc.option(past),
    clock: fc.option(past, { freq: 2 }),
    followUp: fc.option(past, { freq: 2 }),
    open: fc.constant(0),
  }),
  health: fc.oneof(fc.constant(NEVER_LOADED), failing),
  lastCheck: fc.option(fc.record({ at: past, result: fc.constantFrom(...checkResults) })),
});

test('with no further event, a standing holds until validUntil and is lapsed from then on', () => {
  const holds = fc.property(facts, wait, (source, ms) => {
    const first = standingOf(source, START);
    const { validUntil } = first;
    expect(standingOf(source, (validUntil ?? START) + ms)).toMatchObject({ standing: 'lapsed', validUntil: null });
    if (validUntil === null) return;
    expect(standingOf(source, validUntil).standing).toBe('lapsed');
    for (const time of [START + (ms % (validUntil - START)), validUntil - 1]) {
      const later = standingOf(source, time);
      // A cover by hand may end while the last load is still fresh. That changes the reason, and lapses nothing.
      if (first.reason === 'manual_check' && time >= coveredUntil(source)!) expect(later.validUntil).toBe(validUntil);
      else expect(later).toEqual(first);
    }
  });
  fc.assert(holds, { seed: 4, numRuns: 2000 });
});

test('a claim is listed exactly as long as all its sources are', () => {
  const calendar = new Calendar('UTC');
  const follows = fc.property(fc.array(facts, { minLength: 1, maxLength: 3 }), (sources) => {
    const standingAt = (time) =>
      claimStandingOf({ assessments: {}, until: null, pageState: null }, sources, time, calendar);
    const { listed, validUntil } = standingAt(START);
    expect(listed).toBe(sources.every((source) => standingOf(source, START).standing !== 'lapsed'));
    expect(validUntil !== null).toBe(listed);
    if (validUntil === null) return;
    expect([validUntil - 1, validUntil].map((time) => standingAt(time).listed)).toEqual([true, false]);
  });
  fc.assert(follows, { seed: 4, numRuns: 1000 });
});

test('only a check moves lastChecked: no load, 304, failure, acceptance, undo or restart', async () => {
  const world = await startWorld({ mode: null });
  let days = 30;
  const page = () => ({ body: returns(days), etag: true });
  await world.watch('acme', page());
  await claim(world, 'offer', ['acme']);
  let checkedAt: number | null = null;

  const accept = async () => {
    days += 1;
    await world.change('acme', page());
    await world.decide('acme', days % 2 ? NO_IMPACT : { kind: 'accept', impact: 'update' });
  };
  const events = {
    load: () => world.change('acme', page()),
    // A forced load sends no validators.
    revalidate: () => world.change('acme', page()).then(() => world.pass(25 * HOUR)),
    change: () => world.change('acme', { body: returns(++days), etag: true }),
    fail: () => world.change('acme', { status: 404 }),
    accept,
    undo: () => accept().then(() => world.decide('acme', { kind: 'undo' })),
    publish: () => claim(world, 'offer', ['acme'], { days: String(days) }),
    restart: () => world.stop().then(world.start),
    check: async () => (checkedAt = (await checkByHand(world, 'acme')).records[0].at),
  };
  const names = Object.keys(events) as (keyof typeof events)[];
  const steps = fc.sample(fc.tuple(fc.constantFrom(...names), fc.integer({ min: 1, max: 120 })), {
    seed: 4,
    numRuns: 40,
  });

  for (const [name, hours] of steps) {
    world.clock.advance(hours * HOUR);
    await events[name]();
    const status = await claimStatus(world.context, 'offer');
    expect([status.lastChecked, (await world.status('acme')).lastChecked], name).toEqual([checkedAt, iso(checkedAt)]);
    // The database filters by a stored lapse time, which must agree with the rule after every event.
    expect(await listClaims(world.context, { listed: status.listed }), name).toEqual([status]);
  }
  expect(new Set(steps.map(([name]) => name))).toEqual(new Set(names));
  expect(world.site.log.some(({ status }) => status === 304)).toBe(true);
});
