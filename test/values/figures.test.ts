import fc from 'fast-check';
import { expect, it } from 'vitest';
import { findFigures, sameFigure } from '../../src/values/figures.js';

const found = (text, language?) =>
  findFigures(text, language).map(({ text, values }) => `${text} = ${values.join(' or ')}`);

it.each([
  ['Our tip: fibre for only 29.90 EUR a month.', '29.90 EUR = 29.9 EUR'],
  ['Was €10 €20, now 12,- Euro or 9€99.', '€10 = 10 EUR', '€20 = 20 EUR', '12,- Euro = 12 EUR', '9€99 = 9.99 EUR'],
  [
    '10 € 20 € and 29,90\u00a0€ 12 Monate',
    '10 € = 10 EUR',
    '20 € = 20 EUR',
    '29,90\u00a0€ = 29.9 EUR',
    '12 Monate = P12M',
  ],
  ['Plan 2 €20, plan 3 € 19.90', '€20 = 20 EUR', '€ 19.90 = 19.9 EUR'],
  [
    '$5 CAD, US$7, $9^99, 99p, $1.5M, 49,99 zł',
    '$5 CAD = 5 CAD',
    'US$7 = 7 USD',
    '$9^99 = 9.99 $',
    '99p = 0.99 GBP',
    '$1.5M = 1500000 $',
    '49,99 zł = 49.99 PLN',
  ],
  ['1,299 €', '1,299 € = 1299 EUR or 1.2990 EUR'],
  ['€10–20 or 5 bis 8 %', '€10 = 10 EUR', '€20 = 20 EUR', '5 % = 5%', '8 % = 8%'],
  ['-20% off, 12 people viewing, 2,5 Prozent', '20% = 20%', '2,5 Prozent = 2.5%'],
  ['a 30-day trial, two weeks, thirty (30) days', '30-day = P30D', 'two weeks = P14D', 'thirty (30) days = P30D'],
  [
    '3–5 business days, 48h, 1 year, 90 minutes',
    '3 business days = P3D',
    '5 business days = P5D',
    '48h = P2D',
    '1 year = P12M',
    '90 minutes = PT5400S',
  ],
  [
    '14-tägige Frist, un an, 30 días, 24 miesiące',
    '14-tägige = P14D',
    'un an = P12M',
    '30 días = P30D',
    '24 miesiące = P24M',
  ],
  ['twenty-four months', 'twenty-four months = P24M'],
  ['Ends May 3rd, 2026 at 5:30 p.m.', 'May 3rd, 2026 = 2026-05-03', '5:30 p.m = 17:30'],
  [
    'vom 1. bis 31. März 2026, 9–17 Uhr',
    '1. März 2026 = 2026-03-01',
    '31. März 2026 = 2026-03-31',
    '09:00 = 09:00',
    '17 Uhr = 17:00',
  ],
  [
    '03/05/2026, bis 31.12., ends 12/25',
    '03/05/2026 = 2026-05-03 or 2026-03-05',
    '31.12. = --12-31',
    '12/25 = --12-25',
  ],
  ['de 9h à 17h30, 2–5pm', '9h = 09:00', '17h30 = 17:30', '14:00 = 14:00', '5pm = 17:00'],
  [
    'Clause 3 may change once an order ships: 4 out of 5, TOP 10, 24/7, 1080p, a 10 ft cable, version 1.2.10, 16:9, /a1%20b',
  ],
])('finds the figures in %s', (text, ...figures) => {
  expect(found(text)).toEqual(figures);
});

it('compares by value', () => {
  const same = (a, b) => sameFigure(findFigures(a)[0], findFigures(b)[0]);
  for (const other of ['29,90 EUR', '29.90 €', 'EUR 29.9', '29,90 Euro'])
    expect(same('€29.90', other), other).toBe(true);
  for (const other of ['€129.90', '$29.90', '29.90%', '€2990']) expect(same('€29.90', other), other).toBe(false);
  expect([same('30 days', '30 Tage'), same('30 days', '300 days'), same('2 years', '24 mois')]).toEqual([
    true,
    false,
    true,
  ]);
  expect([same('3 May', '2026-05-03'), same('3 May 2025', '2026-05-03')]).toEqual([true, false]);
});

const language = fc.constantFrom('en-US', 'en-GB', 'de', 'de-CH', 'fr', 'es', 'pl');
const number = (options) => (count, language) => count.toLocaleString(language, options);
const spellings = [
  (count, language) => number({ style: 'currency', currency: 'EUR' })(count / 100, language),
  (count, language) => number({ style: 'currency', currency: 'GBP', currencyDisplay: 'code' })(count / 100, language),
  (count, language) => number({ style: 'percent', maximumFractionDigits: 1 })(count / 1000, language),
  ...['day', 'month'].map((unit) => number({ style: 'unit', unit, unitDisplay: 'long', useGrouping: false })),
  (count, language) =>
    new Date(count * 86_400_000).toLocaleDateString(language, { dateStyle: 'long', timeZone: 'UTC' }),
  (count, language) => new Date(count * 8000).toLocaleTimeString(language, { timeStyle: 'short', timeZone: 'UTC' }),
];

it('finds a figure in any two languages as one, and a different figure as another', () => {
  const count = fc.integer({ min: 1, max: 9000 });
  fc.assert(
    fc.property(fc.constantFrom(...spellings), count, language, language, (spell, count, ours, theirs) => {
      const [a, b, other] = [
        [count, ours],
        [count, theirs],
        [count + 10, theirs],
      ].map(([count, language]) => {
        const sentence = `Plan B: ${spell(count, language)} (see below).`;
        const figures = findFigures(sentence, language);
        expect(figures, sentence).toHaveLength(1);
        return figures[0];
      });
      expect([sameFigure(a, b), sameFigure(b, a), sameFigure(a, other)]).toEqual([true, true, false]);
    }),
    { seed: 1, numRuns: 400 },
  );
});

it('gives places that are in order, apart and within any text', () => {
  const piece = fc.oneof(
    fc.constantFrom(...'1 29 ,90 . € $ % - – May days h : pm İ ß ² 😀'.split(' '), ' ', '\n'),
    fc.string({ unit: 'binary', maxLength: 2 }),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40, size: 'max' }), (pieces) => {
      const text = pieces.join('');
      let last = 0;
      for (const figure of findFigures(text)) {
        expect(figure.start).toBeGreaterThanOrEqual(last);
        expect(text.slice(figure.start, figure.end)).toMatch(/\d/);
        expect(sameFigure(figure, figure)).toBe(true);
        last = figure.end;
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});
