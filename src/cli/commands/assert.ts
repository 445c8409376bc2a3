import { type Assertion, prepare } from '../../assert/assertion.js';
import { describe, describeNamed, forLog, isMiss } from '../../assert/report.js';
import { Refusal } from '../../core/refusal.js';
import { counted } from '../../core/words.js';
import { printForActions } from '../github-actions.js';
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

export async function assert(session: Session, source: string, flags: AssertFlags): Promise<0 | 1> {
  const print = await printerOf(session);
  const check = await prepare(await assertionOf(source, flags));
  const findings = await check({ language: flags.language, network: session.surroundings.network });
  for (const finding of findings)
    print(finding, describe([finding], isMiss(finding) ? flags.runbook : undefined), isMiss(finding));
  if (findings.length === 0) session.output.note(forLog(allReviewed(source)));
  return findings.some(isMiss) ? 1 : 0;
}

export async function assertAll(session: Session, file: string): Promise<0 | 1> {
  const [print, { checkAll }] = await Promise.all([printerOf(session), import('../../assert/assertion-file.js')]);
  const tally = { all: 0, missed: 0 };
  for await (const { name, source, runbook, findings } of checkAll(file, { network: session.surroundings.network })) {
    tally.all += 1;
    if (findings.some(isMiss)) tally.missed += 1;
    for (const finding of findings)
      print({ name, ...finding, runbook: runbook ?? null }, describeNamed(name, finding, runbook), isMiss(finding));
    // An index has no finding for what is right.
    if (findings.every(({ result }) => result === 'gone')) {
      const message = allReviewed(source);
      print({ name, result: 'match', source, message, runbook: runbook ?? null }, forLog(`${name}: ${message}`), false);
    }
  }
  session.output.note(`${counted(tally.all, 'assertion')}: ${tally.all - tally.missed} held, ${tally.missed} failed.`);
  return tally.missed > 0 ? 1 : 0;
}

async function printerOf(session: Session): Promise<(row: object, text: string, failed: boolean) => void> {
  const { output } = session;
  return (await session.environment()).GITHUB_ACTIONS === 'true'
    ? (row, text, failed) => printForActions(output, row, text, failed)
    : (row, text) => output.row(row, text);
}

async function assertionOf(source: string, flags: AssertFlags): Promise<Assertion> {
  const { hash, text, reviewed: csv, column, textOnly } = flags;
  const keys = await ruleKeysFrom(flags);
  if ((csv === undefined) !== (column === undefined)) throw usage('--reviewed and --column go together.');
  if (textOnly && (keys.watch ?? 'text') !== 'text') throw usage('--text-only means --watch text: give one of them.');
  if (hash !== undefined && csv !== undefined) throw usage('Give --hash or --reviewed, not both.');
  if (hash !== undefined) return { source, hash, text, rule: textOnly ? { watch: 'text', ...keys } : keys };

  const reviewed = csv === undefined ? keys.reviewed : { csv, column };
  if (reviewed === undefined) throw usage('Give --hash HASH, or for an index --reviewed CSV --column NAME.');
  return { source, rule: { ...keys, reviewed } };
}

const usage = (message: string): Refusal => new Refusal('invalid', message);
const allReviewed = (source: string): string => `Every item of ${source} has been reviewed.`;
