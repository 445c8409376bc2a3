import { isIP } from 'node:net';

const MAX_URL_LENGTH = 2000;
const NO_ADDRESS = 'is not a web address: write it like https://www.example.com/terms';

const HOST_FIRST = /^(?:[\p{L}\p{N}-]{1,63}\.){1,10}\p{L}[\p{L}\p{N}-]{1,62}(?:[/:?#]|$)/u;
const SCHEME_FIRST = /^(?:[a-z]{2,10}:)?\/\/\S/i;
/** As in `https://https://…`, where an address was pasted after a scheme. */
const SCHEME_TWICE = /^https?:\/\/https?:?\//i;
/** A space is part of an address only in the name of a file, as in `/Price list.pdf`. */
const SPACED_FILE_NAME = /^[^\s/]*(?:\/\/[^\s/]+)?\/(?!.*(?:\/\/|www\.))[^\n\t]*\.(?:pdf|html?|docx?|xlsx?|txt)$/i;
/** They say where a visitor came from. Not `ref` or `source`, by which some sites choose the offer. */
const TRACKING_PARAMETER =
  /^(?:(?:utm|mtm|pk|hsa)_\w+|(?:fb|g|d|ms|tt|tw|y)clid|[gw]braid|gclsrc|gad_(?:source|campaignid)|srsltid|igshid|li_fat_id|mc_[ce]id|mkt_tok|_ga|_gl|_hs(?:enc|mi))$/i;

/** Names the rule that an address breaks, or gives null if Smallprint may request it. */
export function urlProblem(address: string): string | null {
  if (!URL.canParse(address)) return NO_ADDRESS;
  const url = new URL(address);
  if (url.protocol !== 'https:') return 'must start with https://, since only HTTPS is fetched';
  if (url.username !== '' || url.password !== '') return 'must not hold credentials (a user name or password)';
  if (url.port !== '') return 'must not name a port';
  if (isIP(url.hostname.replace(/^\[|\]$/g, '')) !== 0) return 'must name a host, not an IP address';
  if (url.href.length > MAX_URL_LENGTH) return `must not be longer than ${MAX_URL_LENGTH} characters`;
  return null;
}

export function hasScheme(text: string): boolean {
  return SCHEME_FIRST.test(text);
}

export function looksLikeAddress(text: string): boolean {
  return hasScheme(text) || HOST_FIRST.test(text);
}

/** An address as people type or paste it, completed; or what is wrong with it, worded like `urlProblem`. */
export function readAddress(typed: string): { url: string } | { problem: string } {
  const text = typed.trim().replace(/^<(.*)>$/, '$1');
  if (!looksLikeAddress(text) || SCHEME_TWICE.test(text)) return { problem: NO_ADDRESS };
  if (/\s/.test(text) && !SPACED_FILE_NAME.test(text))
    return { problem: 'is not a web address: give one address and nothing else, with %20 for a space in it' };
  const url = withScheme(text);
  const problem = urlProblem(url);
  return problem === null ? { url } : { problem };
}

/** Completes an address as people type it, without its scheme. */
function withScheme(typed: string): string {
  const address = typed.trim();
  return /^[a-z][a-z\d+.-]*:(?!\d)/i.test(address) ? address : `https://${address.replace(/^\/\//, '')}`;
}

/** The same for two addresses that lead to one request. */
export function pageOf(address: string): string {
  const url = new URL(address);
  url.hash = '';
  return url.href;
}

/** The same for two addresses that a person would call one page. It is for comparing, never for requesting. */
export function addressKey(address: string): string {
  const url = new URL(address);
  // In a browser, such a fragment chooses the page.
  if (!/^#[!/]/.test(url.hash)) url.hash = '';
  url.search = new URLSearchParams([...url.searchParams].filter(([name]) => !TRACKING_PARAMETER.test(name))).toString();
  return url.href;
}
