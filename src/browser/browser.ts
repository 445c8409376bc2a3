import { setMaxListeners } from 'node:events';
import type { Fetcher } from '../fetch/types.js';
import { failures } from './failures.js';
import { defaultLimits, type Limits } from './limits.js';
import { DriverPool } from './pool.js';
import type { Program } from './program.js';
import type { Job, JobResult } from './protocol.js';
import { Responder } from './responder.js';
import type { Browser, PageToRender } from './types.js';

export interface BrowserOptions {
  program: Program | null;
  fetcher: Pick<Fetcher, 'request'>;
  limits?: Partial<Limits> | undefined;
}

/** Chromium, with no network but the fetcher. Nothing is started or loaded before the first page. */
export function createBrowser({ program, fetcher, limits: given }: BrowserOptions): Browser {
  const limits = { ...defaultLimits, ...given };
  const capacity = program === null ? 0 : 'address' in program ? 1 : limits.browsers;
  const pool = new DriverPool(Math.max(capacity, 1), limits.idleMs);
  const underWay = new Set<AbortController>();
  let closed = false;

  async function run(
    page: PageToRender,
    capture: Job['capture'],
    responder: Responder,
  ): Promise<JobResult | { kind: 'cut_off' }> {
    if (program === null) return { kind: 'failure', failure: failures.noBrowser() };
    if (closed || page.signal?.aborted) return { kind: 'cut_off' };
    const job = { program, limits, url: page.raw.url, language: page.language, capture };

    const over = new AbortController();
    const end = (): void => over.abort();
    setMaxListeners(0, over.signal);
    page.signal?.addEventListener('abort', end);
    underWay.add(over);
    try {
      return await pool.use(
        (driver) => driver.run(job, (request) => responder.respond(request, over.signal), over.signal),
        over.signal,
      );
    } catch (error) {
      if (over.signal.aborted) return { kind: 'cut_off' };
      throw error;
    } finally {
      end();
      underWay.delete(over);
      page.signal?.removeEventListener('abort', end);
    }
  }

  return {
    capacity,

    async render(page) {
      const responder = new Responder(fetcher, page, limits);
      const result = await run(page, 'document', responder);
      if (result.kind !== 'captured') return result;
      return {
        kind: 'rendered',
        raw: {
          body: result.bytes,
          contentType: 'text/html; charset=utf-8',
          url: page.raw.url,
          rendered: { missing: responder.missing() },
        },
        version: result.version,
        async screenshot() {
          const shot = await run(page, 'screenshot', new Responder(fetcher, page, limits, responder));
          return shot.kind === 'captured' ? shot.bytes : null;
        },
      };
    },

    close() {
      closed = true;
      for (const over of underWay) over.abort();
      return pool.close();
    },
  };
}
