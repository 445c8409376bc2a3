import { OFFLINE_IN_WORDS } from '../../core/event-words.js';
import type { Load } from '../../core/load.js';
import { isFailure } from '../../core/outcome.js';
import { isLoaded } from '../../core/schedule.js';
import { counted } from '../../core/words.js';
import { announce } from '../../flows/announce.js';
import { runWhenFree } from '../../flows/run.js';
import { summariseNow } from '../../flows/summarise.js';
import { sweepIfDue } from '../../flows/sweep/sweep.js';
import { knownSources } from '../../flows/views/status.js';
import { summaryAsText, summaryInWords } from '../../present/summary.js';
import type { Output } from '../output.js';
import type { Session } from '../session.js';
import { onInterrupt } from '../signals.js';

export async function check(
  session: Session,
  ids: string[],
  flags: { force?: boolean; summary?: boolean },
): Promise<void> {
  const { output } = session;
  await session.withContext(
    async (context) => {
      for (const { id, spec } of await knownSources(context, ids)) {
        if (!isLoaded(spec)) output.note(`${id} is ${spec.paused ? 'paused' : 'manual'}, so it is not loaded.`);
      }
      await announce(context);
      const options = {
        only: ids.length > 0 ? ids : undefined,
        force: flags.force,
        onLoad: (load: Load) => print(output, load),
      };
      const { signal, release } = onInterrupt();
      const onWait = (): void => output.note('Waiting for the run that is open…');
      const { loaded, leftOver, offline } = await runWhenFree(context, { ...options, signal }, onWait).finally(release);
      await announce(context);
      await sweepIfDue(context, { signal, evictNow: true });

      if (offline) output.note(OFFLINE_IN_WORDS);
      else if (leftOver > 0)
        output.note(`${counted(leftOver, 'source')} did not fit the run, or must wait for the site, and stayed due.`);
      else if (loaded === 0)
        output.note(flags.force ? 'Nothing was loaded.' : 'Nothing is due. To load now, add --force.');
      if (flags.summary) output.aside(summaryAsText(summaryInWords(await summariseNow(context), context.calendar)));
    },
    { alwaysDeliver: true },
  );
}

function print(output: Output, { source, outcome, reason, message, version, excerpt }: Load): void {
  const quoted = excerpt === null ? '' : `\n${excerpt.replace(/^/gm, '    > ')}`;
  output.row(
    { source, outcome, reason, message, fingerprint: isFailure(outcome) ? null : version },
    `${source}: ${outcome}${reason === null ? '' : ` (${reason}). ${message ?? ''}`}${quoted}`,
  );
}
