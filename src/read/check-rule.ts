import { Refusal } from '../core/refusal.js';
import type { Rule, WatchKind } from '../core/rule.js';
import { parseHtml } from './html/parse.js';
import { selectNodes } from './html/select.js';
import { compilePattern } from './patterns.js';
import { CannotRead } from './unreadable.js';

/** Refuses a rule that could never be read with, naming the key at fault. */
export async function checkRule(rule: Rule): Promise<void> {
  for (const key of ['dropLines', 'masks'] as const) await checkEach(key, rule[key], compilePattern);
  if (rule.watch !== 'text') return;
  const sample = parseHtml('<p>');
  for (const key of ['select', 'remove'] as const) await checkEach(key, rule[key], (one) => selectNodes(sample, one));
}

async function checkEach(key: string, entries: string[], check: (entry: string) => Promise<unknown>): Promise<void> {
  try {
    for (const entry of entries) await check(entry);
  } catch (error) {
    throw error instanceof CannotRead ? new Refusal('invalid', error.message, key) : error;
  }
}
