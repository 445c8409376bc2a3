import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { readImport } from '../../src/import/index.js';

export const fixture = (name: string) => readFileSync(new URL(`../fixtures/import/${name}`, import.meta.url));
export const read = (file: string | Buffer) => readImport(Buffer.from(file), 'file');

/** The sources of a file that has no problems. */
export async function sourcesOf(file: string | Buffer) {
  const { entries, problems } = await read(file);
  expect(problems).toEqual([]);
  return entries.map(({ source }) => source);
}

export const matching = (pattern: RegExp) => expect.stringMatching(pattern);

export const expectRefusal = (file: string | Buffer, message: RegExp) =>
  expect(read(file)).rejects.toMatchObject({ code: 'rejected_file', message: matching(message) });

export { zipOf } from '../support/office.js';
