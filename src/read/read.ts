import type { Raw, Reading } from '../core/reading.js';
import type { Rule } from '../core/rule.js';
import { readFields } from './fields.js';
import { formatOf, kindFor, wrongFormat } from './format.js';
import { type Opened, readText } from './text/read-text.js';
import { orUnreadable } from './unreadable.js';
import { recogniseChallenge } from './wrong-page/index.js';

/** Reads bytes under a rule. Whatever they are, a failure comes back as data. */
export async function read(raw: Raw, rule: Rule, language?: string): Promise<Reading> {
  return orUnreadable(async () => {
    // A manual source is never fetched, so this is a file that a person supplied, of whichever kind.
    if (rule.watch === 'manual') return read(raw, { ...rule, watch: kindFor(formatOf(raw)) }, language);
    if (rule.watch !== 'text' && rule.watch !== 'pdf') {
      const { readStructured } = await import('./kinds/index.js');
      return readStructured(raw, rule, language);
    }
    const { reading, select } = await readProse(raw, rule);
    if (reading.outcome !== 'text') return reading;
    return { ...reading, fields: await readFields(rule.fields, { text: reading.text, select }, language) };
  });
}

async function readProse(raw: Raw, rule: Rule): Promise<Opened> {
  const format = formatOf(raw);
  const fitting = kindFor(format);
  if (fitting === rule.watch && fitting === 'text') return readText(raw, format, rule);
  if (fitting === rule.watch) {
    const { readPdf } = await import('./pdf/read-pdf.js');
    return { reading: await readPdf(raw, rule) };
  }
  if (fitting !== 'text') return { reading: wrongFormat(format, rule.watch) };
  // A page in place of a PDF may say what became of it.
  const { ruleSchema } = await import('../core/rule.js');
  const { reading } = await readText(raw, format, ruleSchema.parse({}));
  return { reading: recogniseChallenge(raw) ?? wrongFormat(format, rule.watch, reading.text) };
}
