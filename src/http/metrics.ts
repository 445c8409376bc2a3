import type { Context } from '../flows/context.js';
import type { Parts } from './health.js';
import type { ApiResponse } from './response.js';
import { throttled } from './throttled.js';

/** prom-client is loaded by the first scrape, since most installations never have one. */
export function metricsOf(context: Context, parts: Parts): () => Promise<ApiResponse> {
  let scrape: (() => Promise<ApiResponse>) | undefined;
  return throttled(context.clock, async () => {
    scrape ??= (await import('./prometheus.js')).scraperOf(context, parts);
    return scrape();
  });
}
