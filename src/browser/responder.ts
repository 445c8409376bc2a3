import { STATUS_CODES } from 'node:http';
import { fingerprint } from '../core/fingerprint.js';
import type { MissingResource } from '../core/rendering.js';
import { MB } from '../core/size.js';
import type { Fetcher, SubresourceResult } from '../fetch/types.js';
import type { Limits } from './limits.js';
import type { PageRequest, PageResponse } from './protocol.js';
import type { PageToRender } from './types.js';

const DATA = ['XHR', 'Fetch'];
/** What the text can depend on. */
const ESSENTIAL = ['Document', 'Script', 'Stylesheet', ...DATA];
const DECORATION = ['Image', 'Font', 'Media'];
const MAX_POST_BYTES = MB;
const MAX_NAMED_LENGTH = 200;

/** What describes the connection or the browser, or would get us less than a whole answer. */
const UNSENT_HEADER = /^(?:user-agent|sec-ch-|accept-(?:encoding|language)|if-|range$|upgrade)/;
/** The body is whole and decompressed by now. The others would have the browser connect, or report, by itself. */
const WITHHELD_HEADER =
  /^(?:content-(?:encoding|length)|transfer-encoding|alt-svc|link|nel|report-to|reporting-endpoints)$/;

interface Asked {
  url: string;
  /** Undefined while it is open. */
  problem?: string | null;
  requested: boolean;
  /** It came up against a limit of ours, which is no sign that the site is at fault. */
  cutShort: boolean;
}

/** Answers the requests of one rendering: decides which are made, keeps to the limits, and notes what went missing. */
export class Responder {
  private readonly responses = new Map<string, PageResponse>();
  private readonly essentials: Asked[] = [];
  private requests = 0;
  private bytes = 0;

  /** Given the responder of an `earlier` rendering, it is for a screenshot of that: the same answers, and pictures. */
  constructor(
    private readonly fetcher: Pick<Fetcher, 'request'>,
    private readonly page: PageToRender,
    private readonly limits: Pick<Limits, 'requests' | 'bytes'>,
    private readonly earlier?: Responder,
  ) {}

  /** Null refuses the request. */
  async respond(request: PageRequest, signal: AbortSignal): Promise<PageResponse | null> {
    if (request.type === 'Page') return this.pageResponse();
    const url = URL.parse(request.url);
    if (!url || !this.isWanted(request)) return null;

    const key = `${request.method} ${url.href} ${fingerprint(request.body ?? '')}`;
    const asked: Asked = {
      url: (url.origin + url.pathname).slice(0, MAX_NAMED_LENGTH),
      requested: true,
      cutShort: false,
    };
    const isOwn = this.page.hosts.includes(url.hostname);
    const overLimit = this.overLimit();
    if (isOwn && ESSENTIAL.includes(request.type)) this.note(asked);
    if (overLimit) {
      Object.assign(asked, { problem: overLimit, cutShort: true });
      return null;
    }
    if (methodOf(request) === 'POST' && !isOwn) {
      if (this.isOfSameSite(url))
        this.note({ ...asked, problem: 'a POST to a host that nobody allowed', requested: false });
      return null;
    }

    const repeated = this.earlier?.responses.get(key);
    if (repeated) return repeated;
    const result = await this.fetch(request, signal);
    if (result.kind === 'cut_off') return null;
    const isScreened = isOwn && DATA.includes(request.type) && (await this.isChallenge(url, result));
    asked.problem = isScreened ? 'a verification screen' : problemOf(result);
    if (result.kind === 'failure') {
      asked.requested = !['robots', 'address'].includes(result.failure.reason);
      return null;
    }

    this.bytes += result.body.length;
    if (this.bytes > this.limits.bytes) {
      asked.problem = this.overLimit();
      return null;
    }
    const headers = result.headers.filter(([name]) => !WITHHELD_HEADER.test(name)).map(forBrowser);
    const response = { status: result.status, headers, body: result.body };
    if (!this.responses.has(key)) this.responses.set(key, response);
    return response;
  }

