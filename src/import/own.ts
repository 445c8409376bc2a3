import { isMapping, type Mapping } from './shapes.js';
import { countIn } from './table/cells.js';
import type { Found } from './types.js';

const TEXT_KEYS = ['id', 'name', 'partner', 'runbook'];
const NUMBER_KEYS = ['reviewDays', 'freshDays', 'checkDays', 'approvals'];

/** Sources as `source export` writes them, or as people write them after that example. */
export function readOwnExport(sources: unknown[], syntax: 'json' | 'yaml', partners: unknown[] = []): Found {
  const drafts = sources.map((source, index) => {
    const where = `source ${index + 1}`;
    if (typeof source === 'string') return { where, input: { url: source }, notes: [] };
    return isMapping(source)
      ? {
          where,
          input: tidied(source, syntax),
          implied: isMapping(source.rule) && source.rule.watch ? [] : ['watch'],
          notes: [],
        }
      : { where, message: 'It must be an address, or keys such as url and name.' };
  });
  const settings = partners.map((partner, index) => {
    const where = `partner ${index + 1}`;
    if (!isMapping(partner)) return { where, message: 'It must have keys such as name and owner.' };
    const { name, ...input } = tidied(partner, syntax);
    return { where, input: { ...input, partner: name }, isPartner: true, notes: [] };
  });
  return { format: 'Smallprint export', complete: true, drafts: [...settings, ...drafts], notes: [] };
}

/** A blank stands for what is absent, and people quote numbers, or leave a name such as 2026 unquoted. */
function tidied(source: Mapping, syntax: 'json' | 'yaml'): Mapping {
  const text = (value: unknown): unknown => (typeof value === 'number' ? String(value) : value);
  const input = withoutBlanks(source);
  for (const key of TEXT_KEYS) if (key in input) input[key] = text(input[key]);
  for (const key of NUMBER_KEYS) if (typeof input[key] === 'string') input[key] = countIn(input[key]);
  if ('tags' in input) input.tags = [input.tags].flat().map(text);
  const { rule = {} } = input;
  // JSON with ids comes from a program, for which an absent kind is the default kind, whatever the address.
  if (isMapping(rule))
    input.rule = { ...(syntax === 'json' && 'id' in input && { watch: 'text' }), ...withoutBlanks(rule) };
  return input;
}

function withoutBlanks(fields: Mapping): Mapping {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null && value !== ''));
}
