import { dirname, resolve } from 'node:path';
import { z } from 'zod';
import { Refusal } from '../core/refusal.js';
import { ruleSchema } from '../core/rule.js';
import { MB } from '../core/size.js';
import { sourceSchema } from '../core/source.js';
import { type YamlDocument, yamlDocuments } from '../import/yaml.js';
import { decodeTextFile } from '../read/decode.js';
import { readUserFile } from '../read/files/user-file.js';
import { type Assertion, type Check, isAddress, prepare } from './assertion.js';
import type { FetchOptions, Finding } from './types.js';

const MAX_FILE_BYTES = MB;
const MOST_MISTAKES = 10;
const TEXT_KEYS = ['name', 'source', 'hash', 'text', 'key', 'column', 'why'];

const text = z.string({ error: ({ input }) => (input === undefined ? 'is missing' : 'must be text') }).trim();
const filled = text.min(1, 'must not be empty');

const entrySchema = z.strictObject(
  {
    name: filled.optional(),
    source: filled,
    // Left empty, it makes the run tell the actual one.
    hash: text.nullable().optional(),
    rule: z.record(z.string(), z.unknown(), 'must hold rule keys, such as select').nullish(),
    text: filled.optional(),
    language: sourceSchema.shape.language,
    reviewed: ruleSchema.shape.reviewed,
    acknowledged: z.array(z.strictObject({ key: z.union([filled, z.array(filled).min(1)]), why: filled })).nullish(),
    runbook: text.nullish(),
  },
  { error: ({ code }) => (code === 'invalid_type' ? 'must have keys such as name, source and hash' : undefined) },
);
type Entry = z.output<typeof entrySchema>;

const fileSchema = z.strictObject(
  { assertions: z.array(entrySchema, 'must be a list').min(1, 'must not be empty') },
  { error: ({ code }) => (code === 'invalid_type' ? 'The file must begin with “assertions:”' : undefined) },
);

/** What one assertion of a file has shown. */
export interface Result {
  name: string;
  source: string;
  runbook: string | undefined;
  findings: Finding[];
}

interface Mistake {
  path: PropertyKey[];
  message: string;
}

/** Checks each assertion of a file in turn. A mistake in the file is refused before any source is read. */
export async function* checkAll(path: string, options: FetchOptions): AsyncGenerator<Result> {
  for (const { entry, check } of await readAssertions(path)) {
    const { source, name = source, language = options.language } = entry;
    // A file that is missing is a miss like any other, and must not hide the rest.
    const findings = await check({ ...options, language }).catch((error: unknown): Finding[] => {
      if (!(error instanceof Refusal)) throw error;
      return [{ result: 'failed', source, reason: null, message: error.message }];
    });
    yield { name, source, runbook: entry.runbook ?? undefined, findings };
  }
}

async function readAssertions(path: string): Promise<{ entry: Entry; check: Check }[]> {
  const { value, lineOf } = onlyDocument(path, decodeTextFile(await readUserFile(path, MAX_FILE_BYTES)));
  const { data, error } = fileSchema.safeParse(value);
  const mistakes = error?.issues.map((issue) => mistakeOf(issue)) ?? [];

  const prepared = [];
  for (const [place, entry] of data?.assertions.entries() ?? []) {
    const at = ['assertions', place];
    const inRule = ruleSchema.safeParse(entry.rule ?? {}).error?.issues ?? [];
    mistakes.push(...inRule.map((issue) => mistakeOf(issue, [...at, 'rule'])));
    try {
      if (inRule.length === 0) prepared.push({ entry, check: await prepare(assertionOf(entry, dirname(path))) });
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
      const { field = '', message } = refusal;
      mistakes.push({ path: field in entrySchema.shape ? [...at, field] : [...at, 'rule', field], message });
    }
  }
  if (mistakes.length === 0) return prepared;
  const lines = mistakes.slice(0, MOST_MISTAKES).map((one) => `${path}, line ${lineOf(one.path)}: ${one.message}`);
  throw new Refusal('invalid', lines.join('\n'));
}

function onlyDocument(path: string, content: string): YamlDocument {
  try {
    const [first, second] = yamlDocuments(content, TEXT_KEYS).filter(({ value }) => value !== null);
    if (second) throw new Refusal('invalid', `A second document begins at line ${second.lineOf([])}. Join the two.`);
    return first ?? { value: null, lineOf: () => 1 };
  } catch (error) {
    throw error instanceof Refusal ? new Refusal('invalid', `${path}: ${error.message}`) : error;
  }
}

function mistakeOf(issue: z.core.$ZodIssue, within: PropertyKey[] = []): Mistake {
  const path = [...within, ...issue.path];
  if (issue.code === 'unrecognized_keys')
    return {
      path: [...path, ...issue.keys.slice(0, 1)],
      message: `There is no key “${issue.keys.join('”, “')}” here.`,
    };
  const key = path.findLast((step) => typeof step === 'string');
  return { path, message: key === undefined ? issue.message : `${key}: ${issue.message}` };
}

function assertionOf(entry: Entry, folder: string): Assertion {
  const { source, hash, acknowledged } = entry;
  const reviewed = entry.reviewed ?? ruleSchema.shape.reviewed.parse(entry.rule?.reviewed);
  const isIndex = reviewed !== undefined || acknowledged !== undefined || entry.rule?.items !== undefined;
  if (hash === undefined && !isIndex)
    throw new Refusal('invalid', 'Give a hash, or for an index a rule with items and key.', 'source');
  if (hash !== undefined && (reviewed || acknowledged))
    throw new Refusal('invalid', 'Give a hash, or the reviewed keys of an index, not both.', 'hash');
  return {
    source: isAddress(source) ? source : resolve(folder, source),
    rule: { ...entry.rule, ...(reviewed && { reviewed: { ...reviewed, csv: resolve(folder, reviewed.csv) } }) },
    hash: hash === null ? '' : hash,
    text: entry.text && resolve(folder, entry.text),
    acknowledged: acknowledged?.map(({ key }) => [key].flat().join(' | ')),
  };
}
