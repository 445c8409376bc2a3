import { isDeepStrictEqual } from 'node:util';
import { unaskedWarnings } from '../core/document-words.js';
import { hasCopy, type LinkedDocument } from '../core/documents.js';
import { fingerprint } from '../core/fingerprint.js';
import type { Link, Readable } from '../core/reading.js';
import { missingWarnings } from '../core/rendering.js';
import type { WatchKind } from '../core/rule.js';
import type { FetchRequest, FetchResult } from '../fetch/types.js';
import { type Followed, followLinks } from './documents.js';
import { unlessEnded } from './gone.js';
import { rendered } from './render.js';
import { type Fetched, fetchPart, partOf, requestFor } from './response.js';
import type { Options, Part, Responses, Retrieval, Retrieved, Same, Target, Tools } from './types.js';

const HTML = 'text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8';

/**
 * Fetches a source's page and the documents that it follows, and reads them as one text: the one way for a load, a
 * preview and an assertion. It stores nothing.
 */
export function retrieve(tools: Tools, target: Target, options?: Omit<Options, 'previous'>): Promise<Retrieval>;
export function retrieve(tools: Tools, target: Target, options: Options): Promise<Retrieval<Same>>;
export async function retrieve(tools: Tools, target: Target, options: Options = {}): Promise<Retrieval<Same>> {
  const { rule, language } = target;
  const { earlier } = options;
  const request = requestFor(tools, target, options);
  const fetched = await fetchPage(tools, target, request, options);
  if (fetched.kind === 'failure' || fetched.kind === 'unfinished') return fetched;

  const { hops } = fetched;
  const readPage = async (page: Part): Promise<Retrieved> => {
    const reading = unlessEnded(await tools.reader.read(page.raw, rule, language), rule);
    const missing = missingWarnings(page.raw.rendered?.missing);
    if (reading.outcome === 'text' && missing.length > 0) reading.warnings = [...missing, ...(reading.warnings ?? [])];
    return { kind: 'read', reading, page, documents: [], responses: new Map() };
  };
  const follow = (links: Link[] = []): ReturnType<typeof followLinks> =>
    followLinks(options.documentTools ?? tools, target, { ...options, request }, rule.follow ? links : []);

  if (fetched.kind === 'new') {
    const read = await readPage(fetched.part);
    if (read.reading.outcome === 'unreadable') return { ...read, hops };
    const followed = await follow(read.reading.links);
    return { ...(followed.kind === 'followed' ? await joined(read, followed, options) : followed), hops };
  }

  // The same page says nothing of its documents.
  const followed = await follow(earlier?.documents);
  if (followed.kind === 'unfinished') return { ...followed, hops };
  const { documents } = followed;
  if (isDeepStrictEqual(textsOf(documents), textsOf(earlier?.documents ?? [])) || !earlier)
    return { kind: 'same', page: fetched.receipt, documents, hops };
  const read = await readPage({ raw: await earlier.page(), receipt: fetched.receipt });
  return { ...(await joined(read, followed, options)), hops };
}

/** Reads stored responses under a rule, and asks for nothing. A document that is not among them is absent. */
export async function readAgain(tools: Tools, target: Target, atHand: Responses): Promise<Readable | null> {
  const failure = { outcome: 'unreadable', reason: 'part', message: 'It is not stored.' } as const;
  const fetch = (): Promise<FetchResult> =>
    Promise.resolve({ kind: 'failure', failure, status: null, raw: null, retryAt: null, hops: [] });
  const asStored = { ...target, rule: { ...target.rule, render: undefined } };
  const result = await retrieve({ ...tools, fetcher: { fetch } }, asStored, { atHand });
  return result.kind === 'read' && result.reading.outcome === 'text' ? result.reading : null;
}

async function fetchPage(
  tools: Tools,
  { rule }: Target,
  request: FetchRequest,
  { previous, atHand }: Options,
): Promise<Fetched> {
  const forPage = { ...request, accept: acceptHeader(rule.watch) };
  // The same response says nothing of what its scripts will fetch.
  const fetched: Fetched = atHand
    ? { kind: 'new', part: partOf(atHand.page, null), hops: [] }
    : await fetchPart(tools, forPage, rule.render ? undefined : previous);
  return rule.render ? rendered(tools, forPage, fetched) : fetched;
}

/** Anything is accepted in the end, so that a wrong type can be named instead of being a bare 406. */
function acceptHeader(kind: WatchKind): string {
  if (kind === 'pdf' || kind === 'json') return `application/${kind},*/*;q=0.8`;
  return kind === 'bytes' || kind === 'sentinels' ? '*/*' : HTML;
}

function textsOf(documents: LinkedDocument[]): unknown[] {
  return documents.map(({ copy, unasked }) => [copy?.textHash, copy?.fields, unasked]);
}

/** The page's text, and then each document's under its heading. */
async function joined(read: Retrieved, followed: Followed, { earlier }: Options): Promise<Retrieved> {
  const { documents, responses, texts } = followed;
  const page = read.reading;
  if (page.outcome === 'unreadable' || documents.length === 0) return read;

  const parts = documents.filter(hasCopy);
  const kept = parts.every(({ copy }) => texts.has(copy.textHash)) ? undefined : await earlier?.texts();
  const sections = parts.flatMap(({ heading, copy: { textHash } }) => {
    const text = texts.get(textHash) ?? kept?.get(textHash);
    if (text === undefined) throw new Error(`The archive lacks the text ${textHash} of a document.`);
    return [heading, text];
  });
  const text = [page.text, ...sections].join('\n');
  const fields = Object.entries(page.fields).map(([name, onPage]) => {
    const readings = [onPage, ...parts.map(({ copy }) => copy.fields[name])];
    return [name, readings.find((reading) => reading && reading.state !== 'missing') ?? onPage] as const;
  });
  const reading: Readable = {
    ...page,
    text,
    fingerprint: fingerprint(text),
    fields: Object.fromEntries(fields),
    warnings: [...(page.warnings ?? []), ...unaskedWarnings(documents)],
    // The page's last place must not run on into the documents.
    ...(page.places &&
      parts.length > 0 && { places: [...page.places, { line: page.text.split('\n').length, path: [] }] }),
  };
  return { ...read, reading, documents, responses };
}
