import { LIMIT_IN_WORDS } from '../core/document-words.js';
import { type DocumentCopy, type LinkedDocument, MAX_DOCUMENT_BYTES, MAX_DOCUMENTS } from '../core/documents.js';
import { fingerprint } from '../core/fingerprint.js';
import { type Format, FORMAT_NAMES } from '../core/format.js';
import { pairUp } from '../core/lists.js';
import type { Failure } from '../core/outcome.js';
import type { Link, Raw, Reading } from '../core/reading.js';
import { type Rule, ruleSchema } from '../core/rule.js';
import { MINUTE } from '../core/time.js';
import { storable } from '../core/words.js';
import type { FetchRequest } from '../fetch/types.js';
import { allowedHosts, fetchPart, partOf } from './response.js';
import type { Options, Part, Target, Tools, Unfinished } from './types.js';

/** How long one source waits, in all, for hosts that want a pause before its documents. */
const PATIENCE = 5 * MINUTE;
const BY_HASH = ruleSchema.parse({ watch: 'bytes', minLength: 1 });

const FILE_FORMATS: Format[] = ['pdf', 'docx', 'xlsx', 'binary'];

/** Lest a scan that takes the place of a text pass for its deletion. */
const WITHOUT_TEXT = 'This file has no text that can be read, so what it says is not known. It may be a scan.';

const PAUSED = failure('Its site is being given a pause that is too long to wait for.');

/** `request` is that of the page, whose hosts and cookies hold for its documents too. */
type FollowOptions = Options & { request: FetchRequest };

/** What came of a page's links. */
export interface Followed {
  kind: 'followed';
  documents: LinkedDocument[];
  /** The responses that came with a body, by their link's address. */
  responses: Map<string, Raw>;
  /** The texts that were read anew, by their hash. */
  texts: Map<string, string>;
}

/** Fetches and reads what the rule follows, one after the other. A document that fails keeps its last copy. */
export function followLinks(
  tools: Tools,
  target: Target,
  options: FollowOptions,
  links: Link[],
): Promise<Followed | Unfinished> {
  return new Follower(tools, target, options).follow(links);
}

class Follower {
  private readonly followed: Followed = { kind: 'followed', documents: [], responses: new Map(), texts: new Map() };
  private readonly hosts: string[];
  /** Whether the last load was under this rule and reader. */
  private readonly comparable: boolean;
  private readonly left = { documents: MAX_DOCUMENTS, bytes: MAX_DOCUMENT_BYTES, ms: 0 };

  constructor(
    private readonly tools: Tools,
    private readonly target: Target,
    private readonly options: FollowOptions,
  ) {
    this.hosts = allowedHosts(target);
    this.comparable = options.previous !== undefined;
    this.left.ms = options.patienceMs ?? PATIENCE;
  }

  async follow(links: Link[]): Promise<Followed | Unfinished> {
    const predecessors = pairUp(this.options.earlier?.documents ?? [], links, [
      (old, link) => old.address === link.address,
      (old, link) => old.copy !== undefined && old.words === link.words,
      // A link that comes as a document goes has taken its place.
      (old, link) => old.copy !== undefined && !link.ignored,
    ]);
    for (const link of links) {
      const document = await this.documentAt(link, predecessors.get(link));
      if (!document) return { kind: 'unfinished', until: null };
      this.followed.documents.push(document);
    }
    return this.followed;
  }

  /** Null if the signal aborted. */
  private async documentAt(link: Link, last: LinkedDocument | undefined): Promise<LinkedDocument | null> {
    const { url, address, words, heading, isFile, ignored } = link;
    const plain = { url, address, words, heading, isFile, readAt: this.tools.clock.now() };
    if (ignored) return { ...plain, ignored };

    const host = new URL(url).hostname;
    const isBeyond = this.left.documents <= 0 || this.left.bytes <= 0;
    const unasked = this.hosts.includes(host) ? (isBeyond ? 'limit' : null) : 'host';
    if (unasked) {
      const leftByOurEdit = !this.comparable && last?.address === address && !last.failure;
      if (!last?.copy || leftByOurEdit) return { ...plain, unasked };
      const why = unasked === 'host' ? onOtherHost(host) : failure(`It is beyond the limit of ${LIMIT_IN_WORDS}.`);
      return failed(plain, why, this.comparable ? last : asOutdated(last));
    }

    const before = await this.standIn(address, last);
    const result = await this.copyOf(link, before?.copy);
    if (!result) return null;
    this.left.documents -= 1;
    this.left.bytes -= ('outcome' in result ? before?.copy : result)?.bytes ?? 0;
    return 'outcome' in result ? failed(plain, result, before) : { ...plain, copy: result };
  }

  /** A link of the accepted text that returns has its last text, lest a failure pass for a deletion or a revert. */
  private async standIn(address: string, last: LinkedDocument | undefined): Promise<LinkedDocument | undefined> {
    if (last?.copy) return this.comparable ? last : asOutdated(last);
    const former = await this.options.earlier?.lastRead(address);
    return former ? asOutdated(former) : last;
  }

