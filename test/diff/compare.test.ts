import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { compare } from '../../src/diff/compare.js';
import { MAX_MARKED_CHARACTERS, MAX_SEPARATE_LINES } from '../../src/diff/loose.js';

const brackets = { same: ['', ''], removed: ['[-', '-]'], added: ['{+', '+}'] };
const redline = ({ segments }) => segments.map(({ kind, text }) => brackets[kind].join(text)).join('');
const redlines = (before, after) => compare(before, after).edits.map(redline);
const figures = (before, after) => compare(before, after).figures.map((f) => `${f.before} → ${f.after} (${f.topic})`);
const lines = (...texts) => texts.join('\n');

describe('marked words', () => {
  it.each([
    ['You may cancel at any time.', 'You may not cancel at any time.', 'You may {+not +}cancel at any time.'],
    ['Refunds within 30 days.', 'Refunds within 14 days.', 'Refunds within [-30 days-]{+14 days+}.'],
    ['Use of the service', 'Use of the Service', 'Use of the [-service-]{+Service+}'],
    ['我们不会出售您的个人信息。', '我们可能会出售您的个人信息。', '我们[-不-]{+可能+}会出售您的个人信息。'],
    ['返品はメールで受け付けます。', '返品はフォームで受け付けます。', '返品は[-メール-]{+フォーム+}で受け付けます。'],
    [
      'Price list <https://a.example/v1.pdf>',
      'Price list <https://a.example/v2.pdf>',
      'Price list <[-https://a.example/v1.pdf-]{+https://a.example/v2.pdf+}>',
    ],
    [
      'If you cancel, we will refund the unused part of your fee to the card that you used.',
      'If you cancel, nobody is owed the balance or remainder of any payment to the card that you used.',
      'If you cancel, [-we will refund the unused part of your fee-]{+nobody is owed the balance or remainder of any payment+} to the card that you used.',
    ],
  ])('%s → %s', (before, after, expected) => {
    expect(redlines(before, after)).toEqual([expected]);
  });

  it('pairs an edited line with its old form, past a new one', () => {
    const before = lines('Delivery', 'We deliver on working days only.');
    const after = lines('Delivery', 'Parcels are insured.', 'We deliver on all days.');
    expect(compare(before, after)).toMatchObject({
      edits: [
        { kind: 'added', line: 2, under: 'Delivery' },
        { kind: 'changed', line: 3, under: 'Delivery' },
      ],
      linesAdded: 2,
      linesRemoved: 1,
      wordsAdded: 4,
      wordsRemoved: 2,
    });
  });
});

describe('figures', () => {
  it.each([
    ['Only €9.99 a month', 'Only €12.99 a month', '€9.99 → €12.99 (money)'],
    ['Only $9.99 a month', 'Only €9.99 a month', '$9.99 → €9.99 (money)'],
    ['Preis: 1.299,00 € netto', 'Preis: 1.399,00 € netto', '1.299,00 € → 1.399,00 € (money)'],
    ['Cena 1 299 zł brutto', 'Cena 1 499 zł brutto', '1 299 zł → 1 499 zł (money)'],
    ['€9.99', '€12.99', '€9.99 → €12.99 (money)'],
    ['$.price: 9.90', '$.price: 9.95', '9.90 → 9.95 (money)'],
    ['Return it in 30 days.', 'Return it in 1 month.', '30 days → 1 month (figure)'],
    ['Give thirty (30) days notice', 'Give ten (10) days notice', 'thirty (30) days → ten (10) days (figure)'],

    ['Save 20% today', 'Save 15% today', '20% → 15% (figure)'],
    ['Up to 5 devices', 'Up to 3 devices', '5 devices → 3 devices (figure)'],
    ['请在30天内退货', '请在7天内退货', '30天 → 7天 (figure)'],
    ['The offer ends 3 May.', 'The offer ends 10 June.', '3 May → 10 June (figure)'],
    ['3. Mai 2026 ist Schluss', '4. Mai 2026 ist Schluss', '3. Mai 2026 → 4. Mai 2026 (figure)'],
    ['Last updated: May 3, 2025', 'Last updated: June 3, 2026', 'May 3, 2025 → June 3, 2026 (date_stamp)'],
    ['Prices effective 1 May 2026', 'Prices effective 1 June 2026', '1 May 2026 → 1 June 2026 (figure)'],
  ])('%s → %s', (before, after, expected) => {
    expect(figures(before, after)).toEqual([expected]);
  });

  it('tells cells apart', () => {
    expect(figures('Rate | 1 | 23', 'Rate | 12 | 3')).toEqual(['1 → 12 (figure)', '23 → 3 (figure)']);
  });

  it('shows two plans that swap prices as new prices', () => {
    expect(figures(lines('Basic', '€5', 'Pro', '€10'), lines('Basic', '€10', 'Pro', '€5'))).toEqual([
      '€5 → €10 (money)',
      '€10 → €5 (money)',
    ]);
  });

  it('puts money first, and numbering and date stamps last', () => {
    const page = (date, number, word, days, price) =>
      lines(`Updated ${date}`, `${number}. Liability`, `We ${word} help.`, `Cancel in ${days} days.`, `Pay ${price}.`);
    const { edits } = compare(page('1 May 2026', 4, 'will', 30, '$5'), page('2 May 2026', 5, 'may', 14, '$6'));
    expect(edits.map(({ topic }) => topic)).toEqual(['money', 'figure', 'wording', 'layout', 'date_stamp']);
  });

  it('counts a word beside a price as money', () => {
    expect(compare('It is €5 per month.', 'It is €5 per week.').edits[0].topic).toBe('money');
  });
});

