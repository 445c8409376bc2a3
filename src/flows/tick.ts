import { announce, noteDeadlines } from './announce.js';
import { endAbsences } from './away.js';
import type { Context } from './context.js';
import { run } from './run.js';
import { stampIfDue } from './stamp.js';
import { summariseIfDue } from './summarise.js';
import { sweepIfDue } from './sweep/sweep.js';

/** All that time alone sets off. Each part looks at what is due, so ticking more often adds nothing. */
export async function tick(context: Context, signal?: AbortSignal): Promise<void> {
  await endAbsences(context);
  // Noted now, so that the summary has a lapse during an outage. It gets a message only if the run does not end it.
  await noteDeadlines(context);
  const report = await run(context, { signal });
  if (report && report.loaded > 0) context.log.info(report, 'A run ended');
  if (report) await announce(context);
  if (report) await stampIfDue(context);
  await sweepIfDue(context, { signal });
  // With a run open elsewhere, its holder announces and summarises once the results are in.
  if (report) await summariseIfDue(context);
}