  private async copyOf(link: Link, last: DocumentCopy | undefined): Promise<DocumentCopy | Failure | null> {
    const known = last?.outdated ? undefined : last;
    const fetched = await this.fetch(link, known);
    if (fetched === null || !('raw' in fetched)) return fetched;

    const { raw, receipt } = fetched;
    // A signed address is another at each load, while the file is the same.
    const isKnown = known?.bodyHash === receipt.bodyHash && known.contentType === receipt.contentType;
    const copy = isKnown ? { ...known, ...receipt } : await this.read(fetched, link, last);
    if (!('outcome' in copy)) this.followed.responses.set(link.address, raw);
    return copy;
  }

  private async fetch(link: Link, known: DocumentCopy | undefined): Promise<Part | DocumentCopy | Failure | null> {
    const { tools, options } = this;
    const atHand = options.atHand?.documents.get(link.address);
    if (atHand) return partOf(atHand, null);

    const request = { ...options.request, url: link.url, accept: '*/*' };
    for (;;) {
      const fetched = await fetchPart(tools, request, known);
      if (fetched.kind === 'new') return fetched.part;
      if (fetched.kind === 'same' && known) return { ...known, ...fetched.receipt };
      if (fetched.kind === 'failure') return ofDocument(fetched.failure);
      if (fetched.kind !== 'unfinished' || fetched.until === null) return null;
      const wait = Math.max(fetched.until - tools.clock.now(), 1);
      if (wait > this.left.ms) return PAUSED;
      this.left.ms -= wait;
      await tools.clock.sleep(wait, options.signal).catch(() => undefined);
    }
  }

  private async read(
    { raw, receipt }: Part,
    link: Link,
    last: DocumentCopy | undefined,
  ): Promise<DocumentCopy | Failure> {
    const { rule, language } = this.target;
    const read = (under: Rule): Promise<Reading> => this.tools.reader.read(raw, under, language);
    const asText = await read(documentRule(rule));
    // A scan, or a file of an unknown kind.
    const reading = asText.outcome === 'unreadable' && asText.reason === 'content_type' ? await read(BY_HASH) : asText;
    if (reading.outcome === 'unreadable')
      return reading.reason === 'too_short' ? failure('It is empty.') : failure(reading.message);
    const { fields, format = null } = reading;
    if (format !== null && isInPlaceOfFile(format, link, last))
      return failure(`Its address gives ${FORMAT_NAMES[format]} instead of the file. Has it moved?`);

    const text = reading === asText ? reading.text : `${WITHOUT_TEXT}\n${reading.text}`;
    const textHash = fingerprint(text);
    this.followed.texts.set(textHash, text);
    return { ...receipt, bytes: raw.body.length, format, textHash, lines: text.split('\n').length, fields };
  }
}

function asOutdated({ copy, ...document }: LinkedDocument): LinkedDocument {
  return { ...document, ...(copy && { copy: { ...copy, validators: null, outdated: true } }) };
}

/** It keeps the copy that it had, or else the time of its first failure. */
function failed(link: LinkedDocument, failure: Failure, last: LinkedDocument | undefined): LinkedDocument {
  if (!last?.copy) return { ...link, failure, ...(last?.failure && { readAt: last.readAt }) };
  const { copy, readAt, keptFrom = last.address } = last;
  const kept = { ...link, failure, readAt, copy };
  if (keptFrom === link.address) return kept;
  // A link with other words may lead to another matter, so the text is not put under its heading.
  const isOther = last.words !== link.words || last.keptFrom !== undefined;
  return { ...kept, keptFrom, ...(isOther && { heading: last.heading }) };
}

/** Servers and file stores answer for a missing file with a page, or with an error in JSON, XML or plain text. */
function isInPlaceOfFile(format: Format, { isFile }: Link, last: DocumentCopy | undefined): boolean {
  if (format === 'html') return isFile || (last !== undefined && last.format !== 'html');
  const wasFile = last !== undefined && (last.format === null || FILE_FORMATS.includes(last.format));
  return wasFile && !FILE_FORMATS.includes(format);
}

/** What narrows a page says nothing of its documents. What is noise, and what to look for, holds for them too. */
function documentRule({ dropLines, masks, links, fields }: Rule): Rule {
  const byPattern = Object.entries(fields).filter(([, { select }]) => select === undefined);
  return { ...BY_HASH, watch: 'auto', dropLines, masks, links, fields: Object.fromEntries(byPattern) };
}

function failure(message: string): Failure {
  return { outcome: 'unreadable', reason: 'part', message: storable(message) };
}

function onOtherHost(host: string): Failure {
  return { ...failure(`It is on ${host}, a host that nobody has allowed.`), host };
}

/** The fetcher speaks of a page, which may be an offer that has ended. */
function ofDocument({ message, host }: Failure): Failure {
  if (host !== undefined) return onOtherHost(host);
  return failure(message.replace(/^The page\b/, 'It').replace(/(?: Has it moved, or has| Has) the offer ended\?$/, ''));
}
