import { type Format, FORMAT_NAMES } from '../core/format.js';
import type { Raw, Reading, Unreadable } from '../core/reading.js';
import { isJsonPath, type Rule, ruleSchema } from '../core/rule.js';
import { type Opened, readFields } from './fields.js';
import { formatOf, formats } from './formats.js';
import { CALLBACK, onlyLooksLikeJson } from './json/parse.js';
import { Sample } from './sample.js';
import { orUnreadable, unreadable } from './unreadable.js';

/** Reads bytes under a rule. Whatever they are, a failure comes back as data. */
export async function read(raw: Raw, rule: Rule, language?: string): Promise<Reading> {
  return orUnreadable(async () => {
    const format = formatUnder(raw, rule);
    // A manual source is never fetched, so this is a file that a person supplied, of whichever kind.
    if (rule.watch === 'manual') return read(raw, { ...rule, watch: formats[format].kind }, language);
    const { reading, text = reading.text, select } = await open(raw, format, rule);
    if (reading.outcome !== 'text') return reading;
    return { ...reading, format, fields: await readFields(rule.fields, { text, select }, language) };
  });
}

/** What the response is read as: its format, except where text can fairly be taken for what the rule asks for. */
export function formatUnder(raw: Raw, rule: Rule): Format {
  const format = formatOf(raw);
  const { watch } = rule;
  if (format !== 'plain' && format !== 'xml' && format !== 'json') return format;
  const { saysHtml, saysText, opening } = new Sample(raw);
  const hasSelectors = rule.select.length + rule.expect.length > 0;
  if (format === 'plain' && watch === 'json') return CALLBACK.test(opening) ? 'json' : format;
  if (watch === 'text' && saysHtml && hasSelectors && format !== 'xml') return 'html';
  if (watch === 'text' && (format === 'json' ? saysText || saysHtml : saysText && !hasSelectors)) return 'plain';
  if (format !== 'json' || !['text', 'auto', 'manual'].includes(watch)) return format;
  return onlyLooksLikeJson(raw) ? 'plain' : format;
}

async function open(raw: Raw, format: Format, rule: Rule): Promise<Opened> {
  const { watch } = rule;
  const { kind, reader } = formats[format];
  const isTree = format === 'html' || format === 'xml' || format === 'feed';
  if (watch === 'bytes') return (await import('./bytes/read-bytes.js')).readBytes(raw, format, rule);
  if (watch === 'markup' && isTree) return (await import('./markup/read-markup.js')).readMarkup(raw, format, rule);
  if (watch === 'sentinels' && (isJsonPath(rule.items ?? '') ? format === 'json' : isTree)) {
    return (await import('./sentinels/read-sentinels.js')).readSentinels(raw, format, rule);
  }
  if (format === 'html' && ['text', 'auto', 'json'].includes(watch) && selectsJson(rule)) {
    const embedded = await (await import('./json/embedded.js')).readEmbeddedJson(raw, rule);
    if (embedded) return embedded;
  } else if (reader && (watch === kind || watch === 'auto')) {
    // The least length is there to catch an empty page. Any other format may well be short.
    const minLength = rule.minLength ?? (watch === 'auto' && format !== 'html' ? 1 : undefined);
    return (await reader())(raw, { ...rule, minLength });
  }
  return { reading: await wrongFormat(raw, format, rule) };
}

function selectsJson({ watch, select }: Rule): boolean {
  return select.some((selector) => watch === 'json' || isJsonPath(selector));
}

/** A page in place of a file may say what became of it. */
async function wrongFormat(raw: Raw, format: Format, rule: Rule): Promise<Unreadable> {
  const { kind, reader } = formats[format];
  const instead = kind === 'text' && reader ? (await (await reader())(raw, ruleSchema.parse({}))).reading : null;
  const isWrongPage = instead?.outcome === 'unreadable' && instead.reason === 'wrong_page' && rule.watch !== 'pdf';
  if (instead?.outcome === 'unreadable' && (isWrongPage || instead.reason === 'challenge')) return instead;
  return unreadable('content_type', mismatchMessage(format, rule), instead?.text);
}

function mismatchMessage(format: Format, { watch }: Rule): string {
  const { kind } = formats[format];
  if (watch === 'sentinels' && format === 'json') {
    return 'The address gives JSON data. If that is the right index, write “items” as a JSON path, such as $.versions[*].';
  }
  if (watch === 'sentinels' && kind === 'text' && format !== 'plain') {
    return 'The address gives a page or a feed, but “items” is a JSON path. If that is the right index, write it as a selector.';
  }
  const fault = watch === 'auto' ? '' : `, but the rule watches “${watch}”`;
  return `The address gives ${FORMAT_NAMES[format]}${fault}. If that is the right document, set watch to “${kind}”.`;
}