describe('what a card can do without', () => {
  it.each([
    ['1. Overview. We grant a licence.', 'A.1. Overview. We grant a licence.'],
    ['7. Terms 7.1 Services are ours. 7.2 To be clear.', '8. Terms 8.1 Services are ours. 8.2 To be clear.'],
    ['As in section D.8 may be done.', 'As in section D.9 may be done.'],
    ['Clauses 3 and 12 (Indemnity) survive.', 'Clauses 3 and 13 (Indemnity) survive.'],
    ['The "Service" is ours.', 'The “Service” is ours.'],
    ['You pay for (a) rooms; (b) meals over €5.', 'You pay for\n(a) rooms\n(b) meals over €5.'],
  ])('is layout: %s → %s', (before, after) => {
    const { edits, figures } = compare(before, after);
    expect([new Set(edits.map(({ topic }) => topic)), figures]).toEqual([new Set(['layout']), []]);
  });

  it('does not take a price at the start of a line for numbering', () => {
    expect(figures('9.99 Monatspreis', '12.99 Monatspreis')).toHaveLength(1);
  });

  it('finds no figure in another spelling of one', () => {
    expect(figures('Reply in three (3) months.', 'Reply in 3 months.')).toEqual([]);
  });

  it('knows a date stamp by the label above it', () => {
    expect(compare('Last updated\nMay 3, 2024', 'Last updated\nMay 9, 2024').edits[0].topic).toBe('date_stamp');
    expect(compare('Book by\nMay 3, 2024', 'Book by\nMay 9, 2024').edits[0].topic).toBe('figure');
  });

  it('puts capitals and repeated renamings after other wording', () => {
    const before = lines('Play on Zbox.', 'Use Dream Studio.', 'We own Dream Studio.', 'We never sell data.');
    const after = lines('Play on ZBOX.', 'Use Brand Studio.', 'We own Brand Studio.', 'We may sell data.');
    expect(compare(before, after).edits.map(({ line }) => line)).toEqual([2, 4, 1, 3]);
  });

  it('does not take the last item of a list for a heading', () => {
    const page = (word) =>
      lines('Your data', 'We collect the following, as the law allows:', 'Browser', 'System', `We ${word} it.`);
    expect(compare(page('keep'), page('sell')).edits[0].under).toBe('Your data');
  });
});

