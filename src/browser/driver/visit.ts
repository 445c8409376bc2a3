import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import type { Browser, BrowserContext, CDPSession, Page } from 'playwright-core';
import { z } from 'zod';
import { abortable } from '../../fetch/abortable.js';
import { failures, RenderingFailed } from '../failures.js';
import type { Job, JobResult } from '../protocol.js';
import { watchMemory } from './chromium.js';
import { type Ask, Interceptor } from './interceptor.js';
import { renderedDocument } from './snapshot.js';

const IN_PAGE = fileURLToPath(new URL('in-page.js', import.meta.url));
const VIEWPORT = { width: 1280, height: 900 };
const MAX_SCREENSHOT_HEIGHT = 16_000;
const STILL_MS = 500;
const POLL_MS = 40;

/** Opens one page in a context that keeps nothing, and captures it. After a rejection the browser must be ended. */
export async function visit(browser: Browser, job: Job, ask: Ask): Promise<JobResult> {
  const session = await browser.newBrowserCDPSession();
  const context = await browser.newContext({
    viewport: VIEWPORT,
    locale: job.language ?? 'en-US',
    // The text must not depend on where Smallprint runs.
    timezoneId: 'UTC',
    reducedMotion: 'reduce',
    serviceWorkers: 'block',
    acceptDownloads: false,
  });
  // We are about to answer all requests of the browser, which must be nobody else's.
  const { browserContextIds } = await session.send('Target.getBrowserContexts');
  if (browserContextIds.length > 1) throw new RenderingFailed(failures.inUse());

  const captured = await show(context, session, job, ask);
  await context.close();
  await session.detach();
  return typeof captured === 'string'
    ? { kind: 'moved', url: captured }
    : { kind: 'captured', bytes: captured, version: browser.version() };
}

/** Gives what was captured, or the address to which the page has moved. */
async function show(context: BrowserContext, session: CDPSession, job: Job, ask: Ask): Promise<Uint8Array | string> {
  const { settleMs, captureMs, memoryBytes, documentBytes } = job.limits;
  await context.addInitScript({ path: IN_PAGE });
  const page = await context.newPage();
  context.on('page', (popup) => void popup.close().catch(() => undefined));
  const pageSession = await context.newCDPSession(page);
  const { targetInfo } = await pageSession.send('Target.getTargetInfo');
  const requests = new Interceptor(session, targetInfo.targetId, ask);
  await session.send('Fetch.enable');

  const read = async (): Promise<Uint8Array> => {
    await page.goto(job.url, { waitUntil: 'commit', timeout: 0 });
    await settle(page, requests, AbortSignal.timeout(settleMs));
    if (await page.evaluate('document.readyState === "loading"')) throw new RenderingFailed(failures.unfinished());
    if (job.capture === 'screenshot') return screenshot(page);
    const document = Buffer.from(await renderedDocument(page, pageSession));
    if (document.length > documentBytes) throw new RenderingFailed(failures.tooLarge(documentBytes));
    return document;
  };

  const over = new AbortController();
  try {
    return await Promise.race([
      read(),
      requests.moved,
      new Promise<never>((_, reject) => page.once('crash', () => reject(new RenderingFailed(failures.crashed())))),
      setTimeout(settleMs + captureMs, undefined, over).then(() =>
        Promise.reject(new RenderingFailed(failures.busy())),
      ),
      ...('path' in job.program ? [watchMemory(session, memoryBytes, over.signal)] : []),
    ]);
  } finally {
    over.abort();
  }
}

/** Returns once no request is open and every frame has been still for a while, or when the time is up. */
async function settle(page: Page, requests: Interceptor, timeUp: AbortSignal): Promise<void> {
  while (!timeUp.aborted) {
    await setTimeout(POLL_MS);
    if (requests.isLoading) continue;
    // A frame whose document was refused has no address, and would never answer.
    const frames = page.frames().filter((frame) => frame.url() !== '');
    const steps = frames.map((frame) =>
      frame.evaluate(`globalThis.smallprintStep?.(${requests.answered})`).then(
        (stillMs) => z.number().catch(Infinity).parse(stillMs),
        // It is being replaced or removed.
        () => 0,
      ),
    );
    const still = await abortable(Promise.all(steps), timeUp).catch(() => [0]);
    if (page.isClosed()) throw new RenderingFailed(failures.crashed());
    if (requests.isIdle && Math.min(...still, performance.now() - requests.lastAnswerAt) >= STILL_MS) return;
  }
}

function screenshot(page: Page): Promise<Buffer> {
  const clip = { x: 0, y: 0, width: VIEWPORT.width, height: MAX_SCREENSHOT_HEIGHT };
  return page.screenshot({ type: 'jpeg', quality: 70, fullPage: true, clip, animations: 'disabled', timeout: 0 });
}
