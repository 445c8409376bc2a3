import { compactRule, type Rule } from '../core/rule.js';
import { counted } from '../core/words.js';
import type { Planned } from '../import/plan.js';

export function importInWords(entries: Planned[], done: boolean): string {
  const added = new Set(entries.flatMap((entry) => (entry.action === 'add' ? entry.spec.id : [])));
  const repeats = entries.filter((entry) => entry.action === 'known' && added.has(entry.spec.id)).length;
  const count = (wanted: Planned['action']): number => entries.filter(({ action }) => action === wanted).length;
  const would = done ? '' : 'would be ';
  return `${[
    `${counted(count('add'), 'source')} ${would}added`,
    count('update') > 0 && `${count('update')} ${would}updated`,
    count('known') > repeats && `${count('known') - repeats} already watched`,
    repeats > 0 && `${repeats} repeated in the file`,
    count('bad') > 0 && `${counted(count('bad'), 'bad entry', 'bad entries')}${done ? ' skipped' : ''}`,
  ]
    .filter(Boolean)
    .join(', ')}.`;
}

/** `watch: auto, select: ["main"]` */
export function ruleInWords(rule: Rule): string {
  const { watch, ...others } = { ...compactRule(rule), watch: rule.watch };
  const keys = Object.entries(others).map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
  return [`watch: ${watch}`, ...keys].join(', ');
}
