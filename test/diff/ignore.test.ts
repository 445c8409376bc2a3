import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ruleSchema } from '../../src/core/rule.js';
import { compare } from '../../src/diff/compare.js';
import { hiddenBy, proposeIgnore } from '../../src/diff/ignore.js';
import { partsOf } from '../../src/diff/line-parts.js';
import { withoutNoise } from '../../src/read/text/finish.js';
import { normaliseLine } from '../../src/read/text/normalise.js';

const TERMS = ['Summer offer', 'Two nights cost €999 for 2 guests.', 'Cancel within 14 days.'];

/** `noise` are the parts that the editor chooses, as they read now; all, unless it is given. */
function ignore(before, after, rest = TERMS, noise?: string[]) {
  const page = (line) => [...rest, line].filter((text) => text !== '');
  const texts = { before: page(before).join('\n'), after: page(after).join('\n') };
  const [edit] = compare(texts.before, texts.after).edits;
  const chosen = partsOf(edit).flatMap((part, at) => ((noise?.includes(part.after) ?? true) ? at : []));
  const proposal = proposeIgnore(edit, chosen, texts);
  if (!proposal) return { key: null };
  const rule = ruleSchema.parse({ [proposal.key]: proposal.pattern });
  return { ...proposal, read: (line) => withoutNoise(page(line), rule) };
}

describe('an ignored edit', () => {
  it.each([
    ['Visitors today: 998', 'Visitors today: 999', 'Visitors today: 1,024'],
    ['999 visitors so far', '1,024 visitors so far', '1 visitor so far'],
    ['Seen by 950 people', 'Seen by 999 people', 'Seen by 1.2K people'],
    ['Printed on 30 May 2026 at 9:59 am', 'Printed on 31 May 2026 at 10:02 am', 'Printed on 1 June 2026 at 3:00 pm'],
    ['Last booked 5 minutes ago', 'Last booked 12 minutes ago', 'Last booked 1 hour ago'],
    ['Today is Monday, welcome', 'Today is Tuesday, welcome', 'Today is Wednesday, welcome'],
    ['Request id: 7fa3c9', 'Request id: b01d2e', 'Request id: 90ab11'],
    ['Our tip of the day: pack light', 'Our tip of the day: bring sunscreen', 'Our tip of the day: book very early'],
    ['已有998人浏览', '已有999人浏览', '已有1024人浏览'],
    ['', '12 people are looking at this (now)', '7 people are looking at this (now)'],
    ['Sale ends soon!', '', 'Sale ends soon!'],
  ])('stays silent: %s → %s → %s', async (before, after, later) => {
    const { read, alsoHides } = ignore(before, after);
    expect(await read(after)).toEqual(await read(before));
    expect(await read(later)).toEqual(await read(before));
    expect(await read(later)).toEqual(expect.arrayContaining(TERMS));
    expect(alsoHides).toEqual([]);
  });

  it('leaves the price beside a date in the text', async () => {
    const { key, risks, read } = ignore('2 for $16, ends 3 May', '2 for $16, ends 10 May');
    expect([key, risks]).toEqual(['masks', ['date']]);
    expect(await read('2 for $18, ends 1 June')).toContain('2 for $18');
  });

  it('takes more context where little would hide another line', () => {
    const rest = ['Double rooms still free: 4'];
    expect(ignore('Single rooms still free: 9', 'Single rooms still free: 8', rest).alsoHides).toEqual([]);
  });

  it('says what else it hides, where that cannot be avoided', () => {
    expect(ignore('From €10', 'From €12', ['From €99', 'Hotel'])).toMatchObject({
      alsoHides: ['From €99'],
      risks: ['price'],
    });
  });

  it('warns of a period', () => {
    expect(ignore('Ships in 3 days', 'Ships in 5 days').risks).toEqual(['period']);
    expect(ignore('Now 20% off', 'Now 25% off').risks).toEqual(['percentage']);
  });

  it('does not silence every line for the sake of one that was replaced whole', async () => {
    const { key, read } = ignore('Good morning', 'Hello there');
    expect(key).toBe('dropLines');
    expect(await read('Offer withdrawn')).toContain('Offer withdrawn');
  });

  it('does not hide a new price in a line that comes and goes', async () => {
    expect(await ignore('', 'Flash sale: €5 off', TERMS, []).read('Flash sale: €9 off')).toContain(
      'Flash sale: €9 off',
    );
  });

  it.each([
    [
      '20% off, 12 people viewing',
      '25% off, 15 people viewing',
      ['15'],
      '25% off, 9 people viewing',
      '5% off, 9 people viewing',
    ],
    ['Now €10 12 sold', 'Now €11 15 sold', ['15'], 'Now €11 16 sold', 'Now €12 16 sold'],
    ['', 'Earn 5,000 points, 132 sold', ['132'], 'Earn 5,000 points, 140 sold', 'Earn 500 points, 140 sold'],
    [
      'Earn 5,000 points, 131 sold',
      'Earn 5,000 points, 132 sold',
      undefined,
      'Earn 5,000 points, 9 sold',
      'Earn 500 points, 9 sold',
    ],
    ...[
      'the price is now €99',
      'half price: 50%',
      'returns take fourteen days',
      'ten percent off',
      'just 500 points',
    ].map((news) => [
      'Hurry, only 3 left!',
      'Hurry, nearly gone!',
      undefined,
      'Hurry, only 2 left!',
      `Hurry, ${news}!`,
    ]),
    ['Code: a1b2', 'Code: c3d4', undefined, 'Code: e5f6', 'Code: 99EUR'],
  ])('hides only what was chosen in %s → %s (%s): %s, but not %s', async (before, after, noise, same, news) => {
    const { read, risks } = ignore(before, after, TERMS, noise);
    expect(await read(same)).toEqual(await read(after));
    expect(await read(news)).not.toEqual(await read(after));
    expect(risks).toEqual([]);
  });

  it('refuses a long line whose price it would have to skip over', () => {
    const filler = 'Some more words follow. '.repeat(40);
    expect(ignore('', `${filler}It costs €5. ${filler}`.trim(), TERMS, []).key).toBeNull();
  });

  it('is silenced by a pattern that the reader accepts, whatever the lines are', async () => {
    const pieces = [
      'word',
      ' ',
      ' ',
      '1',
      '.',
      ',',
      '€',
      ' May',
      '(',
      '[',
      '\\',
      '*',
      '|',
      '天',
      '😀',
      'long '.repeat(90),
    ];
    const text = fc.array(fc.constantFrom(...pieces), { maxLength: 8 }).map((parts) => parts.join(''));
    await fc.assert(
      fc.asyncProperty(text, text, text, text, async (start, old, fresh, end) => {
        const [before, after] = [old, fresh].map((middle) => normaliseLine(start + middle + end));
        fc.pre(compare(before, after).edits.length === 1);
        const { key, read } = ignore(before, after, []);
        if (key === null) return expect(Math.max(before.length, after.length)).toBeGreaterThan(300);
        expect(await read(after)).toEqual(await read(before));
      }),
      { seed: 1, numRuns: 150 },
    );
  });
});

