import { causeOf } from '../../core/errors.js';
import type { Reading } from '../../core/reading.js';
import { Refusal } from '../../core/refusal.js';
import { MB } from '../../core/size.js';
import { validateReading } from '../../flows/validate-source.js';
import { readWithinLimits } from '../../flows/within-limits.js';
import { warningsJson } from '../../present/json.js';
import { readUserFile } from '../../read/files/user-file.js';
import { impliedKind } from '../../read/formats.js';
import { WorkerPool } from '../../runtime/pool.js';
import type { Output } from '../output.js';
import type { RuleFlags } from '../rule-flags.js';
import { ruleKeysFrom } from '../rule-input.js';
import type { Session } from '../session.js';

/** The most that SMALLPRINT_MAX_BODY_MB may be. */
const MAX_FILE_BYTES = 100 * MB;

export async function extract(
  { output }: Session,
  files: string[],
  flags: RuleFlags & { language?: string },
): Promise<number> {
  const keys = await ruleKeysFrom(flags);
  const { rule, language } = await validateReading(keys, flags.language);
  if (rule.follow) output.note('The links of a file are not followed, so this is the text of the page alone.');
  const workers = new WorkerPool();
  let status = 0;
  try {
    for (const file of files) {
      try {
        const raw = { body: await readUserFile(file, MAX_FILE_BYTES), contentType: null, url: null };
        const watch = impliedKind(keys, raw) ?? rule.watch;
        print(output, file, await readWithinLimits(workers, raw, { ...rule, watch }, language), files.length > 1);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        output.note(`smallprint: ${causeOf(error)}`);
        status = 1;
      }
    }
  } finally {
    await workers.close();
  }
  return status;
}

function print(output: Output, file: string, reading: Reading, named: boolean): void {
  const { outcome, text } = reading;
  const [reason, message, fingerprint] =
    outcome === 'text' ? [null, null, reading.fingerprint] : [reading.reason, reading.message, null];
  const found = outcome === 'text' && Object.keys(reading.fields).length > 0 ? { fields: reading.fields } : {};
  if (outcome === 'unreadable' && !output.json)
    output.note(`${file} is unreadable (${reading.reason}). ${reading.message}`);
  const warnings = warningsJson((outcome === 'text' && reading.warnings) || []);
  if (!output.json) for (const warning of warnings) output.note(`${file}: ${warning.message}`);
  output.row(
    { file, outcome, reason, message, fingerprint, text, warnings, ...found },
    named ? `==> ${file} <==\n${text}\n` : text,
  );
}
