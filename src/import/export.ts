import { isDeepStrictEqual } from 'node:util';
import { stringify } from 'yaml';
import { compactRule } from '../core/rule.js';
import { type SourceInput, sourceSchema, type SourceSpec } from '../core/source.js';
import { cellOf } from '../read/files/table.js';
import type { Mapping } from './shapes.js';
import { ALWAYS_EXPORTED, type Column, columns } from './table/columns.js';
import { csvOf, defused, hasInnerFormula } from './table/csv.js';
import { cellValue } from './table/rows.js';

const defaults: Mapping = sourceSchema.parse({ id: 'any', url: 'https://any.invalid' });

/** Sorted by id, with keys in a fixed order and no defaults, so that Git shows only what changed. */
export function writeExport(sources: SourceSpec[], format: 'yaml' | 'csv'): string {
  const inputs = sources.toSorted((a, b) => (a.id < b.id ? -1 : 1)).map(compactSource);
  if (format === 'csv') return writeCsv(inputs);
  // Readers of YAML 1.1 would take 06:00 for a number, and the language no for false.
  return stringify({ sources: inputs }, { lineWidth: 0, compat: 'yaml-1.1', aliasDuplicateObjects: false });
}

/** A source as a person would write it. Importing this gives the source back. */
export function compactSource(given: SourceSpec): SourceInput {
  // Parsing puts the keys in the schema's order, which a database does not keep.
  const { id, url, rule, ...settings } = sourceSchema.parse(given);
  const fields = Object.fromEntries(Object.entries(rule.fields).sort(([a], [b]) => (a < b ? -1 : 1)));
  return {
    id,
    url,
    ...Object.fromEntries(Object.entries(settings).filter(([key, value]) => !isDeepStrictEqual(value, defaults[key]))),
    // The kind is always named, since an import has other defaults for it.
    rule: { watch: rule.watch, ...compactRule({ ...rule, fields }) },
  };
}

/** The same, with the rule's keys among the others. */
export function flatSource(spec: SourceSpec): Mapping {
  const { rule, ...settings } = compactSource(spec);
  return { ...settings, ...rule };
}

function writeCsv(inputs: SourceInput[]): string {
  const records = inputs.map(flattened);
  const used = columns.filter(
    ({ key }) => ALWAYS_EXPORTED.includes(key) || records.some((record) => record[key] !== undefined),
  );
  const rows = [
    used.map(({ key }) => key),
    ...records.map((record) => used.map((column) => cellFor(column, record[column.key]))),
  ];
  return csvOf(rows);
}

function flattened({ rule = {}, ...settings }: SourceInput): Mapping {
  const others = Object.entries(rule).filter(([key]) => !columns.some((column) => column.inRule && column.key === key));
  return { ...rule, ...settings, rule: others.length > 0 ? JSON.stringify(Object.fromEntries(others)) : undefined };
}

/** Plain text wherever that reads back as the very same value. */
function cellFor(column: Column, value: unknown): string {
  if (value === undefined) return '';
  const entries = [value].flat().map(String);
  const plain = defused(entries.join(column.key === 'tags' ? ', ' : '\n'));
  const readsBack = isDeepStrictEqual(cellValue(column, cellOf(plain).text), value);
  if (readsBack && !hasInnerFormula(plain)) return plain;
  return JSON.stringify(entries).replaceAll(';', '\\u003b');
}
