import type { CDPSession } from 'playwright-core';
import { SECOND } from '../../core/time.js';
import type { PageRequest, PageResponse } from '../protocol.js';

/** A request that is open for longer is most likely waiting for news, and the page's timers need not wait for it. */
const SLOW_REQUEST = 5 * SECOND;

export type Ask = (request: PageRequest) => Promise<PageResponse | null>;

/**
 * Hands every request of the browser to `ask`. It listens to the whole browser, since a page's own session misses
 * those of other sites' frames, and Playwright's routes miss the hop after a redirect.
 */
export class Interceptor {
  /** How many requests have been answered, and when the last one was. */
  answered = 0;
  lastAnswerAt = performance.now();
  /** Resolves with the address if the page navigates away. */
  readonly moved: Promise<string>;
  private readonly openSince = new Map<string, number>();

  constructor(
    private readonly session: CDPSession,
    mainFrame: string,
    private readonly ask: Ask,
  ) {
    let opened = false;
    this.moved = new Promise((resolve) => {
      session.on('Fetch.requestPaused', ({ requestId, request, frameId, resourceType }) => {
        const { url, method, headers, postDataEntries } = request;
        const isPage = frameId === mainFrame && resourceType === 'Document';
        if (isPage && opened) {
          if (method === 'GET') resolve(url);
          void this.reply(requestId, null);
          return;
        }
        opened ||= isPage;
        void this.answer(requestId, {
          url,
          method,
          headers: Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value])),
          body: postDataEntries
            ? Buffer.concat(postDataEntries.map(({ bytes = '' }) => Buffer.from(bytes, 'base64')))
            : null,
          type: isPage ? 'Page' : resourceType,
        });
      });
    });
  }

  get isIdle(): boolean {
    return this.openSince.size === 0;
  }

  /** Whether a request is open that should be answered soon. */
  get isLoading(): boolean {
    return [...this.openSince.values()].some((since) => performance.now() - since < SLOW_REQUEST);
  }

  private async answer(id: string, request: PageRequest): Promise<void> {
    this.openSince.set(id, performance.now());
    const response = await this.ask(request);
    await this.reply(id, response);
    this.openSince.delete(id);
    if (!response) return;
    this.answered++;
    this.lastAnswerAt = performance.now();
  }

  private async reply(requestId: string, response: PageResponse | null): Promise<void> {
    try {
      if (response) {
        await this.session.send('Fetch.fulfillRequest', {
          requestId,
          responseCode: response.status,
          // Chromium refuses a status for which it has no phrase of its own.
          responsePhrase: 'Answered',
          responseHeaders: response.headers.map(([name, value]) => ({ name, value })),
          body: Buffer.from(response.body).toString('base64'),
        });
      } else {
        // Any other reason would put an error page in place of a frame, or of the page.
        await this.session.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
      }
    } catch {
      // The page has withdrawn the request, or is closed, or Chromium will not take the answer.
      if (response) await this.reply(requestId, null);
    }
  }
}
