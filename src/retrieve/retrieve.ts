import { fingerprint } from '../core/fingerprint.js';
import type { Raw, Unreadable } from '../core/reading.js';
import type { WatchKind } from '../core/rule.js';
import type { Receipt } from '../core/stored.js';
import type { FetchResult } from '../fetch/types.js';
import { frontPageFailure, unlessEnded } from './gone.js';
import type { Failed, Options, Reader, Retrieval, Same, Target, Tools } from './types.js';

const HTML = 'text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8';

/** Fetches a source and reads it: the one way for a load, a preview and an assertion. It stores nothing. */
export function retrieve(tools: Tools, target: Target, options?: Omit<Options, 'previous'>): Promise<Retrieval>;
export function retrieve(tools: Tools, target: Target, options: Options): Promise<Retrieval<Same>>;
export async function retrieve(
  { fetcher, reader }: Tools,
  { url, language, rule }: Target,
  { previous, ...options }: Options = {},
): Promise<Retrieval<Same>> {
  const validators = previous?.validators ?? undefined;
  const fetched = await fetcher.fetch({
    url,
    language,
    accept: acceptHeader(rule.watch),
    validators,
    refreshesOf: (raw) => (mayRefresh(raw) ? reader.refreshesOf(raw) : Promise.resolve([])),
    ...options,
  });
  const { hops } = fetched;
  const arrived = fetched.kind === 'response' || fetched.kind === 'not_modified';
  const gone = arrived && frontPageFailure(url, hops.at(-1)?.url ?? url);
  if (gone) return { kind: 'failure', failure: gone, text: '', retryAt: null, hops };
  switch (fetched.kind) {
    case 'cut_off':
      return { kind: 'unfinished', until: null, hops };
    case 'deferred':
      return { kind: 'unfinished', until: fetched.until, hops };
    case 'failure':
      return { ...(await failedFetch(reader, fetched)), hops };
    case 'not_modified':
      if (!previous) throw new Error('The fetcher took a 304 that was not asked for.');
      return { kind: 'same', page: previous, hops };
    case 'response': {
      const { raw } = fetched;
      const { body, ...origin } = raw;
      const receipt = { ...origin, bodyHash: fingerprint(body), validators: fetched.validators };
      if (previous && isSameResponse(previous, receipt)) return { kind: 'same', page: receipt, hops };
      return {
        kind: 'read',
        reading: unlessEnded(await reader.read(raw, rule, language), rule),
        page: { raw, receipt },
        hops,
      };
    }
  }
}

export function failedReading({ outcome, reason, message, text }: Unreadable): Failed {
  return { kind: 'failure', failure: { outcome, reason, message }, text, retryAt: null };
}

/** Anything is accepted in the end, so that a wrong type can be named instead of being a bare 406. */
function acceptHeader(kind: WatchKind): string {
  if (kind === 'pdf' || kind === 'json') return `application/${kind},*/*;q=0.8`;
  return kind === 'bytes' || kind === 'sentinels' ? '*/*' : HTML;
}

/** Spares nearly all pages a second parse. */
function mayRefresh({ body }: Raw): boolean {
  const source = Buffer.from(body.buffer, body.byteOffset, body.length).toString('latin1');
  return /http-equiv\s*=[\s"']*refresh/i.test(source);
}

/** A verification screen is a `challenge` with whatever status it came. */
async function failedFetch(reader: Reader, fetched: FetchResult & { kind: 'failure' }): Promise<Failed> {
  const { raw, failure, retryAt } = fetched;
  const challenge = raw && (await reader.recogniseChallenge(raw));
  return challenge ? { ...failedReading(challenge), retryAt } : { kind: 'failure', failure, text: '', retryAt };
}

function isSameResponse(one: Receipt, other: Receipt): boolean {
  return one.bodyHash === other.bodyHash && one.contentType === other.contentType && one.url === other.url;
}
