import pLimit from 'p-limit';
import type { OurPage } from '../core/assessment.js';
import { distinct, groupBy } from '../core/lists.js';
import { retryAfter } from '../core/schedule.js';
import { DAY, type Instant, SECOND } from '../core/time.js';
import { storable } from '../core/words.js';
import type { Options } from '../retrieve/types.js';
import type { Context } from './context.js';
import { type OurPageReading, readOurPage } from './our-page-text.js';
import { reassess } from './state/save.js';

const HOSTS_AT_ONCE = 8;
/** No further page is begun after this long, unless the caller has more time. The rest stay due. */
const TIME_FOR_PAGES = 20 * SECOND;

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
      const page = await context.store.ourPages.byUrl(url);
      if (!page) continue;
      const finding = await readOurPage(context, page, request).catch((error: unknown): OurPageReading => {
        context.log.error({ err: error, page: url }, 'Reading our page failed inside Smallprint');
        return { failure: 'Smallprint itself failed on this page. Its log has the cause.', retryAt: null };
      });
      if (finding === null) return;
      await record(context, url, finding);
    }
  };
  await pLimit(HOSTS_AT_ONCE).map(groupBy(distinct(urls), (url) => new URL(url).hostname).values(), readHost);
}

async function record({ store, clock }: Context, url: string, finding: OurPageReading): Promise<void> {
  await store.write(async (tx) => {
    const now = clock.now();
    const before = await tx.ourPages.byUrl(url);
    if (!before) return;
    const page = pageAfter(before, finding, now);
    const sameText = page.textHash === before.textHash;
    if ('text' in finding) {
      await tx.archive.keep(finding.text);
      await tx.ourPages.noteText(url, finding.text.hash, now, sameText && before.failure === null);
    }
    await tx.ourPages.save(page);
    await reassess(tx, await tx.claims.statedOn(url), now, !sameText || page.failure !== before.failure);
  });
}

/** A page that fails keeps its last text, and with it whatever was found outdated there. */
function pageAfter(page: OurPage, finding: OurPageReading, now: Instant): OurPage {
  if ('text' in finding) {
    const { text, statements } = finding;
    return { ...page, dueAt: now + DAY, readAt: now, textHash: text.hash, statements, failure: null, failures: 0 };
  }
  const failures = page.failures + 1;
  const dueAt = Math.min(Math.max(retryAfter(failures, now), finding.retryAt ?? now), now + DAY);
  return { ...page, dueAt, failure: storable(finding.failure), failures };
}
