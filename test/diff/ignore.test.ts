import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ruleSchema } from '../../src/core/rule.js';
import { compare } from '../../src/diff/compare.js';
import { proposeIgnore } from '../../src/diff/ignore.js';
import { withoutNoise } from '../../src/read/text/finish.js';
import { normaliseLine } from '../../src/read/text/normalise.js';

const TERMS = ['Summer offer', 'Two nights cost €999 for 2 guests.', 'Cancel within 14 days.'];

function ignore(before, after, rest = TERMS) {
  const page = (line) => [...rest, line].filter((text) => text !== '');
  const texts = { before: page(before).join('\n'), after: page(after).join('\n') };
  const proposal = proposeIgnore(compare(texts.before, texts.after).edits[0], texts);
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

  it('warns of a duration', () => {
    expect(ignore('Ships in 3 days', 'Ships in 5 days').risks).toEqual(['duration']);
  });

  it('does not silence every line for the sake of one that was replaced whole', async () => {
    const { key, read } = ignore('Good morning', 'Hello there');
    expect(key).toBe('dropLines');
    expect(await read('Offer withdrawn')).toContain('Offer withdrawn');
  });

  it('does not hide a new price in a line that comes and goes', async () => {
    expect(await ignore('', 'Flash sale: €5 off').read('Flash sale: €9 off')).toContain('Flash sale: €9 off');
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
        const { read } = ignore(before, after, []);
        expect(await read(after)).toEqual(await read(before));
      }),
      { seed: 1, numRuns: 150 },
    );
  });
});