  /** A page that polls or scrolls without end is always cut short, but it has had answers from that address before. */
  missing(): MissingResource[] {
    const answered = new Set(this.essentials.filter(({ problem }) => problem === null).map(({ url }) => url));
    const missing = this.essentials.flatMap(({ url, problem, requested, cutShort }) =>
      problem === null || ((problem === undefined || cutShort) && answered.has(url))
        ? []
        : [{ url, cause: problem ?? 'no answer in time', requested }],
    );
    const each = new Map(missing.map((resource) => [resource.url, resource]));
    return [...each.values()].sort((a, b) => a.url.localeCompare(b.url));
  }

  private async isChallenge({ href }: URL, result: SubresourceResult): Promise<boolean> {
    if (result.kind !== 'response') return false;
    const [, contentType = ''] = result.headers.find(([name]) => name === 'content-type') ?? [];
    return (
      /html/i.test(contentType) &&
      (await this.page.isChallenge?.({ body: result.body, contentType, url: href })) === true
    );
  }

  private pageResponse(): PageResponse {
    const { raw } = this.page;
    // The reader has taken it for a web page, whatever its header says. Under another type it would be downloaded.
    const type = /html/i.test(raw.contentType ?? '') ? (raw.contentType ?? '') : 'text/html';
    const headers = (raw.cookies ?? []).map((line) => forBrowser(['set-cookie', line]));
    return { status: 200, headers: [['content-type', type], ...headers], body: raw.body };
  }

  /** Everything but beacons, forms, prefetches, event streams, and requests that would change something. */
  private isWanted(request: PageRequest): boolean {
    const { type, headers, body } = request;
    if (/prefetch/.test(headers['sec-purpose'] ?? headers.purpose ?? '')) return false;
    if (methodOf(request) === 'POST')
      return (DATA.includes(type) || request.method === 'OPTIONS') && (body?.length ?? 0) <= MAX_POST_BYTES;
    if (!['GET', 'HEAD'].includes(methodOf(request)) || headers.accept === 'text/event-stream') return false;
    // A worker's script is `Other`, and so is the page's icon.
    if (type === 'Other' || type === 'Preflight') return headers.accept?.startsWith('image/') !== true;
    return ESSENTIAL.includes(type) || (this.earlier !== undefined && DECORATION.includes(type));
  }

  private overLimit(): string | null {
    const { requests, bytes } = this.limits;
    if (this.bytes > bytes) return `over the limit of ${bytes / MB} MB for one page`;
    return ++this.requests > requests ? `over the limit of ${requests} requests for one page` : null;
  }

  /** Only so many, since a page can ask without end. */
  private note(asked: Asked): void {
    if (this.essentials.length < 2 * this.limits.requests) this.essentials.push(asked);
  }

  /** Such as `api.acme.example` for `www.acme.example`. Any other is most likely somebody's statistics. */
  private isOfSameSite({ hostname }: URL): boolean {
    return this.page.hosts.some((host) => `.${hostname}`.endsWith(`.${host.replace(/^www\./, '')}`));
  }

  private fetch({ url, method, headers, body }: PageRequest, signal: AbortSignal): Promise<SubresourceResult> {
    const { language, robotsNotBefore } = this.page;
    const passed = Object.fromEntries(Object.entries(headers).filter(([name]) => !UNSENT_HEADER.test(name)));
    if (language !== undefined) passed['accept-language'] = language;
    return this.fetcher.request({ url, method, headers: passed, body, robotsNotBefore, signal });
  }
}

/** A cookie goes back only to the host that set it, as in a plain load. */
function forBrowser([name, value]: [string, string]): [string, string] {
  return [name, name === 'set-cookie' ? value.replace(/;\s*domain\s*=[^;]*/gi, '') : value];
}

/** A preflight is judged as the request that it announces. */
function methodOf({ method, headers }: PageRequest): string {
  return method === 'OPTIONS' ? (headers['access-control-request-method'] ?? method) : method;
}

function problemOf(result: Exclude<SubresourceResult, { kind: 'cut_off' }>): string | null {
  if (result.kind === 'response')
    return result.status < 400 ? null : `HTTP ${result.status} ${STATUS_CODES[result.status] ?? ''}`.trim();
  return CAUSES[result.failure.reason] ?? 'no proper answer';
}

const CAUSES: Record<string, string> = {
  robots: 'forbidden by robots.txt',
  robots_unavailable: 'its robots.txt could not be read',
  address: 'an address that Smallprint never requests',
  timeout: 'no answer in time',
  too_large: 'too large',
};
