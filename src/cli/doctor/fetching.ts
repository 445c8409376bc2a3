import { type Diagnosis, failed, ok, warning } from '../../core/diagnosis.js';
import { ruleSchema } from '../../core/rule.js';
import { isLoaded } from '../../core/schedule.js';
import type { Source } from '../../core/stored.js';
import { failures } from '../../fetch/failures.js';
import { preview, type Tools } from '../../flows/preview.js';

/** Fetched while no source is watched. IANA keeps it up for examples. */
const EXAMPLE = { url: 'https://example.com/', rule: ruleSchema.parse({}) };

const OUTBOUND = 'Let this machine open connections to port 443 directly: a proxy is not used.';

/** For the failures that may well be this machine's. */
const FIXES: Partial<Record<string, string>> = {
  dns: 'Give this machine a resolver that knows public names.',
  address: 'Give this machine a resolver that answers with public addresses: private ones are never fetched.',
  connect: OUTBOUND,
  timeout: OUTBOUND,
  tls: 'Check this machine’s clock. If a firewall inspects TLS, name its certificate in NODE_EXTRA_CA_CERTS.',
};

/** One page, by the same guarded path as a load. Of the sources it takes one that has been working. */
export async function checkFetching(tools: Tools, sources: Source[], timeoutMs: number): Promise<Diagnosis> {
  const loaded = sources.filter(({ spec }) => isLoaded(spec));
  const spec = (loaded.find(({ health }) => health.failures === 0) ?? loaded[0])?.spec ?? EXAMPLE;
  const result = await preview(tools, { ...spec, rule: { ...spec.rule, render: undefined } });
  if (result.kind === 'survey') return ok('fetch', `${spec.url} was fetched.`);

  const { reason, message } = result.failure;
  if (result.deferred)
    return warning('fetch', `${spec.url}: ${message}`, 'Run doctor again later: whether fetching works is not known.');

  // The first request is for robots.txt, so that is where a firewall that drops packets shows.
  const silence = failures.timeout(new URL(spec.url).hostname, timeoutMs);
  const fix = FIXES[message.endsWith(silence.message) ? silence.reason : reason];
  return fix === undefined
    ? warning('fetch', `${spec.url}: ${message}`, 'The site was reached, so this is not the fault of this machine.')
    : failed('fetch', `${spec.url}: ${message}`, fix);
}
