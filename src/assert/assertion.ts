import { Refusal } from '../core/refusal.js';
import type { Rule } from '../core/rule.js';
import { urlProblem } from '../core/url.js';
import { decodeTextFile } from '../read/decode.js';
import { fileRefusal, readUserFile } from '../read/files/user-file.js';
import { impliedKind } from '../read/formats.js';
import { citingNothing } from '../read/sentinels/cited.js';
import { checkFile } from './check-bytes.js';
import { checkUnderRule, type Read, readUnder, soundRule } from './check-reading.js';
import { checkSentinels, citations } from './check-sentinels.js';
import { SourceError } from './errors.js';
import { MAX_FILE_BYTES } from './files.js';
import { expectation } from './hashes.js';
import type { FetchOptions, Finding } from './types.js';

/** One assertion, as flags or a file of assertions state it. Without a hash, it is about the keys of an index. */
export interface Assertion {
  /** A path or an address. */
  source: string;
  rule: Record<string, unknown>;
  hash?: string | undefined;
  /** A file with the reviewed text, to show a diff. */
  text?: string | undefined;
  acknowledged?: string[];
}

export type Check = (options: FetchOptions) => Promise<Finding[]>;

export function isAddress(source: string): boolean {
  return /^[a-z][a-z\d+.-]+:\/\//i.test(source);
}

/** Refuses an assertion that is wrong in itself, and reads nothing until its check is called. */
export async function prepare(assertion: Assertion): Promise<Check> {
  const { source, hash } = assertion;
  const problem = isAddress(source) ? urlProblem(source) : null;
  if (problem !== null) throw new Refusal('invalid', `The address ${problem}.`, 'source');
  const check = await (hash === undefined ? indexCheck(assertion) : hashCheck(assertion, hash));
  return (options) =>
    check(options).catch((error: unknown) => {
      if (!(error instanceof SourceError)) throw error;
      return [{ result: 'failed', source, reason: error.reason, message: error.message }];
    });
}

async function hashCheck({ source, rule: keys, text }: Assertion, hash: string): Promise<Check> {
  const expected = expectation(source, hash);
  const rule = await soundRule(Object.keys(keys).every((key) => key === 'hosts') ? { ...keys, watch: 'bytes' } : keys);
  return async (options) => {
    const reviewedText = text === undefined ? undefined : decodeTextFile(await readUserFile(text, MAX_FILE_BYTES));
    const wanted = { ...expected, reviewedText };
    if (rule.watch === 'bytes' && !isAddress(source)) return [await refusingFile(source, checkFile(source, wanted))];
    const loaded = await load(source, rule, options);
    const watch = rule.watch === 'bytes' ? null : impliedKind(keys, loaded.raw);
    if (watch === null) return [await checkUnderRule(loaded, rule, wanted)];
    const implied = await soundRule({ ...keys, watch });
    return [await checkUnderRule(await readUnder(implied, loaded.raw), implied, wanted)];
  };
}

async function indexCheck({ source, rule: keys, acknowledged = [] }: Assertion): Promise<Check> {
  const rule = await soundRule({ watch: 'sentinels', ...keys });
  if (rule.watch !== 'sentinels') throw new Refusal('invalid', 'Only an index can do without a hash.', 'watch');
  return async (options) => {
    const cells = await refusingFile(rule.reviewed?.csv ?? '', citations(rule));
    const { reading } = await load(source, rule, options);
    const unreviewed = checkSentinels(source, reading, [...acknowledged, ...cells]);
    const items = (reading.outcome === 'text' && reading.items) || [];
    const gone = citingNothing(acknowledged, items).map((key): Finding => {
      return {
        result: 'gone',
        source,
        key,
        message: `${source} no longer lists an item that was acknowledged: ${key}`,
      };
    });
    return [...unreviewed, ...gone];
  };
}

async function load(source: string, rule: Rule, options: FetchOptions): Promise<Read> {
  if (isAddress(source)) return (await import('./download.js')).download(source, rule, options);
  return readUnder(rule, { body: await readUserFile(source, MAX_FILE_BYTES), contentType: null, url: null });
}

function refusingFile<Result>(path: string, reading: Promise<Result>): Promise<Result> {
  return reading.catch((error: unknown) => {
    throw fileRefusal('read', path, error);
  });
}
