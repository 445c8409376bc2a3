import { fileURLToPath } from 'node:url';
import type { Item, Raw } from '../core/reading.js';
import type { Rule } from '../core/rule.js';
import { checkBytes, checkFile } from './check-bytes.js';
import type { Read } from './check-reading.js';
import { AssertionFailure } from './errors.js';
import { expectation } from './hashes.js';
import { describeNamed, isMiss, report } from './report.js';
import type {
  Content,
  Dom,
  DomOptions,
  FetchOptions,
  Finding,
  HashOptions,
  ReportOptions,
  SentinelOptions,
} from './types.js';

/**
 * Assertions for crawlers and CI: is the source still what a person reviewed? None of them ever updates an expected
 * hash. Parsers and the HTTP client are loaded on first use, so that hashing a file needs neither.
 *
 * @module smallprint/assert
 */

export type { Item } from '../core/reading.js';
export { Refusal } from '../core/refusal.js';
export { AssertionFailure, SourceError } from './errors.js';
export type * from './types.js';

/**
 * Compares a file's bytes with a SHA-256, or with a SHA-1 from zavod. The file is hashed as a stream.
 *
 * @returns false, after a warning, if they differ
 * @throws if the file cannot be read
 */
export async function assertFileHash(path: string | URL, hash: string, options: HashOptions = {}): Promise<boolean> {
  return report([await checkFile(path, expectation(String(path), hash, options.reviewedText))], options);
}

/**
 * Compares the body at an address, after redirects and decompression, with a SHA-256 or a SHA-1 from zavod.
 *
 * @returns false, after a warning, if they differ
 * @throws {SourceError} if the fetch fails
 */
export async function assertUrlHash(
  url: string | URL,
  hash: string,
  options: HashOptions & FetchOptions = {},
): Promise<boolean> {
  const wanted = expectation(String(url), hash, options.reviewedText);
  const { soundRule } = await import('./check-reading.js');
  const { raw } = await fetchUnder(await soundRule({ watch: 'bytes' }), url, options);
  return report([await checkBytes(raw, wanted)], options);
}

/**
 * Compares the markup of HTML or of a cheerio node, or with `textOnly` its text, with a SHA-256. A SHA-1 from zavod
 * works with `textOnly`.
 *
 * @returns false, after a warning, if they differ or the node is missing
 * @example await assertDomHash($('#annex-1'), '9f2c…', { textOnly: true, runbook: 'Update annex.csv.' })
 */
export async function assertDomHash(dom: Dom, hash: string, options: DomOptions = {}): Promise<boolean> {
  const wanted = expectation('The document', hash, options.reviewedText);
  const { checkDom, domRule } = await import('./check-dom.js');
  return report([await checkDom(dom, await domRule(options), wanted)], options);
}

/**
 * Fetches a page and compares it as `assertDomHash` does.
 *
 * @returns false, after a warning, if they differ or `select` matches nothing
 * @throws {SourceError} if the fetch fails
 */
export async function assertHtmlUrlHash(
  url: string | URL,
  hash: string,
  options: DomOptions & FetchOptions = {},
): Promise<boolean> {
  const wanted = expectation(String(url), hash, options.reviewedText);
  const [{ domRule }, { checkUnderRule }] = await Promise.all([import('./check-dom.js'), import('./check-reading.js')]);
  const rule = await domRule(options);
  return report([await checkUnderRule(await fetchUnder(rule, url, options), rule, wanted)], options);
}

/**
 * Finds the items of an index (an HTML table or list, a feed, JSON) whose key is neither acknowledged nor cited in
 * the reviewed CSV, and warns of each.
 *
 * @param index its address, or its content
 * @returns those items, sorted by key
 * @throws {SourceError} if the fetch fails, or the index is broken, has no items or lacks a key
 */
export async function unreviewedSentinels(index: string | URL | Content, options: SentinelOptions): Promise<Item[]> {
  const [{ readUnder, soundRule }, { checkSentinels, citations }] = await Promise.all([
    import('./check-reading.js'),
    import('./check-sentinels.js'),
  ]);
  const { items, key, context, select, remove, dropLines, masks, anchors, expect, reviewed } = options;
  const keys = { items, key, context, select, remove, dropLines, masks, anchors, expect, reviewed };
  const rule = await soundRule({ watch: 'sentinels', ...keys });
  const acknowledged = options.acknowledged?.map((entry) => [entry].flat().join(' | ')) ?? [];
  const cells = [...acknowledged, ...(await citations(rule))];

  const isAddress = typeof index === 'string' || index instanceof URL;
  const { reading } = await (isAddress ? fetchUnder(rule, index, options) : readUnder(rule, rawOf(index)));
  const findings = checkSentinels(isAddress ? String(index) : (index.url ?? 'The index'), reading, cells);
  report(findings, options);
  return findings.map(({ parts, key, context }) => ({ parts, key, context }));
}

/**
 * Checks every assertion of a YAML file, and warns of each miss with its runbook. A source that cannot be had is a
 * miss. An acknowledged key that has gone gets a warning too, but is none.
 *
 * @returns false if there is any miss
 * @throws {Refusal} before anything is fetched, if the file has a mistake
 */
export async function assertAll(
  path: string | URL,
  options: Omit<ReportOptions, 'runbook'> & Omit<FetchOptions, 'hosts'> = {},
): Promise<boolean> {
  const { logger = console, throwOnMismatch } = options;
  const { checkAll } = await import('./assertion-file.js');
  const misses: { finding: Finding; text: string }[] = [];
  for await (const { name, runbook, findings } of checkAll(path instanceof URL ? fileURLToPath(path) : path, options)) {
    for (const finding of findings.filter(({ result }) => result !== 'match')) {
      const text = describeNamed(name, finding, runbook);
      if (isMiss(finding)) misses.push({ finding, text });
      if (!throwOnMismatch || !isMiss(finding)) logger.warn(text);
    }
  }
  if (misses.length > 0 && throwOnMismatch) {
    throw new AssertionFailure(
      misses.map(({ text }) => text).join('\n\n'),
      misses.map(({ finding }) => finding),
    );
  }
  return misses.length === 0;
}

async function fetchUnder(rule: Rule, url: string | URL, options: FetchOptions): Promise<Read> {
  const { download } = await import('./download.js');
  const { soundRule } = await import('./check-reading.js');
  return download(String(url), await soundRule({ ...rule, hosts: options.hosts, render: options.render }), options);
}

function rawOf({ body, contentType, url }: Content): Raw {
  // A string has been decoded already; the byte order mark overrules whatever charset it still declares.
  const bytes = typeof body === 'string' ? Buffer.from(body.replace(/^\ufeff?/, '\ufeff')) : body;
  return { body: bytes, contentType: contentType ?? null, url: url ?? null };
}
