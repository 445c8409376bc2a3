import { fingerprint } from './fingerprint.js';
import type { Format } from './format.js';
import type { Failure } from './outcome.js';
import type { FieldReading, Link, Receipt } from './reading.js';
import { MB } from './size.js';
import type { Instant } from './time.js';

/** Of one source. No document is asked for once either is reached. */
export const MAX_DOCUMENTS = 20;
export const MAX_DOCUMENT_BYTES = 50 * MB;

const HEADING = /^── Document: (.*?)(?: ?<([^\s<>]+)>)? ──$/;

/** A document's response, and what was read from it. */
export interface DocumentCopy extends Receipt {
  bytes: number;
  format: Format | null;
  textHash: string;
  /** Of its text, without the heading. */
  lines: number;
  fields: Record<string, FieldReading>;
  /** It was read under another rule or by another reader, so the same bytes must be read again. */
  outdated?: true;
}

/** A link of the page, and what came of it. */
export interface LinkedDocument extends Link {
  /** Why it was not asked for, although the rule follows it. */
  unasked?: 'host' | 'limit';
  failure?: Failure;
  /** Beside a failure, the one that is kept from before. */
  copy?: DocumentCopy;
  /** The address that gave that copy, if the link has had another since. */
  keptFrom?: string;
  /** When it was last read, or else first linked. */
  readAt: Instant;
}

/** One that is a part of a version's text. */
export type ReadDocument = LinkedDocument & { copy: DocumentCopy };
export type FailedDocument = LinkedDocument & { failure: Failure };

export function hasCopy(document: LinkedDocument): document is ReadDocument {
  return document.copy !== undefined;
}

export function hasFailed(document: LinkedDocument): document is FailedDocument {
  return document.failure !== undefined;
}

/** Short enough for a button's value. */
export function documentKey({ address }: Pick<Link, 'address'>): string {
  return fingerprint(address).slice(0, 16);
}

/** The line that a document stands under. `label` is its link as the text has it. */
export function headingFor(label: string): string {
  return `── Document: ${label} ──`;
}

/** A run of a version's lines: the page's, or a document's below its heading. */
export interface TextPart {
  heading: { line: string; words: string; address: string | null } | null;
  /** How many lines of the whole text come before `text`. */
  offset: number;
  text: string;
}

/** The page and then each document, as the headings tell them. For showing a change, and nothing else. */
export function partsOf(text: string): TextPart[] {
  const parts: (Omit<TextPart, 'text'> & { lines: string[] })[] = [{ heading: null, offset: 0, lines: [] }];
  for (const [index, line] of text.split('\n').entries()) {
    const [, words, address = null] = HEADING.exec(line) ?? [];
    if (words === undefined) parts.at(-1)?.lines.push(line);
    else parts.push({ heading: { line, words, address }, offset: index + 1, lines: [] });
  }
  return parts.map(({ lines, ...part }) => ({ ...part, text: lines.join('\n') }));
}

/** The text of each of a version's documents, by its hash. It counts lines, since a page could imitate a heading. */
export function documentTexts(text: string, documents: ReadDocument[]): Map<string, string> {
  const lines = text.split('\n');
  return new Map(
    documents.toReversed().map(({ copy }) => [
      copy.textHash,
      lines
        .splice(-copy.lines - 1)
        .slice(1)
        .join('\n'),
    ]),
  );
}
