import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inForce } from '../../src/core/records.js';
import { rebuild } from '../../src/core/review/rebuild.js';
import { event } from './arbitraries.js';
import { Machine } from './machine.js';

/** Calls `holds` after each event of many random lives, with the review and the count of announcements before that event. */
function always(
  holds: (step: {
    machine: Machine;
    before: Machine['review'];
    told: number;
    event;
    recorded: boolean;
    stale: boolean;
  }) => void,
) {
  const life = fc.property(fc.array(event, { minLength: 10, maxLength: 50 }), (events) => {
    const machine = new Machine();
    const shown: { pin: string; seen: unknown[] }[] = [];
    for (const event of events) {
      const [before, told] = [machine.review, machine.announcements.length];
      const seen = [before.open?.version, before.reference, machine.revision, machine.records.length];
      shown.unshift({ pin: machine.pin, seen });
      const then = shown[event.age] ?? shown[0];
      if (event.does === 'load') machine.load(event.version);
      if (event.does === 'edit') machine.revision += 1;
      if (event.does === 'check') machine.record({ kind: 'check', result: 'matches', scope: 'all', attachment: null });
      const recorded = event.does === 'decide' && machine.decide(event.intent, then.pin);
      holds({
        machine,
        before,
        told,
        event,
        recorded,
        stale: event.does === 'decide' && String(then.seen) !== String(seen),
      });
    }
  });
  fc.assert(life, { seed: 4, numRuns: 300 });
}

const acts = (machine: Machine) => inForce(machine.records).map(({ act }) => act);

test('the reference is always the latest acceptance in force, so only a decision moves it', () => {
  always(({ machine, before, recorded }) => {
    expect(machine.review.reference).toBe(acts(machine).findLast(({ kind }) => kind === 'accept')?.version ?? null);
    if (!recorded) expect(machine.review.reference).toBe(before.reference);
  });
});

test('a decision is about the version that was open, and a stale pin changes nothing', () => {
  let staleOnes = 0;
  always(({ machine, before, event, recorded, stale }) => {
    if (recorded && event.intent.kind !== 'undo')
      expect(machine.records.at(-1)!.act.version).toBe(before.open!.version);
    if (stale) expect([recorded, machine.review]).toEqual([false, before]);
    staleOnes += Number(stale);
  });
  expect(staleOnes).toBeGreaterThan(100);
});

test('what is observed is the latest load that nobody rejected as a wrong page', () => {
  always(({ machine }) => {
    const wrong = acts(machine).flatMap((act) => (act.reason === 'wrong-page' ? act.version : []));
    expect(machine.review.observed).toEqual(
      machine.sightings.findLast(({ sighting }) => !wrong.includes(sighting.version))?.sighting ?? null,
    );
  });
});

test('a text that nobody accepted is always the one open candidate, with a card and a clock', () => {
  always(({ machine: { review, candidates, announcements } }) => {
    const { observed, reference, variants, open, clock } = review;
    if (observed && ![reference, ...variants].includes(observed.version)) expect(open?.version).toBe(observed.version);
    expect([...candidates.values()].filter(({ status }) => status === 'open')).toEqual(open ? [open] : []);
    expect(clock !== null).toBe(open !== null);
    if (open)
      expect(announcements.some(({ kind, candidate }) => kind !== 'returned' && candidate.id === open.id)).toBe(true);
    if (open) expect(open.reference).toBe(reference);
  });
});

test('no candidate gets a second card, or alerts on a second return that no edit brought', () => {
  const withAnEdit = new WeakSet<object>();
  always(({ machine: { announcements, review }, before, told, event }) => {
    if (event.does === 'load' && before.observed?.revision !== review.observed?.revision)
      for (const each of announcements.slice(told)) if (each.kind === 'returned') withAnEdit.add(each);
    const alerts = announcements
      .filter((each) => each.kind !== 'same_card' && !withAnEdit.has(each))
      .map(({ kind, candidate }) => `${kind} ${candidate.id}`);
    expect(new Set(alerts).size).toBe(alerts.length);
  });
});

test('while a candidate stays open, no load or edit restarts its clock', () => {
  always(({ machine, before, recorded }) => {
    if (!recorded && before.open && machine.review.open) expect(machine.review.clock).toBe(before.clock);
  });
});

test('an undo right after a decision leaves the review as it was', () => {
  const essence = ({ reference, variants, wrongPages, observed, open, clock, followUp }: Machine['review']) => [
    reference,
    variants,
    wrongPages,
    observed,
    open?.id,
    clock,
    followUp,
  ];
  always(({ machine, before, event, recorded }) => {
    if (!recorded || event.intent.kind === 'undo') return;
    const last = machine.records.at(-1)!;
    const undo = { ...last, seq: last.seq + 1, act: { ...last.act, kind: 'undo', of: last.seq } };
    const { review } = rebuild('s', { ...machine.history, records: [...machine.records, undo] }, machine.now);
    expect(essence(review)).toEqual(essence(before));
  });
});

test('whatever names a candidate names one that has a card', () => {
  always(({ machine: { review, candidates } }) => {
    const named = [review.followUp?.candidate, ...[...candidates.values()].map(({ successor }) => successor)];
    expect(named.filter((id) => id && !candidates.has(id))).toEqual([]);
  });
});
