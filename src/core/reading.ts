import type { Format } from './format.js';
import type { UnreadableReason } from './outcome.js';
import type { MissingResource } from './rendering.js';
import type { Warning } from './warning.js';

/** Bytes to read, from a response or a file. */
export interface Raw {
  body: Uint8Array;
  /** The Content-Type header. Without one, the bytes themselves tell. */
  contentType: string | null;
  /** Where the bytes came from after redirects; relative links resolve against it. */
  url: string | null;
  /** The `Set-Cookie` lines that a browser must be given with it. They are never stored. */
  cookies?: string[] | undefined;
  /** Set if the bytes are the document that a browser showed. */
  rendered?: { missing: MissingResource[] };
}

/** What is remembered of a response, to know it when it comes again. */
export interface Receipt extends Pick<Raw, 'contentType' | 'url'> {
  bodyHash: string;
  validators: { url: string; etag: string | null; lastModified: string | null } | null;
}

/** A link to a document. */
export interface Link {
  /** What to ask for. */
  url: string;
  /** What it is known by: without the parameters that differ from visit to visit. */
  address: string;
  words: string;
  /** The line that its text stands under. */
  heading: string;
  /** Whether it promises a file, so that a web page in its place is a failure. */
  isFile: boolean;
  /** The rule does not follow it: `follow` does not cover it, or `unfollow` names it. */
  ignored?: 'by_default' | 'by_choice';
}

/** A `<meta>` refresh: its value, and what its address resolves against. */
export interface Refresh {
  content: string;
  base: string | null;
}

/** One entry of an index. */
export interface Item {
  /** The parts of the key, in the rule's order. */
  parts: string[];
  /** The parts joined by ` | `. */
  key: string;
  context: string;
}

export type FieldReading =
  /** `value` is canonical, so `Mon–Fri` and `Monday to Friday` give the same one. */
  | { state: 'found'; written: string; value: string }
  | { state: 'ambiguous'; written: string; values: string[] }
  /** Something stands there, but it is not of the field's type, or not on its list. */
  | { state: 'invalid'; written: string }
  | { state: 'missing' };

/** Where a line stands, by the markup. It is no part of the fingerprint. */
export interface Place {
  /** Its heading or the title of its price card, then the label of its figure: `['Connect', 'per month']`. */
  path: string[];
  /** For a table's row, the head of each of its cells, or the empty string. */
  columns?: string[];
  /** For an item of a list that stands under no heading, lest it be taken for one. */
  isItem?: true;
  /** Likewise, for a paragraph that nothing in the markup sets apart. */
  isPlain?: true;
}

export interface PlacedLine {
  text: string;
  place?: Place | undefined;
}

/** Each place holds from its line of the text, counted from 0, until the next. */
export type Places = (Place & { line: number })[];

export interface Readable {
  outcome: 'text';
  /** Well-formed, without NUL. For the kind `bytes`, a description: type, size and hash. */
  text: string;
  fingerprint: string;
  title: string | null;
  fields: Record<string, FieldReading>;
  /** What the bytes were read as. */
  format?: Format;
  /** For the kind `sentinels`, sorted by key. */
  items?: Item[];
  places?: Places;
  links?: Link[];
  warnings?: Warning[];
}

export interface Unreadable {
  outcome: 'unreadable';
  reason: UnreadableReason;
  message: string;
  /** What came instead, as far as it could be read. */
  text: string;
}

export type Reading = Readable | Unreadable;

/** Whether a version is a file that was watched byte by byte. Its text describes it, and no other can end in its own hash. */
export function describesFile(text: string, fingerprint: string): boolean {
  return text.endsWith(fingerprint);
}