it('leaves the words of another clause to the figure that they belong to', () => {
  const texts = { before: 'Today 20% off, 12 people viewing.', after: 'Today 25% off, 15 people viewing.' };
  const [edit] = compare(texts.before, texts.after).edits;
  const counter = partsOf(edit).findIndex(({ after }) => after.startsWith('15'));
  expect(hiddenBy(proposeIgnore(edit, [counter], texts), texts.after).passages).toEqual([', 15 people viewing']);
});

it('says when a mask leaves nothing of its line', () => {
  expect(ignore('Surcharge: €29 a day', 'Surcharge: €31 a day')).toMatchObject({ key: 'masks', rest: '' });
  expect(ignore('2 for $16, ends 3 May', '2 for $16, ends 9 May')).toMatchObject({
    key: 'masks',
    rest: expect.stringContaining('$16'),
  });
});

it('ties a figure that is noise to its whole clause, so that a later line keeps its own', async () => {
  const { read } = ignore('Sale ends in 5 days.', 'Sale ends in 4 days.');
  expect(await read('Sale ends in 3 days.')).toEqual(TERMS);
  expect(await read('Your free trial ends in 7 days.')).toContain('Your free trial ends in 7 days.');
});

it('leaves the next sentence in the watch', () => {
  const { rest } = ignore('Sale ends in 5 days. Returns are free.', 'Sale ends in 4 days. Returns are free.');
  expect(rest).toBe('Returns are free.');
});
