import { Refusal } from '../core/refusal.js';
import type { Rule } from '../core/rule.js';
import { checkFields } from './fields/index.js';
import { checkStructuredRule } from './kinds/check.js';
import { compilePattern } from './patterns.js';
import { CannotRead } from './unreadable.js';

/** Refuses a rule that cannot work, or has a key that would do nothing, and names that key. */
export async function checkRule(rule: Rule): Promise<void> {
  if (rule.watch === 'pdf') checkPdfKeys(rule);
  await checkStructuredRule(rule);
  for (const key of ['dropLines', 'masks'] as const) {
    for (const pattern of rule[key]) await checkPattern(key, pattern);
  }
  await checkFields(rule.fields);
}

function checkPdfKeys(rule: Rule): void {
  const key = (['select', 'remove', 'expect'] as const).find((name) => rule[name].length > 0);
  if (key !== undefined) {
    throw new Refusal('invalid', `“${key}” has no effect on a PDF, which has no elements: use from and to.`, key);
  }
  const [field] = Object.entries(rule.fields).find(([, { select }]) => select !== undefined) ?? [];
  if (field !== undefined) {
    throw new Refusal('invalid', `Field ${field}: a PDF has no elements to select, so give a pattern.`, 'fields');
  }
}

async function checkPattern(key: 'dropLines' | 'masks', pattern: string): Promise<void> {
  const program = await compilePattern(pattern).catch((error: unknown) => {
    throw error instanceof CannotRead ? new Refusal('invalid', error.message, key) : error;
  });
  // As `visitors|` does, by a slip of the hand.
  if (key === 'dropLines' && program.test('') && program.test('Any line, 1.')) {
    throw new Refusal('invalid', `The pattern “${pattern}” matches every line, so nothing would be watched.`, key);
  }
}
