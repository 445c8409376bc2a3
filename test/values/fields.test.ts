import { describe, expect, it } from 'vitest';
import { ruleSchema } from '../../src/core/rule.js';
import { checkFields, MAX_FIELD_MATCHES, readFields } from '../../src/read/fields.js';
import { checkPublished, divergence } from '../../src/values/divergence.js';

const fieldsOf = (field) => ruleSchema.parse({ fields: { it: field } }).fields;
const readOne = async (field, from, language?) => (await readFields(fieldsOf(field), from, language)).it;
const price = { type: 'money', pattern: '^Price: (.*)$' };

describe('reading a field', () => {
  it('takes the capture group, or else the match', async () => {
    const text = 'Offer\nPrice: 1.299,00 €\nEnd';
    const found = { state: 'found', written: '1.299,00 €', value: '1299 EUR' };
    expect(await readOne(price, { text }, 'de')).toEqual(found);
    expect(await readOne({ type: 'money', pattern: '[\\d.,]+ €' }, { text }, 'de')).toEqual(found);
    expect(await readOne({ type: 'money', pattern: 'Cost: (.*)|Price: (.*)' }, { text }, 'de')).toEqual(found);
  });

  it.each([
    ['No price', { state: 'missing' }],
    ['Price: on request', { state: 'invalid', written: 'on request' }],
    ['Price: €5\nPrice: 5.00 EUR', { state: 'found', written: '€5', value: '5 EUR' }],
    ['Price: €5\nPrice: €6', { state: 'ambiguous', written: '€5; €6', values: ['5 EUR', '6 EUR'] }],
    ['Price: €5\nPrice: sold out', { state: 'invalid', written: '€5; sold out' }],
  ])('%j', async (text, reading) => {
    expect(await readOne(price, { text }, 'en')).toEqual(reading);
  });

  it('stops at its limit of matches', async () => {
    const text = Array.from({ length: 5000 }, (_, n) => `Price: €${n}`).join('\n');
    expect((await readOne(price, { text })).values).toHaveLength(MAX_FIELD_MATCHES);
  });

  it('applies a pattern within what a selector matches', async () => {
    const from = { text: 'Price: €1', select: (selector) => (selector === '.pro' ? ['Price: €9'] : []) };
    expect(await readOne({ ...price, select: '.pro' }, from)).toMatchObject({ value: '9 EUR' });
    expect(await readOne({ ...price, select: '.gone' }, from)).toEqual({ state: 'missing' });
  });

  it('holds a value to its list', async () => {
    const tier = { pattern: 'Tier (\\w+)', oneOf: ['Gold', 'Silver'] };
    expect(await readOne(tier, { text: 'Tier GOLD' })).toMatchObject({ state: 'found' });
    expect(await readOne(tier, { text: 'Tier Bronze' })).toEqual({ state: 'invalid', written: 'Bronze' });
  });
});

describe('checking fields', () => {
  it.each([
    [{ pattern: '(?<=x)y' }, /Field it: .*lookbehind/],
    [{ pattern: 'x', type: 'date', oneOf: ['soon'] }, /Field it: .soon. cannot be read as date/],
  ])('refuses %j', async (field, message) => {
    const refusal = { code: 'invalid', field: 'fields', message: expect.stringMatching(message) };
    await expect(checkFields(fieldsOf(field))).rejects.toMatchObject(refusal);
  });
});

describe('divergence', () => {
  it.each([
    ['money', 'de', '1.299,00 €', '1299 EUR', null],
    ['money', 'de', '9,99 €', '9.99', null],
    ['money', 'en', '$16', '16 USD', null],
    ['money', 'en', '$16', '16 EUR', 'differs'],
    ['money', 'en', '€9.99', '9.90 EUR', 'differs'],
    ['money', 'en', '€9.99', 'cheap', 'differs'],
    ['money', undefined, '€1299', '1,299 EUR', 'ambiguous'],
    ['weekdays', 'pl', 'od poniedziałku do piątku', 'Mon-Fri', null],
    ['weekdays', 'en', 'Monday to Thursday', 'Mon-Fri', 'differs'],
    ['date', 'en', '3 May', '2026-05-03', null],
    ['date', 'en', '3 May 2027', '2026-05-03', 'differs'],
    ['date', 'en', '03/05/2026', '2026-05-03', 'ambiguous'],
    ['time', 'fr', '9h–17h', '9am-5pm', null],
    ['text', 'en', 'Gold  Plan', 'gold plan', null],
    ['text', 'en', '15%', '15 %', null],
    ['percent', 'en', 'none', '5%', 'invalid'],
    ['number', 'en', '', '5', 'missing'],
  ])('%s in %s: %s against our %s', async (type, language, text, published, kind) => {
    const field = fieldsOf({ type, pattern: '.+' }).it;
    const reading = await readOne(field, { text }, language);
    expect(divergence(field, reading, published, language)).toEqual(kind);
  });
});

describe('a published value', () => {
  it.each([
    [{ type: 'money' }, '1299 EUR', null],
    [{ type: 'money' }, 'cheap', '“cheap” cannot be read as money: write it like 1299 EUR or 9.99 USD.'],
    [{ type: 'date' }, '03/05/2026', '“03/05/2026” can mean 2026-05-03 or 2026-03-05: write one of those.'],
    [{ oneOf: ['Gold'] }, 'Tin', '“Tin” is not one of: Gold.'],
    [{}, ' ', 'The value is empty.'],
    [{}, 'x'.repeat(501), 'The value is longer than 500 characters.'],
  ])('%j: %s', (field, value, problem) => {
    expect(checkPublished(fieldsOf({ ...field, pattern: 'x' }).it, value)).toBe(problem);
  });
});
