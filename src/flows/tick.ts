import { announce } from './announce.js';
import type { Context } from './context.js';
import { run } from './run.js';
import { summariseIfDue } from './summarise.js';
import { sweepIfDue } from './sweep/sweep.js';

/** All that time alone sets off. Each part looks at what is due, so ticking more often adds nothing. */
export async function tick(context: Context, signal?: AbortSignal): Promise<void> {
  // First, so that a lapse during an outage is told even though the run is about to end it.
  await announce(context);
  const report = await run(context, { signal });
  if (report && report.loaded > 0) {
    context.log.info(report, 'A run ended');
    await announce(context);
  }
  await sweepIfDue(context, { signal });
  // With a run open elsewhere, its holder makes the summary once the results are in.
  if (report) await summariseIfDue(context);
}
