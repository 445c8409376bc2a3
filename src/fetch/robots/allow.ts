import robotsParser from 'robots-parser';
import { canonicalPath } from './escapes.js';

// The package's types describe an ES module, but it is CommonJS.
const parse = robotsParser as unknown as typeof robotsParser.default;

/** The library wants to know whose rules it reads. That is settled by now, so any origin will do. */
const ORIGIN = 'https://host.invalid';

/** Rules and an address whose lengths multiply to this take a few milliseconds at worst. */
const MAX_QUICK_COST = 500_000;

/** Whether `robotsAllow` is sure to take less time than it is worth to wait for a worker. */
export function isQuickToJudge(rules: string, url: string): boolean {
  return rules.length * url.length <= MAX_QUICK_COST;
}

/**
 * Whether rules that `rulesFor` gave allow an address. Pure, and fit for a worker: the cost is the length of the rules
 * times that of the address, which hostile rules can drive to seconds.
 */
export function robotsAllow(rules: string, url: string): boolean {
  const { pathname, search } = new URL(url);
  const path = canonicalPath(pathname + search);
  return parse(ORIGIN, `User-agent: *\n${rules}`).isAllowed(ORIGIN + path) === true;
}