describe('moves', () => {
  it('shows two paragraphs that swap places as one move', () => {
    const [a, b] = ['We may end the contract.', 'You must pay on time.'];
    expect(compare(lines(a, b), lines(b, a))).toMatchObject({ edits: [{ kind: 'moved' }], wordsAdded: 0 });
  });

  it('leaves alone the line around which two others changed places', () => {
    const [a, b, c] = ['We may end the contract.', 'You must pay on time.', 'German law applies.'];
    expect(redlines(lines('Terms', a, b, c, 'End'), lines('Terms', c, b, a, 'End')).sort()).toEqual([c, a]);
  });

  it('counts a move under another heading as wording', () => {
    const before = lines('Included', '- towels', '- breakfast', 'Not included', '- parking', '- pets');
    const after = lines('Included', '- towels', 'Not included', '- parking', '- pets', '- breakfast');
    expect(compare(before, after).edits).toMatchObject([{ kind: 'moved', topic: 'wording', under: 'Not included' }]);
  });
});

describe('the signature', () => {
  it('tells apart changes that use the same lines in other places', () => {
    const plans = (basic: string, premium: string) => lines('Basic', basic, 'Premium', premium);
    const before = plans('€10', '€20');
    expect(compare(before, plans('€12', '€25')).signature).not.toBe(compare(before, plans('€25', '€12')).signature);
  });

  it('depends on the removed and added lines alone', () => {
    const { signature } = compare(lines('One', 'Old clause.'), lines('One', 'New clause.'));
    expect(compare(lines('Old clause.', 'Two'), lines('New clause.', 'Two')).signature).toBe(signature);
    expect(compare('New clause.', 'Old clause.').signature).not.toBe(signature);
    expect(compare(lines('Old clause.', '€5'), lines('New clause.', '€6')).signature).not.toBe(signature);
  });
});

describe('limits', () => {
  it('finds a few moves in a long text exactly', () => {
    const clauses = Array.from({ length: 20_000 }, (_, n) => `Clause number ${n} of these terms`);
    const after = [...clauses.slice(1, 15_000), clauses[0], ...clauses.slice(15_000)];
    expect(compare(clauses.join('\n'), after.join('\n'))).toMatchObject({ edits: [{ kind: 'moved' }], coarse: false });
  });

  it('falls back to a coarser comparison of a shuffled text', () => {
    const shuffled = (step) => Array.from({ length: 9000 }, (_, n) => `line ${(n * step) % 101}`).join('\n');
    const { coarse, edits } = compare(shuffled(3), shuffled(7));
    expect(coarse).toBe(true);
    expect(edits.length).toBeGreaterThan(0);
  });

  it('shows the lines beyond its limit as one block, and counts them all', () => {
    const { coarse, edits, linesAdded } = compare('', `${'a\n'.repeat(MAX_SEPARATE_LINES)}b\nc`);
    expect([coarse, edits.length, linesAdded]).toEqual([true, MAX_SEPARATE_LINES + 1, MAX_SEPARATE_LINES + 2]);
    expect(edits.map(redline)).toContain('{+b\nc+}');
  });

  it('shows a line whole that is too long to mark', () => {
    const long = 'word '.repeat(MAX_MARKED_CHARACTERS / 5);
    const { coarse, edits } = compare(`${long}a`, `${long}b`);
    expect([coarse, edits.map(({ kind }) => kind)]).toEqual([true, ['removed', 'added']]);
  });
});

it('accounts for every line of any two texts, and never cuts a character in two', () => {
  const piece = fc.constantFrom('a', 'the', ' ', ' ', '\n', '1', '.', '€', ' days', '天', '😀', '😁', '\t', 'May', '|');
  const text = fc.array(piece, { maxLength: 40, size: 'max' }).map((pieces) => pieces.join(''));
  const linesOf = (whole) => (whole === '' ? [] : whole.split('\n'));
  const side = ({ segments }, other) => segments.flatMap(({ kind, text }) => (kind === other ? [] : text)).join('');
  fc.assert(
    fc.property(text, text, text, (shared, left, right) => {
      const [before, after] = [shared + left, shared + right];
      const { edits } = compare(before, after);
      expect(edits.length > 0).toBe(before !== after);
      const gone = edits.filter(({ kind }) => kind !== 'added').map((edit) => side(edit, 'added'));
      const come = edits.filter(({ kind }) => kind !== 'removed').map((edit) => side(edit, 'removed'));
      expect([...linesOf(before), ...come].sort()).toEqual([...linesOf(after), ...gone].sort());
      expect(edits.flatMap(({ segments }) => segments).every(({ text }) => text.isWellFormed())).toBe(true);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
