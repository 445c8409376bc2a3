import type { WrongPage } from './kinds.js';

/** Code that a bot filter or a parking service puts on its own pages, and never on those that it lets through. */
const ownPages: [WrongPage, RegExp][] = [
  ['challenge', /_cf_chl_opt|cf-browser-verification|id="cf-challenge-running|__cf_chl_(?:captcha|jschl)_tk/], // Cloudflare
  ['blocked', /cf-error-details[^]{0,2000}?(?:block_headline|>\s*10\d\d\s*<)|^error code: 10\d\d/],
  ['challenge', /id="sec-(?:if-cpt|cpt-if)|\/_sec\/(?:cp_challenge|verify)/], // Akamai
  ['blocked', /errors(?:\.|&#46;)edgesuite(?:\.|&#46;)net|Access Denied<\/H1>[^]{0,1000}Reference(?: |&#32;)(?:#|&#35;)/],
  ['challenge', /<iframe[^>]{0,200}\/_Incapsula_Resource|Incapsula incident ID|distil_r_captcha/], // Imperva
  ['challenge', /(?:geo|ct)\.captcha-delivery\.com\/(?:captcha|interstitial|[ci]\.js)/], // DataDome
  ['challenge', /id=["']px-captcha|captcha\.px-(?:cdn|cloud)\.net/], // PerimeterX
  ['challenge', /window\.gokuProps|AwsWafIntegration\.checkForceRefresh/], // AWS WAF
  ['challenge', /id="anubis_challenge|sucuri_cloudproxy_js|\/\.well-known\/(?:ddos-guard\/js-challenge|sgcaptcha)/],
  ['parked', /sedoparking\.com|parkingcrew\.net|bodis\.com|\/parking-lander\/|window\.park\s*=|href\s*=\s*"\/lander"/],
]; // prettier-ignore

/** Code that good pages carry too. It tells only on a page that has nothing else. */
const botFilter =
  /_Incapsula_Resource|\/cdn-cgi\/challenge-platform\/h\/|KPSDK|awswaf\.com|\/TSPD\/|class=["'](?:g-recaptcha|h-captcha|cf-turnstile)/;

export function markedAs(source: string, only?: WrongPage): WrongPage | null {
  return ownPages.find(([kind, marker]) => kind === (only ?? kind) && marker.test(source))?.[0] ?? null;
}

export function hasBotFilter(source: string): boolean {
  return botFilter.test(source);
}

const paths: [WrongPage, RegExp][] = [
  ['missing', /^(?:404|(?:error|page)[-_]?404|(?:page[-_]?)?not[-_]?found)$/],
  ['outage', /^(?:500|503|error(?:[-_]?page)?)$/],
  ['login', /^(?:log[-_]?in|sign[-_]?in)$/],
];

/** What the address says, which tells where a redirect has led. */
export function addressedAs(url: string | null): WrongPage | null {
  const last =
    URL.parse(url ?? '')
      ?.pathname.split('/')
      .findLast(Boolean) ?? '';
  const name = last.toLowerCase().replace(/\.\w+$/, '');
  return paths.find(([, path]) => path.test(name))?.[0] ?? null;
}
