import type { Failure } from '../core/outcome.js';
import type { Raw } from '../core/reading.js';
import { failures } from '../fetch/failures.js';
import { MAX_REDIRECTS, redirectTarget } from '../fetch/redirects.js';
import type { FetchRequest, Hop } from '../fetch/types.js';
import { formatOf } from '../read/formats.js';
import { frontPageFailure } from './gone.js';
import { failedReading, type Fetched, fetchPart, partOf } from './response.js';
import type { Tools } from './types.js';

/**
 * Puts the document that a browser shows in place of a page's response. Where the page sends the browser on, that is a
 * redirect: it is checked, fetched and rendered in its turn. What is no web page stays as it came.
 */
export async function rendered(tools: Tools, request: FetchRequest, first: Fetched): Promise<Fetched> {
  const { language, hosts = [], robotsNotBefore, signal } = request;
  const hops: Hop[] = [];
  const shown: string[] = [];
  const failed = (failure: Failure): Fetched => ({ kind: 'failure', failure, text: '', retryAt: null, hops });

  const isChallenge = async (raw: Raw): Promise<boolean> => (await tools.reader.recogniseChallenge(raw)) !== null;

  for (let fetched = first; ;) {
    hops.push(...fetched.hops);
    if (fetched.kind !== 'new' || fetched.part.raw.rendered || formatOf(fetched.part.raw) !== 'html')
      return { ...fetched, hops };
    const served = { ...fetched.part.raw, url: fetched.part.raw.url ?? request.url };
    const challenge = await tools.reader.recogniseChallenge(served);
    if (challenge) return { ...failedReading(challenge), hops };

    const rendering = await tools.browser.render({
      raw: served,
      hosts,
      isChallenge,
      language,
      robotsNotBefore,
      signal,
    });
    if (rendering.kind === 'cut_off') return { kind: 'unfinished', until: null, hops };
    if (rendering.kind === 'failure') return failed(rendering.failure);
    if (rendering.kind === 'rendered')
      return { kind: 'new', part: { ...partOf(rendering.raw, null), served, screenshot: rendering.screenshot }, hops };

    shown.push(served.url);
    const target = redirectTarget(new URL(served.url), rendering.url, hosts);
    if (!(target instanceof URL)) return failed(target);
    if (shown.includes(target.href)) return failed(failures.redirectLoop());
    if (shown.length > MAX_REDIRECTS) return failed(failures.tooManyRedirects(MAX_REDIRECTS));
    const gone = frontPageFailure(request.url, target.href);
    if (gone) return failed(gone);
    fetched = await fetchPart(tools, { ...request, url: target.href });
    // Trying later would start at the first address again, and be told to wait again.
    if (fetched.kind === 'unfinished' && fetched.until !== null) return failed(tooSlow(target));
  }
}

function tooSlow({ href }: URL): Failure {
  const message = `A script sends the browser on, and the site wants a long pause before each page. Change the address to ${href}`;
  return { outcome: 'error', reason: 'redirect', message };
}
