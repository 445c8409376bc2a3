import { fingerprint } from '../core/fingerprint.js';
import type { Raw, Receipt, Unreadable } from '../core/reading.js';
import { Cookies } from '../fetch/cookies.js';
import type { FetchRequest, FetchResult, Hop } from '../fetch/types.js';
import { frontPageFailure } from './gone.js';
import type { Failed, Options, Part, Reader, Target, Tools, Unfinished } from './types.js';

/** What came of asking for a page or a document. It is the `same` only beside the receipt of an earlier response. */
export type Fetched = { hops: Hop[] } & (
  { kind: 'new'; part: Part } | { kind: 'same'; receipt: Receipt } | Failed | Unfinished
);

export function allowedHosts({ url, rule }: Target): string[] {
  return [new URL(url).hostname, ...(rule.hosts ?? [])];
}

/** What all requests of one retrieval have in common. */
export function requestFor({ reader }: Tools, target: Target, { signal, robotsNotBefore }: Options): FetchRequest {
  const { url, language } = target;
  return {
    url,
    language,
    signal,
    robotsNotBefore,
    hosts: allowedHosts(target),
    cookies: new Cookies(),
    refreshesOf: (raw) => (mayRefresh(raw) ? reader.refreshesOf(raw) : Promise.resolve([])),
  };
}

export async function fetchPart({ fetcher, reader }: Tools, request: FetchRequest, last?: Receipt): Promise<Fetched> {
  const fetched = await fetcher.fetch({ ...request, validators: last?.validators ?? undefined });
  const { hops } = fetched;
  if (fetched.kind === 'cut_off') return { kind: 'unfinished', until: null, hops };
  if (fetched.kind === 'deferred') return { kind: 'unfinished', until: fetched.until, hops };
  if (fetched.kind === 'failure') return { ...(await failedFetch(reader, fetched)), hops };

  const gone = frontPageFailure(request.url, hops.at(-1)?.url ?? request.url);
  if (gone) return { kind: 'failure', failure: gone, text: '', retryAt: null, hops };
  if (fetched.kind === 'not_modified') {
    if (!last) throw new Error('The fetcher took a 304 that was not asked for.');
    return { kind: 'same', receipt: last, hops };
  }
  const part = partOf(
    { ...fetched.raw, cookies: request.cookies?.linesFor(new URL(fetched.raw.url ?? request.url)) },
    fetched.validators,
  );
  const { receipt } = part;
  const isSame =
    last?.bodyHash === receipt.bodyHash && last.contentType === receipt.contentType && last.url === receipt.url;
  return isSame ? { kind: 'same', receipt, hops } : { kind: 'new', part, hops };
}

export function partOf(raw: Raw, validators: Receipt['validators']): Part {
  const { body, contentType, url } = raw;
  return { raw, receipt: { contentType, url, bodyHash: fingerprint(body), validators } };
}

export function failedReading({ outcome, reason, message, text }: Unreadable): Failed {
  return { kind: 'failure', failure: { outcome, reason, message }, text, retryAt: null };
}

/** Spares nearly all pages a second parse. It runs on the main thread, so it looks only where “http-equiv” may stand. */
function mayRefresh({ body }: Raw): boolean {
  const bytes = Buffer.from(body.buffer, body.byteOffset, body.length);
  return ['quiv', 'QUIV'].some((mark) => {
    for (let at = bytes.indexOf(mark); at >= 0; at = bytes.indexOf(mark, at + 1))
      if (/^quiv\s*=[\s"']*refresh/i.test(bytes.toString('latin1', at, at + 80))) return true;
    return false;
  });
}

/** A verification screen is a `challenge` with whatever status it came. */
async function failedFetch(reader: Reader, fetched: FetchResult & { kind: 'failure' }): Promise<Failed> {
  const { raw, failure, retryAt } = fetched;
  const challenge = raw && (await reader.recogniseChallenge(raw));
  return challenge ? { ...failedReading(challenge), retryAt } : { kind: 'failure', failure, text: '', retryAt };
}
