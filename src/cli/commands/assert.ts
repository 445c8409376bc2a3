import { checkFile } from '../../assert/check-bytes.js';
import { checkUnderRule, type Read, readUnder, soundRule } from '../../assert/check-reading.js';
import { checkSentinels, citations } from '../../assert/check-sentinels.js';
import { SourceError } from '../../assert/errors.js';
import { MAX_FILE_BYTES } from '../../assert/files.js';
import { expectation } from '../../assert/hashes.js';
import { describe, forLog } from '../../assert/report.js';
import type { Finding } from '../../assert/types.js';
import { Refusal } from '../../core/refusal.js';
import type { Rule } from '../../core/rule.js';
import type { Network } from '../../fetch/network.js';
import { decodeTextFile } from '../../read/decode.js';
import { fileRefusal, readUserFile } from '../files.js';
import { printForActions } from '../github-actions.js';
import { impliesPdf } from '../implied-kind.js';
import type { RuleFlags } from '../rule-flags.js';
import { ruleKeysFrom } from '../rule-input.js';
import type { Session } from '../session.js';

export interface AssertFlags extends RuleFlags {
  hash?: string;
  reviewed?: string;
  column?: string;
  /** A file with the reviewed text, to show a diff. */
  text?: string;
  textOnly?: boolean;
  runbook?: string;
  language?: string;
}

interface Target {
  name: string;
  isFile: boolean;
  load(rule: Rule): Promise<Read>;
}

export async function assert(session: Session, target: string, flags: AssertFlags): Promise<0 | 1> {
  const { output, surroundings } = session;
  const githubActions = (await session.environment()).GITHUB_ACTIONS === 'true';
  const print = (row: object, text: string, failed: boolean): void =>
    githubActions ? printForActions(output, row, text, failed) : output.row(row, text);

  try {
    const findings = await check(targetOf(target, flags.language, surroundings.network), flags);
    for (const finding of findings) {
      const failed = finding.result !== 'match';
      print(finding, describe([finding], failed ? flags.runbook : undefined), failed);
    }
    if (findings.length === 0) output.note(forLog(`Every item of ${target} has been reviewed.`));
    return findings.every(({ result }) => result === 'match') ? 0 : 1;
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    const { reason, message } = error;
    print({ result: 'failed', source: target, reason, message }, forLog(message), true);
    return 1;
  }
}

function targetOf(name: string, language: string | undefined, network: Network | undefined): Target {
  const isFile = !/^[a-z][a-z\d+.-]+:\/\//i.test(name);
  const load = async (rule: Rule): Promise<Read> => {
    if (isFile)
      return readUnder(rule, { body: await readUserFile(name, MAX_FILE_BYTES), contentType: null, url: null });
    const { download } = await import('../../assert/download.js');
    return download(name, rule, { language, network });
  };
  return { name, isFile, load };
}

async function check(target: Target, flags: AssertFlags): Promise<Finding[]> {
  const { hash, reviewed: csv, column, textOnly } = flags;
  const keys = await ruleKeysFrom(flags);
  if ((csv === undefined) !== (column === undefined)) throw usage('--reviewed and --column go together.');
  if (textOnly && (keys.watch ?? 'text') !== 'text') throw usage('--text-only means --watch text: give one of them.');
  if (hash !== undefined && csv !== undefined) throw usage('Give --hash or --reviewed, not both.');
  if (hash !== undefined) return [await checkHash(target, textOnly ? { watch: 'text', ...keys } : keys, hash, flags)];

  const reviewed = csv === undefined ? keys.reviewed : { csv, column };
  if (reviewed === undefined) throw usage('Give --hash HASH, or for an index --reviewed CSV --column NAME.');
  const rule = await soundRule({ watch: 'sentinels', ...keys, reviewed });
  const cells = await refusingFile(rule.reviewed?.csv ?? '', citations(rule));
  return checkSentinels(target.name, (await target.load(rule)).reading, cells);
}

async function checkHash(
  target: Target,
  keys: Record<string, unknown>,
  hash: string,
  { text }: AssertFlags,
): Promise<Finding> {
  const reviewedText = text === undefined ? undefined : decodeTextFile(await readUserFile(text, MAX_FILE_BYTES));
  const wanted = expectation(target.name, hash, reviewedText);
  const rule = await soundRule(Object.keys(keys).every((key) => key === 'hosts') ? { ...keys, watch: 'bytes' } : keys);
  if (rule.watch === 'bytes' && target.isFile) return refusingFile(target.name, checkFile(target.name, wanted));
  const loaded = await target.load(rule);
  if (rule.watch === 'bytes' || !impliesPdf(keys, loaded.raw)) return checkUnderRule(loaded, rule, wanted);
  const asPdf = await soundRule({ ...keys, watch: 'pdf' });
  return checkUnderRule(await readUnder(asPdf, loaded.raw), asPdf, wanted);
}

function refusingFile<T>(path: string, reading: Promise<T>): Promise<T> {
  return reading.catch((error: unknown) => {
    throw fileRefusal('read', path, error);
  });
}

const usage = (message: string): Refusal => new Refusal('invalid', message);
