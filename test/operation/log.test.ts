import { expect, test } from 'vitest';
import { configFrom } from '../../src/config.js';
import { createLog } from '../../src/runtime/log.js';

function logged(password: string, error: unknown) {
  const { secrets } = configFrom({ DATABASE_URL: `postgres://bot:${password}@db.example/terms` });
  const lines: string[] = [];
  createLog((line) => lines.push(line), 'info', secrets).error({ err: error, count: 11 }, 'It failed');
  return JSON.parse(lines.join(''));
}

test('a password is hidden both as its URL spells it and as it is used', () => {
  const { err } = logged('p%40ss%22word', new Error('p%40ss%22word means p@ss"word'));
  expect(err.message).toBe('[secret] means [secret]');
});

test.each(['1', 'level', 'error', '"'])('the password %s leaves the line valid JSON', (password) => {
  expect(logged(password, new Error('No.'))).toMatchObject({ level: 'error', count: 11, msg: 'It failed' });
});

test('what a library hangs on an error is left out', () => {
  const error = Object.assign(new Error('Refused.'), { request: { headers: { authorization: 'Bearer unknown' } } });
  expect(Object.keys(logged('unused', error).err)).toEqual(['message', 'stack']);
});
