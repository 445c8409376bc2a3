import type { Raw, Reading } from '../core/reading.js';
import { Refusal } from '../core/refusal.js';
import { compactRule, type Rule, ruleSchema } from '../core/rule.js';
import { validate } from '../core/validate.js';
import { checkRule } from '../read/check-rule.js';
import { read } from '../read/read.js';
import { checkBytes } from './check-bytes.js';
import { type Expectation, judge, unreadableFinding } from './hashes.js';
import type { HashFinding } from './types.js';
import { decodeAsZavod, zavodPageHash } from './zavod.js';

export async function soundRule(keys: Record<string, unknown>): Promise<Rule> {
  const rule = validate(ruleSchema, keys);
  await checkRule(rule);
  return rule;
}

/** Bytes, and what a rule makes of them. */
export interface Read {
  raw: Raw;
  reading: Reading;
}

export async function readUnder(rule: Rule, raw: Raw): Promise<Read> {
  if (rule.follow)
    throw new Refusal('invalid', '“follow” needs an address: a file’s links are not followed.', 'follow');
  if (rule.render) throw new Refusal('invalid', '“render” needs an address: a file is read as it is.', 'render');
  return { raw, reading: await read(raw, rule) };
}

/** A SHA-256 is compared with the fingerprint that the rule gives, a SHA-1 with what zavod would work out. */
export async function checkUnderRule({ raw, reading }: Read, rule: Rule, wanted: Expectation): Promise<HashFinding> {
  if (rule.watch === 'bytes') return checkBytes(raw, wanted);
  const zavodHash = (): Promise<string | null> => zavodPageHash(decodeAsZavod(raw), rule.select[0]);
  return checkReading(reading, zavodHash, rule, wanted);
}

export async function checkReading(
  reading: Reading,
  zavodHash: () => Promise<string | null>,
  rule: Rule,
  wanted: Expectation,
): Promise<HashFinding> {
  if (wanted.algorithm === 'sha1' && hasZavodForm(rule)) {
    // zavod hashes a short or script-only text too, but a broken guard is the caller's own concern.
    const stops = reading.outcome === 'unreadable' && STOPS_ZAVOD.includes(reading.reason);
    const actual = stops ? null : await zavodHash();
    // A page that only looks wrong is proved right by its hash. Otherwise it is no version of the source.
    const isWrongPage = reading.outcome === 'unreadable' && WRONG_PAGES.includes(reading.reason);
    if (actual !== null && (!isWrongPage || actual === wanted.expected))
      return judge(wanted, actual, () => Promise.resolve(reading.text));
    return unreadableFinding(wanted, reading.outcome === 'unreadable' ? reading.message : 'It has no text.');
  }
  if (reading.outcome === 'unreadable') return unreadableFinding(wanted, reading.message);
  if (wanted.algorithm === 'sha256') return judge(wanted, reading.fingerprint, () => Promise.resolve(reading.text));

  const { source, expected } = wanted;
  const message =
    `${source} cannot be compared with ${expected}, so whether it has changed is unknown: zavod’s SHA-1 carries over ` +
    `only for bytes and for the text of one element. Review it once, and then expect ${reading.fingerprint}.`;
  return { result: 'incomparable', source, expected, actual: reading.fingerprint, diff: null, message };
}

const STOPS_ZAVOD = ['guard', 'anchor', 'content_type', 'too_complex'];
const WRONG_PAGES = ['challenge', 'wrong_page'];

function hasZavodForm(rule: Rule): boolean {
  const narrows = ['remove', 'from', 'to', 'follow', 'dropLines', 'keepLines', 'masks', 'order'].some(
    (key) => key in compactRule(rule),
  );
  return rule.watch === 'text' && rule.select.length <= 1 && !narrows;
}
