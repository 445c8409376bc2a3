import { dirname, resolve } from 'node:path';
import { z } from 'zod';
import { Refusal } from '../core/refusal.js';
import { MB } from '../core/size.js';
import { readUserFile } from '../read/files/user-file.js';
import type { RuleFlags } from './rule-flags.js';

const MAX_RULE_FILE_BYTES = MB;

const ruleFileSchema = z.looseObject({
  minLength: z.preprocess((value) => (typeof value === 'string' ? numberFlag(value) : value), z.unknown()).optional(),
  reviewed: z.looseObject({ csv: z.string() }).nullish(),
});

/** The rule keys that the flags and `--rule` give, not yet validated. In an edit, null takes a key away. */
export async function ruleKeysFrom(flags: RuleFlags): Promise<Record<string, unknown>> {
  const given = {
    watch: flags.watch,
    allowFormat: textFlag(flags.allowFormat),
    select: listFlag(flags.select),
    remove: listFlag(flags.remove),
    from: textFlag(flags.from),
    to: textFlag(flags.to),
    dropLines: listFlag(flags.dropLine),
    keepLines: listFlag(flags.keepLine),
    order: textFlag(flags.order),
    masks: listFlag(flags.mask),
    anchors: listFlag(flags.anchor),
    minLength: numberFlag(flags.minLength),
    links: flags.links,
    render: flags.render,
    follow: listFlag(flags.follow),
    unfollow: listFlag(flags.unfollow),
    hosts: listFlag(flags.host),
    items: textFlag(flags.items),
    key: listFlag(flags.key),
    context: listFlag(flags.context),
  };
  return { ...(flags.rule === undefined ? {} : await readRuleFile(flags.rule)), ...definedKeys(given) };
}

// An empty flag clears its key.
export const textFlag = (value?: string): string | null | undefined => (value === '' ? null : value);
export const listFlag = (values?: string[]): string[] | undefined => values?.filter((value) => value !== '');

export function numberFlag(value?: string): number | string | null | undefined {
  return value !== undefined && /^-?\d+$/.test(value) ? Number(value) : textFlag(value);
}

export function definedKeys(object: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined));
}

async function readRuleFile(path: string): Promise<Record<string, unknown>> {
  const [{ parse }, { decodeTextFile }] = await Promise.all([import('yaml'), import('../read/decode.js')]);
  const text = decodeTextFile(await readUserFile(path, MAX_RULE_FILE_BYTES));
  let document: unknown;
  try {
    document = parse(text.replace(/\r\n?/g, '\n'));
  } catch (error) {
    throw new Refusal('invalid', `${path} is neither YAML nor JSON: ${error instanceof Error ? error.message : ''}`);
  }
  const parsed = ruleFileSchema.safeParse(document);
  if (!parsed.success) throw new Refusal('invalid', `${path} must hold rule keys, such as "select: main".`);
  const { reviewed } = parsed.data;
  // The bot runs in another folder than this command.
  return reviewed
    ? { ...parsed.data, reviewed: { ...reviewed, csv: resolve(dirname(path), reviewed.csv) } }
    : parsed.data;
}
