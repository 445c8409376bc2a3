import type { Failure } from '../core/outcome.js';
import { clip } from '../core/words.js';

const INDEX_FILE = /^(?:index|home(?:page)?|default)(?:\.\w+)?$/;
/** On sites that serve every page from one address, these choose it. */
const PAGE_PARAMETER = /^(?:p|q|page|post|node|route|view|title|article|product|offer|(?:\w+_|p)?id)$/i;
/** Editions of a site that are named for their market, and are no language's code. */
const MARKETS = ['us', 'gb', 'au', 'nz', 'at', 'dk', 'jp', 'cn', 'mx', 'in', 'int', 'intl', 'global'];

const languages = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });

/** The failure, if the address of a particular page has led to the site's front page: so sites say that it is gone. */
export function frontPageFailure(asked: string, reached: string): Failure | null {
  if (!isFrontPage(new URL(reached)) || isFrontPage(new URL(asked))) return null;
  const message = `The address redirects to the site’s front page, ${clip(reached, 200)}. Has it moved, or has the offer ended?`;
  return { outcome: 'unreadable', reason: 'wrong_page', message };
}

/** `/`, `/index.html`, or the same of one edition: `/en/`, `/de-ch`, `/us/en/home`. */
export function isFrontPage({ pathname, searchParams }: URL): boolean {
  if ([...searchParams.keys()].some((name) => PAGE_PARAMETER.test(name))) return false;
  const segments = pathname.toLowerCase().split('/').filter(Boolean);
  if (INDEX_FILE.test(segments.at(-1) ?? '')) segments.pop();
  const codes = segments.flatMap((segment) => segment.replace(/\.html?$/, '').split(/[-_]/));
  if (codes.length === 0) return true;
  const isCode = (code: string): boolean => code.length === 2 || MARKETS.includes(code);
  // Below a language, two letters may as well name a product: `/en/tv`.
  const named = segments.length === 1 ? codes.slice(0, 1) : codes.slice(-1);
  return codes.length <= 3 && codes.every(isCode) && named.every(isEdition);
}

function isEdition(code: string): boolean {
  return MARKETS.includes(code) || (/^[a-z]{2}$/.test(code) && languages.of(code) !== undefined);
}
