import { clip } from '../core/words.js';
import { AssertionFailure } from './errors.js';
import type { Finding, ReportOptions } from './types.js';

const MAX_DIFF_LINES = 200;
const MAX_DIFF_LINE_LENGTH = 2000;

/** Warns of each finding that is no match, or throws for all of them. True if there is none. */
export function report(findings: Finding[], { logger = console, throwOnMismatch, runbook }: ReportOptions): boolean {
  const failed = findings.filter(isMiss);
  if (failed.length > 0 && throwOnMismatch) throw new AssertionFailure(describe(failed, runbook), failed);
  for (const finding of failed) logger.warn(describe([finding], runbook));
  return failed.length === 0;
}

export function isMiss({ result }: Finding): boolean {
  return result !== 'match' && result !== 'gone';
}

/** A finding of an assertion that has a name, with its runbook if that is called for. */
export function describeNamed(name: string, finding: Finding, runbook: string | undefined): string {
  return describe([{ ...finding, message: `${name}: ${finding.message}` }], isMiss(finding) ? runbook : undefined);
}

export function describe(findings: Finding[], runbook?: string): string {
  const parts = findings.flatMap((finding) =>
    'diff' in finding && finding.diff ? [finding.message, shortened(finding.diff)] : finding.message,
  );
  return forLog([...parts, ...(runbook ? [`Runbook: ${runbook.trim()}`] : [])].join('\n'));
}

function shortened(diff: string): string {
  const lines = diff.trimEnd().split('\n');
  const shown = lines.slice(0, MAX_DIFF_LINES).map((line) => clip(line, MAX_DIFF_LINE_LENGTH));
  if (lines.length > shown.length) shown.push(`… and ${lines.length - shown.length} more lines`);
  return shown.join('\n').toWellFormed();
}

/**
 * Outside text must not drive a terminal, nor a CI runner: GitHub takes a line that starts with `::` for a command,
 * even an indented one, and `##[` anywhere.
 */
export function forLog(text: string): string {
  return text
    .replace(/\r\n/g, '\n')
    .replace(/(?![\n\t])[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu, '\ufffd')
    .replace(/^([^\S\n]*):(?=:)/gm, '$1: ')
    .replace(/##(?=(?:vso)?\[)/g, '## ');
}
