import { compactRule, type Rule } from '../core/rule.js';
import { counted } from '../core/words.js';

type Action = 'add' | 'update' | 'known' | 'bad';

export function importInWords(entries: { action: Action }[], done: boolean): string {
  const count = (wanted: Action): number => entries.filter(({ action }) => action === wanted).length;
  const would = done ? '' : 'would be ';
  return `${[
    `${counted(count('add'), 'source')} ${would}added`,
    count('update') > 0 && `${count('update')} ${would}updated`,
    count('known') > 0 && `${count('known')} already watched`,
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
