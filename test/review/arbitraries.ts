import fc from 'fast-check';

const intent = fc.constantFrom(
  { kind: 'accept', impact: 'none', note: 'n' },
  { kind: 'accept', impact: 'update' },
  { kind: 'accept', impact: 'none', note: 'n', variant: true },
  { kind: 'reject', reason: 'wrong-page', note: 'n' },
  { kind: 'reject', reason: 'disputed', note: 'n' },
  { kind: 'escalate', to: 'somebody', note: 'n' },
  { kind: 'undo' },
);

/** Few versions, so that they return. `age` says how many events ago the person was shown their pin. */
export const event = fc.oneof(
  { weight: 8, arbitrary: fc.record({ does: fc.constant('load'), version: fc.constantFrom('A', 'B', 'C', 'D', 'E') }) },
  { weight: 5, arbitrary: fc.record({ does: fc.constant('decide'), intent, age: fc.constantFrom(0, 0, 0, 1, 3) }) },
  { weight: 1, arbitrary: fc.record({ does: fc.constantFrom('edit', 'check', 'fail') }) },
);
