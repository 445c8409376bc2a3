import { Refusal } from '../core/refusal.js';
import type { HashFinding } from './types.js';

export interface Expectation {
  source: string;
  /** In lower case. Empty where nothing has been reviewed yet. */
  expected: string;
  algorithm: 'sha1' | 'sha256';
  reviewedText: string | undefined;
}

export function expectation(source: string, hash: string, reviewedText?: string): Expectation {
  const expected = hash.trim().toLowerCase();
  if (!/^(?:[\da-f]{64}|[\da-f]{40}|)$/.test(expected)) {
    const message =
      'The expected hash must have 64 hex digits, or 40 for a SHA-1 of zavod’s. Leave it empty to be told the actual one.';
    throw new Refusal('invalid', message, 'hash');
  }
  return { source, expected, algorithm: expected.length === 40 ? 'sha1' : 'sha256', reviewedText };
}

/** `presentText` is asked for only if there is a diff to show. */
export async function judge(
  { source, expected, reviewedText }: Expectation,
  actual: string,
  presentText: () => Promise<string | null>,
): Promise<HashFinding> {
  const finding = { source, expected, actual, diff: null };
  if (actual === expected) return { ...finding, result: 'match', message: `${source} is as it was reviewed.` };
  const message =
    expected === ''
      ? `${source} has no expected hash yet. Its hash is ${actual}.`
      : `${source} has changed since it was reviewed.\nExpected: ${expected}\nActual:   ${actual}`;
  const mismatch = { ...finding, result: 'mismatch', message } as const;
  if (reviewedText === undefined) return mismatch;

  const present = await presentText();
  if (present === null) return { ...mismatch, message: `${message}\nIt has no text to compare with the reviewed one.` };
  const [{ compare }, { unifiedDiff }] = await Promise.all([
    import('../diff/compare.js'),
    import('../diff/unified.js'),
  ]);
  const [before, after] = [asSaved(reviewedText), asSaved(present)];
  if (before === after) return { ...mismatch, message: `${message}\nIts text is the same as the reviewed text.` };
  const figures = compare(before, after).figures.slice(0, MAX_FIGURES);
  return {
    ...mismatch,
    message: [message, ...figures.map((figure) => `Figure:   ${figure.before} → ${figure.after}`)].join('\n'),
    diff: unifiedDiff(before, after, { before: 'reviewed', after: 'now' }),
  };
}

const MAX_FIGURES = 10;

/** Editors and Git add a byte order mark, carriage returns or a last newline. */
function asSaved(text: string): string {
  return text
    .replace(/^\ufeff/, '')
    .replace(/\r\n?/g, '\n')
    .trimEnd();
}

export function unreadableFinding({ source, expected }: Expectation, why: string): HashFinding {
  const message = `${source} could not be compared with what was reviewed. ${why}`;
  return { result: 'unreadable', source, expected, actual: null, diff: null, message };
}
