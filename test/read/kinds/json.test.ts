import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { MAX_JSON_DEPTH, parseJson } from '../../../src/read/json/parse.js';
import { CHALLENGE, failure, readAs } from './support.js';

const json = (body, keys = {}, type = 'application/json', language?) =>
  readAs({ watch: 'json', ...keys }, body, type, language);
const PLANS = '{"time":1,"plans":[{"price":9.90,"name":"Pro","tags":["a"]},{"name":"Max","price":1.299,"tags":[]}]}';

describe('the text', () => {
  it('has a line for each value, with keys sorted and members named', async () => {
    expect((await json(PLANS)).text.split('\n')).toEqual([
      'plans[Pro].name: "Pro"',
      'plans[Pro].price: 9.90',
      'plans[Pro].tags[]: "a"',
      'plans[Max].name: "Max"',
      'plans[Max].price: 1.299',
      'plans[Max].tags: []',
      'time: 1',
    ]);
  });

  it('ignores spacing, escapes, a BOM and the order of keys', async () => {
    expect(await json('\ufeff{ "b": "\\u00e9",\r\n "a": 1 }')).toEqual(await json('{"a":1,"b":"é"}'));
  });

  it.each([
    ['[9007199254740992]', '[9007199254740993]'],
    ['[1e999]', '[2e999]'],
    ['[1.0]', '[1.00]'],
    ['[1]', '["1"]'],
    ['[{"a":1,"b":2}]', '[{"a":1},{"b":2}]'],
    ['[{"id":1,"x":2},{"id":1}]', '[{"id":1},{"id":1,"x":2}]'],
    ['[[1],2]', '[[1,2]]'],
    ['{"a.b":1}', '{"a":{"b":1}}'],
    ['{"__proto__":1}', '{"__proto__":2}'],
  ])('tells %s from %s', async (left, right) => {
    expect((await json(left)).fingerprint).not.toBe((await json(right)).fingerprint);
  });

  it('can be stored, whatever the strings hold', async () => {
    expect((await json('["\\u0000\\ud800\\n"]')).text).toBe('[]: "\\u0000\\ud800\\n"');
  });
});

describe('rule keys', () => {
  it.each([
    [{ select: '$.plans[?@.price > 5].price' }, 'plans[].price: 9.90'],
    [{ select: 'time' }, 'time: 1'],
    [{ remove: '$.plans' }, 'time: 1'],
    [{ dropLines: '^plans' }, 'time: 1'],
    [{ select: '$.plans[1]', remove: ['$..name', '$..tags'] }, 'plans[]:\nplans[].price: 1.299'],
  ])('%j', async (keys, text) => {
    expect((await json(PLANS, keys)).text).toBe(text);
  });

  it('selects names that hold quotes, dashes and backslashes', async () => {
    const body = JSON.stringify({ 'it\'s "x"\\\n': 1, 'valid-from': 2 });
    expect((await json(body, { select: '$.*' })).text.split('\n')).toHaveLength(2);
    expect((await json(body, { select: '$.valid-from' })).text).toBe('valid-from: 2');
  });

  it.each([
    [{ select: ['$.time', '$.gone'] }, failure('no_match', /\$\.gone/)],
    [{ anchors: 'Basic' }, failure('anchor')],
    [{ expect: ['$.currency'] }, failure('guard', /at least 1 match of “\$\.currency”, but found 0/)],
    [{ expect: [{ select: '$..name', oneOf: ['Pro'] }] }, failure('guard', /one of “Pro”, but found “Max”/)],
  ])('fails on %j', async (keys, reading) => {
    expect(await json(PLANS, keys)).toMatchObject(reading);
  });

  it('reads a number with its decimal point in any language', async () => {
    const fields = { price: { type: 'money', select: '$.plans[1].price' } };
    expect((await json(PLANS, { fields }, 'application/json', 'de')).fields.price).toMatchObject({ value: '1.2990' });
  });
});

describe('bad input', () => {
  it.each([
    ['{"a":[1,2', 'application/json', failure('malformed', /ends too early/)],
    ['{"a":"b', 'application/json', failure('malformed', /ends too early/)],
    ['{"a":1,}', 'application/json', failure('malformed', /character 8/)],
    ['', 'application/json', failure('malformed')],
    ['['.repeat(100_000), 'application/json', failure('too_complex', /100 deep/)],
    ['%PDF-1.7\n', 'application/pdf', failure('content_type', /“pdf”/)],
    ['<html><h1>Prices</h1><p>Two nights cost €5.', 'text/html', failure('content_type', /“text”/)],
    [CHALLENGE, 'application/json', failure('challenge')],
  ])('%#', async (body, type, reading) => {
    expect(await json(body, {}, type)).toMatchObject(reading);
  });

  it('reads up to the limit of depth, and under a wrong content type', async () => {
    const deep = '['.repeat(MAX_JSON_DEPTH) + ']'.repeat(MAX_JSON_DEPTH);
    expect(await json(deep, {}, 'text/plain')).toMatchObject({ outcome: 'text' });
  });

  it('accepts and refuses what JSON.parse does', () => {
    const outcome = (parse) => {
      try {
        return JSON.stringify(parse());
      } catch (error) {
        return /CannotRead|SyntaxError/.test(error.name) ? 'refused' : error;
      }
    };
    const damage = fc.constantFrom('', '', ',', '"', '\\', ']', '}', '0', '-', '\n', ':');
    fc.assert(
      fc.property(fc.json({ maxDepth: 3 }), fc.nat(30), fc.nat(1), damage, (whole, at, cut, piece) => {
        const source = whole.slice(0, at) + piece + whole.slice(at + cut);
        expect(outcome(() => parseJson(source).value)).toBe(outcome(() => JSON.parse(source)));
      }),
      { seed: 1, numRuns: 2000 },
    );
  });
});
