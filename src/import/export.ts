import { isDeepStrictEqual } from 'node:util';
import { stringify } from 'yaml';
import { type Declared, declaredBy, onlyKeys, type SourceChanges, withChanges } from '../core/declared.js';
import type { Partner } from '../core/partner.js';
import { ruleSchema, spelledOut } from '../core/rule.js';
import { sourceSchema } from '../core/source.js';
import type { Source } from '../core/stored.js';
import { cellOf } from '../read/files/table.js';
import type { Mapping } from './shapes.js';
import { ALWAYS_EXPORTED, type Column, columns } from './table/columns.js';
import { csvOf, defused, hasInnerFormula } from './table/csv.js';
import { cellValue } from './table/rows.js';

const KEY_ORDER = [...Object.keys(sourceSchema.shape), ...Object.keys(ruleSchema.shape)];

/** Sorted by id, with keys in a fixed order, so that Git shows only what changed. */
export function writeExport(sources: Declared[], format: 'yaml' | 'csv', partners: Partner[] = []): string {
  const inputs = sources.toSorted((a, b) => (String(a.id) < String(b.id) ? -1 : 1)).map(inOrder);
  if (format === 'csv')
    return writeCsv([...partners.map(({ name, declared }) => inOrder({ ...declared, partner: name })), ...inputs]);
  const document = { ...(partners.length > 0 && partnersAsWritten(partners)), sources: inputs };
  // Readers of YAML 1.1 would take 06:00 for a number, and the language no for false.
  return stringify(document, { lineWidth: 0, compat: 'yaml-1.1', aliasDuplicateObjects: false });
}

export function partnersAsWritten(partners: Partner[]): { partners: Mapping[] } {
  return { partners: partners.map(({ name, declared }) => ({ name, ...inOrder(declared) })) };
}

/** What an export says of a source: what it declares, and its kind unless that is inherited, since an import has other defaults. */
export function exported(source: Pick<Source, 'spec' | 'declared'>, partner: Partner | undefined): Declared {
  const declared = declaredBy(source);
  return partner?.declared.rule.watch === undefined
    ? withChanges(declared, { rule: { watch: source.spec.rule.watch } })
    : declared;
}

/** In the schema's order, which a database does not keep. */
export function inOrder({ rule, ...settings }: Declared): SourceChanges {
  const ordered = (keys: Mapping): Mapping =>
    Object.fromEntries(KEY_ORDER.flatMap((key) => (key in keys ? [[key, keys[key]]] : [])));
  const parsed = ruleSchema.parse(rule);
  const fields = Object.fromEntries(Object.entries(parsed.fields).sort(([a], [b]) => (a < b ? -1 : 1)));
  const own = onlyKeys({ rule: spelledOut({ ...parsed, fields }) }, (key) => key in rule).rule ?? {};
  return { ...ordered(settings), ...(Object.keys(own).length > 0 && { rule: ordered(own) }) };
}

function writeCsv(inputs: SourceChanges[]): string {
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

function flattened({ rule = {}, ...settings }: SourceChanges): Mapping {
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
