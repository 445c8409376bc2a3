import pLimit from 'p-limit';
import type { OurPage } from '../core/assessment.js';
import type { Statement } from '../core/figure.js';
import { distinct, groupBy } from '../core/lists.js';
import { incompleteFailure } from '../core/rendering.js';
import { ruleSchema } from '../core/rule.js';
import { retryAfter } from '../core/schedule.js';
import { storable } from '../core/storable.js';
import { DAY, type Instant, SECOND } from '../core/time.js';
import { retrieve } from '../retrieve/retrieve.js';
import type { Options, Retrieval } from '../retrieve/types.js';
import { type Blob, pack } from '../store/packing.js';
import { seemsToNeedScripts } from './browser-need.js';
import type { Context } from './context.js';
import { reassess } from './state/save.js';
import { orElse } from './within-limits.js';

const HOSTS_AT_ONCE = 8;
/** No further page is begun after this long, unless the caller has more time. The rest stay due. */
const TIME_FOR_PAGES = 20 * SECOND;
const MOST_STATEMENTS = 20_000;

/** A teaser of two lines is a page too. */
const RULE = ruleSchema.parse({ minLength: 20 });

type Finding = { text: Blob; statements: Statement[] } | { failure: string; retryAt: Instant | null };

export interface PageOptions extends Omit<Options, 'previous'> {
  timeMs?: number;
}

/** Reads pages of our own, and holds what they state against the sources of their claims. */
export async function readOurPages(context: Context, urls: string[], options: PageOptions = {}): Promise<void> {
  const { timeMs = TIME_FOR_PAGES, ...request } = options;
  const deadline = context.clock.now() + timeMs;
  const readHost = async (onHost: string[]): Promise<void> => {
    for (const url of onHost) {
      if (context.clock.now() >= deadline || request.signal?.aborted) return;
      const finding = await findingOn(context, url, request).catch((error: unknown): Finding => {
        context.log.error({ err: error, page: url }, 'Reading our page failed inside Smallprint');
        return { failure: 'Smallprint itself failed on this page. Its log has the cause.', retryAt: null };
      });
      if (finding === null) return;
      await record(context, url, finding);
    }
  };
  await pLimit(HOSTS_AT_ONCE).map(groupBy(distinct(urls), (url) => new URL(url).hostname).values(), readHost);
}

/** Null if the host asks us to wait. */
async function findingOn(context: Context, url: string, options: Omit<Options, 'previous'>): Promise<Finding | null> {
  const retrieved = await retrieveOurs(context, url, options);
  if (retrieved.kind === 'unfinished') return null;
  if (retrieved.kind === 'failure') return { failure: retrieved.failure.message, retryAt: retrieved.retryAt };
  const { reading, page } = retrieved;
  const incomplete = incompleteFailure(page.raw.rendered?.missing);
  if (incomplete) return { failure: incomplete.message, retryAt: null };
  if (reading.outcome === 'unreadable') return { failure: reading.message, retryAt: null };

  const statements = await orElse(context.workers.run('statementsIn', reading.text), () => null);
  if (statements === null || statements.length > MOST_STATEMENTS)
    return { failure: `It states more than ${MOST_STATEMENTS.toLocaleString('en')} figures.`, retryAt: null };
  return { text: await pack(reading.text), statements };
}

/** It has no rule that could ask for the browser, so it gets one whenever it seems to lack its figures. */
async function retrieveOurs(context: Context, url: string, options: Omit<Options, 'previous'>): Promise<Retrieval> {
  const plain = await retrieve(context, { url, rule: RULE }, options);
  if (plain.kind !== 'read' || context.browser.capacity === 0 || !seemsToNeedScripts(plain.reading)) return plain;
  const atHand = { page: plain.page.raw, documents: new Map() };
  return retrieve(context, { url, rule: { ...RULE, render: true } }, { ...options, atHand });
}

async function record({ store, clock }: Context, url: string, finding: Finding): Promise<void> {
  await store.write(async (tx) => {
    const now = clock.now();
    const before = await tx.ourPages.byUrl(url);
    if (!before) return;
    const page = pageAfter(before, finding, now);
    const sameText = page.textHash === before.textHash;
    if ('text' in finding) {
      await tx.archive.keep(finding.text);
      await tx.ourPages.noteText(url, finding.text.hash, now, sameText);
    }
    await tx.ourPages.save(page);
    await reassess(tx, await tx.claims.statedOn(url), now, !sameText || page.failure !== before.failure);
  });
}

/** A page that fails keeps its last text, and with it whatever was found outdated there. */
function pageAfter(page: OurPage, finding: Finding, now: Instant): OurPage {
  if ('text' in finding) {
    const { text, statements } = finding;
    return { ...page, dueAt: now + DAY, readAt: now, textHash: text.hash, statements, failure: null, failures: 0 };
  }
  const failures = page.failures + 1;
  const dueAt = Math.min(Math.max(retryAfter(failures, now), finding.retryAt ?? now), now + DAY);
  return { ...page, dueAt, failure: storable(finding.failure), failures };
}
