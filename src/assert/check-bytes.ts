import { createHash } from 'node:crypto';
import type { Raw } from '../core/reading.js';
import { hashFile } from './files.js';
import { type Expectation, judge } from './hashes.js';
import type { HashFinding } from './types.js';

export async function checkFile(path: string | URL, wanted: Expectation): Promise<HashFinding> {
  const { hash, body } = await hashFile(path, wanted.algorithm);
  return judge(wanted, hash, async () => body && textOf({ body, contentType: null, url: null }));
}

export function checkBytes(raw: Raw, wanted: Expectation): Promise<HashFinding> {
  return judge(wanted, createHash(wanted.algorithm).update(raw.body).digest('hex'), () => textOf(raw));
}

/** A text file as it is, and a document as `extract` prints it. */
async function textOf(raw: Raw): Promise<string | null> {
  const [{ formatOf, formats }, { decodeMarkup }] = await Promise.all([
    import('../read/formats.js'),
    import('../read/decode.js'),
  ]);
  const { kind } = formats[formatOf(raw)];
  if (kind === 'bytes') return null;
  if (kind === 'text' || kind === 'json') return decodeMarkup(raw);
  const [{ read }, { ruleSchema }] = await Promise.all([import('../read/read.js'), import('../core/rule.js')]);
  const reading = await read(raw, ruleSchema.parse({ watch: 'auto' }));
  return reading.outcome === 'text' ? reading.text : null;
}
