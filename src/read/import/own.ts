import { type Fields, isFields } from './shapes.js';
import type { Found } from './types.js';

const TEXT_KEYS = ['id', 'name', 'partner', 'runbook'];

/** Sources as `source export` writes them, or as people write them after that example. */
export function readOwnExport(sources: unknown[], syntax: 'json' | 'yaml'): Found {
  const drafts = sources.map((source, index) => {
    const where = `source ${index + 1}`;
    if (typeof source === 'string') return { where, input: { url: source }, notes: [] };
    return isFields(source)
      ? { where, input: tidied(source, syntax), notes: [] }
      : { where, message: 'It must be an address, or keys such as url and name.' };
  });
  return { format: 'Smallprint export', drafts, notes: [] };
}

/** Null stands for what is absent, and YAML reads an unquoted 2026 as a number. */
function tidied(source: Fields, syntax: 'json' | 'yaml'): Fields {
  const text = (value: unknown): unknown => (typeof value === 'number' ? String(value) : value);
  const input = withoutNulls(source);
  for (const key of TEXT_KEYS) if (key in input) input[key] = text(input[key]);
  if ('tags' in input) input.tags = [input.tags].flat().map(text);
  const { rule = {} } = input;
  // JSON with ids comes from a program, for which an absent kind is the default kind, whatever the address.
  if (isFields(rule))
    input.rule = { ...(syntax === 'json' && 'id' in input && { watch: 'text' }), ...withoutNulls(rule) };
  return input;
}

function withoutNulls(fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null));
}
