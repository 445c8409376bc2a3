import type { JsonValue } from 'jsonpath-rfc9535';
import { LosslessNumber, parse } from 'lossless-json';
import type { Raw } from '../../core/reading.js';
import { decodeText } from '../decode.js';
import { CannotRead } from '../unreadable.js';

export const MAX_JSON_DEPTH = 100;
const MAX_JSON_VALUES = 1_000_000;

export interface JsonNode {
  /** As `JSON.parse` gives it, for paths to run on. */
  value: JsonValue;
  /** A number as it was written, since `value` rounds large ids and forgets the zero of 9.90. */
  spelling?: string;
  /** By name, or by index. */
  children?: Map<string | number, JsonNode>;
}

/** The call that JSONP puts around its data. */
export const CALLBACK = /^\s*(?:\/\*\*\/\s*)?[\w$.]+\(\s*(?=[[{])/;
const ENDS_EARLY = 'ends too early';

/** JSON has no charset parameter (RFC 8259), so the header is not asked. */
export function openJson({ body }: Raw): JsonNode {
  const source = decodeText(body);
  const call = CALLBACK.exec(source);
  return parseJson(call ? source.slice(call[0].length, source.lastIndexOf(')')) : source);
}

/** Whether a response that begins like JSON is other text, such as a log with an object on each line. */
export function onlyLooksLikeJson(raw: Raw): boolean {
  try {
    openJson(raw);
    return false;
  } catch (error) {
    return error instanceof CannotRead && error.reason === 'malformed' && !error.message.includes(ENDS_EARLY);
  }
}

/** Strict JSON. Throws `CannotRead` at a fault or a limit. */
export function parseJson(source: string): JsonNode {
  checkLimits(source);
  try {
    return nodeOf(parse(source, null, { onDuplicateKey: ({ newValue }) => newValue }));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    const at = Number(/position (\d+)$/.exec(error.message)?.[1]);
    const fault = at < source.length ? `is not valid at character ${at + 1}` : ENDS_EARLY;
    throw new CannotRead('malformed', `The JSON ${fault}. If that lasts, ask its publisher.`);
  }
}

/** Counted first, since the parser recurses and has no limits of its own. */
function checkLimits(source: string): void {
  let [depth, values, isInString] = [0, 1, false];
  for (const [mark] of source.matchAll(/\\.|["[\]{},]/g)) {
    if (mark === '"') isInString = !isInString;
    else if (isInString) continue;
    else if (mark === ']' || mark === '}') depth--;
    else if (mark !== ',' && ++depth > MAX_JSON_DEPTH) throw tooComplex(`is nested more than ${MAX_JSON_DEPTH} deep`);
    else if (++values > MAX_JSON_VALUES)
      throw tooComplex(`has more than ${MAX_JSON_VALUES.toLocaleString('en')} values`);
  }
}

function nodeOf(parsed: unknown): JsonNode {
  if (parsed instanceof LosslessNumber) return { value: Number(parsed.value), spelling: parsed.value };
  if (typeof parsed !== 'object' || parsed === null) return { value: parsed as JsonValue };
  if (Array.isArray(parsed)) {
    const members = parsed.map(nodeOf);
    return { value: members.map(({ value }) => value), children: new Map(members.entries()) };
  }
  const entries = Object.entries(parsed).map(([key, member]) => [key, nodeOf(member)] as const);
  return { value: Object.fromEntries(entries.map(([key, { value }]) => [key, value])), children: new Map(entries) };
}

function tooComplex(fault: string): CannotRead {
  return new CannotRead('too_complex', `The JSON ${fault}. Watch it as “bytes” instead.`);
}
