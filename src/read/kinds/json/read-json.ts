import type { Reading } from '../../../core/reading.js';
import type { Rule } from '../../../core/rule.js';
import { readFields, type Selected } from '../../fields.js';
import { finish } from '../../text/finish.js';
import { unreadable } from '../../unreadable.js';
import { brokenGuard } from '../../html/guards.js';
import { jsonLines } from './lines.js';
import type { JsonNode } from './parse.js';
import { members, scalarText, selectJson } from './select.js';

export async function readJson(root: JsonNode, rule: Rule, language?: string): Promise<Reading> {
  const matches = rule.select.map((path) => selectJson(root, path));
  const unmatched = rule.select.find((_, at) => matches[at]?.length === 0);
  if (unmatched !== undefined) {
    const message = `Nothing in the JSON matches “${unmatched}”. Its structure may have changed: look at it, and correct the rule.`;
    return unreadable('no_match', message, wholeJson(root));
  }
  const selected = new Set(rule.select.length === 0 ? [root] : matches.flat());
  const removed = new Set(rule.remove.flatMap((path) => selectJson(root, path)));
  const reading = await finish(jsonLines(root, selected, removed), rule);
  if (reading.outcome !== 'text') return reading;

  const broken = await brokenJsonGuard(root, rule);
  if (broken !== null) return unreadable('guard', broken, reading.text);
  const select = (path: string): Selected[] => selectJson(root, path).flatMap(fieldValues);
  return { ...reading, fields: await readFields(rule.fields, { text: reading.text, select }, language) };
}

export function wholeJson(root: JsonNode): string {
  return jsonLines(root, new Set([root]), new Set()).join('\n');
}

export function brokenJsonGuard(root: JsonNode, { expect }: Rule): Promise<string | null> {
  const describe = (node: JsonNode): string => (node.value === null ? 'null' : scalarText(node));
  return brokenGuard(expect, (path) => selectJson(root, path).map(describe));
}

/** A list is one value, as in `["Mon", "Tue"]`. */
export function fieldValues(node: JsonNode): Selected {
  return node.spelling === undefined ? members(node).map(scalarText).join(', ') : { jsonNumber: node.spelling };
}
