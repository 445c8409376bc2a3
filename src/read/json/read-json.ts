import type { Raw } from '../../core/reading.js';
import type { Rule } from '../../core/rule.js';
import type { Opened, Selected } from '../fields.js';
import { brokenGuard } from '../html/guards.js';
import { finish, noiseFilter } from '../text/finish.js';
import { unreadable } from '../unreadable.js';
import { jsonLines } from './lines.js';
import { type JsonNode, openJson } from './parse.js';
import { members, scalarText, selectJson } from './select.js';

/** One JSON document, or the blocks of a page. */
export interface JsonData {
  roots: JsonNode[];
  select: (path: string) => JsonNode[];
  title: string | null;
}

export function readJson(raw: Raw, rule: Rule): Promise<Opened> {
  return readData(dataOf(openJson(raw)), rule);
}

export function dataOf(root: JsonNode): JsonData {
  return { roots: [root], select: (path) => selectJson(root, path), title: null };
}

export async function readData(data: JsonData, rule: Rule): Promise<Opened> {
  const matches = rule.select.map(data.select);
  const unmatched = rule.select.find((_, at) => matches[at]?.length === 0);
  if (unmatched !== undefined) {
    const message = `Nothing in the JSON matches “${unmatched}”. Its structure may have changed: look at it, and correct the rule.`;
    return { reading: unreadable('no_match', message, wholeJson(data)) };
  }
  const selected = new Set(rule.select.length === 0 ? data.roots : matches.flat());
  const removed = new Set(rule.remove.flatMap(data.select));
  const sortBy = rule.order === 'ignore' ? await noiseFilter(rule) : undefined;
  const lines = jsonLines(data.roots, { selected, removed, sortBy });
  // Lists are sorted member by member. Sorting the lines too would hide that two members have swapped their prices.
  const reading = await finish(lines, { ...rule, order: undefined }, data.title);
  const broken = reading.outcome === 'text' ? await brokenJsonGuard(data, rule) : null;
  return {
    reading: broken === null ? reading : unreadable('guard', broken, reading.text),
    select: (path) => data.select(path).map(fieldValue),
  };
}

export function wholeJson({ roots }: JsonData): string {
  return jsonLines(roots, { selected: new Set(roots), removed: new Set() }).join('\n');
}

export function brokenJsonGuard({ select }: JsonData, { expect }: Rule): Promise<string | null> {
  const describe = (node: JsonNode): string => (node.value === null ? 'null' : scalarText(node));
  return brokenGuard(expect, (path) => select(path).map(describe));
}

/** A list is one value, as in `["Mon", "Tue"]`. */
export function fieldValue(node: JsonNode): Selected {
  return node.spelling === undefined ? members(node).map(scalarText).join(', ') : { jsonNumber: node.spelling };
}
