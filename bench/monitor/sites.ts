import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { type Page, urlOf } from './pages.js';
import { ask } from './processes.js';

/** The two editions of a page differ in their markup, and not in their terms. */
export type Edition = 0 | 1;
export type Workload = 'new markup' | 'same bytes';

export const editionFor = (workload: Workload, last: Edition) =>
  (workload === 'new markup' ? 1 - last : last) as Edition;

/** Serves the pages over HTTPS on loopback, compressed and without validators. */
export async function startSites(pages: Page[], sources: number, pagesAHost: number) {
  const child = fork(new URL('site-process.ts', import.meta.url), { serialization: 'advanced' });
  const address = await ask<{ port: number; ca: string }>(child, { pages, sources, pagesAHost });
  return {
    ...address,
    pages: pages.length,
    /** The address and selectors of a source. */
    source(index: number) {
      const { select, remove } = pages[index % pages.length];
      return { url: urlOf(index, pagesAHost), select, remove };
    },
    /** Fails unless `work` fetches as many pages as it should. */
    async serving<Result>(edition: Edition, expected: number, work: () => Promise<Result>) {
      await ask(child, edition);
      const result = await work();
      assert.equal(await ask(child, edition), expected, 'pages fetched');
      return result;
    },
    close: () => child.disconnect(),
  };
}

export type Sites = Awaited<ReturnType<typeof startSites>>;
