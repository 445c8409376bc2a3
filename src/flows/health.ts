import { causeOf } from '../core/errors.js';
import { backlogInWords } from '../core/event-words.js';
import type { Backlog, Medium } from '../core/outbox.js';
import { type Instant, MINUTE } from '../core/time.js';
import { when } from '../core/words.js';
import type { Context } from './context.js';
import { offlineSince } from './offline.js';

const LONGEST_TICK_GAP = 10 * MINUTE;
/** What a tick may need besides its run. */
const TICK_MARGIN = 5 * MINUTE;

/**
 * A message is stuck once it has waited this long while nothing in its lane got through. So a refused token or channel
 * shows, and neither a passing rate limit nor a long queue that moves does.
 */
const STUCK_AFTER = 5 * MINUTE;
/** It is also stuck if others get through, but it has failed this often in a row. */
const STUCK_ATTEMPTS = 10;

/** A reason why the bot is not doing its job. */
export interface HealthProblem {
  part: 'database' | 'tick' | 'outbox' | 'network' | 'slack';
  cause: string;
}

export function tickProblems({ clock, calendar, policy }: Context, lastTick: Instant): HealthProblem[] {
  const overdue = clock.now() - lastTick >= Math.max(LONGEST_TICK_GAP, policy.runBudgetMs + TICK_MARGIN);
  return overdue ? [{ part: 'tick', cause: `No tick has finished since ${when(lastTick, calendar)}.` }] : [];
}

export function noteTick({ store, clock }: Context): Promise<void> {
  return store.timestamps.set('tick', clock.now());
}

/** When any bot last finished a tick on this database. */
export function lastTickOfAnyBot({ store }: Context): Promise<Instant | null> {
  return store.timestamps.get('tick');
}

export function stuckMessages({ store, clock }: Context, media: Medium[]): Promise<Backlog[]> {
  return store.monitoring.stuck(media, clock.now() - STUCK_AFTER, STUCK_ATTEMPTS);
}

/** Throws if the database takes no writes. */
export function tryWrite({ store, clock }: Context): Promise<void> {
  return store.write((tx) => tx.timestamps.set('health', clock.now()));
}

/** Tries a real write, and looks for messages that are stuck in one of the media, and for loads that cannot go out. */
export async function storeProblems(context: Context, media: Medium[]): Promise<HealthProblem[]> {
  try {
    await tryWrite(context);
    // A failing health check may take the bot out of service, and somebody else's receiver is no reason for that.
    const stuck = await stuckMessages(
      context,
      media.filter((medium) => medium !== 'webhook'),
    );
    const offline = await offlineSince(context);
    const problems = stuck.map((backlog): HealthProblem => ({
      part: 'outbox',
      cause: backlogInWords(backlog, context.calendar),
    }));
    if (offline !== null)
      problems.push({ part: 'network', cause: `No site could be reached since ${when(offline, context.calendar)}.` });
    return problems;
  } catch (error) {
    return [{ part: 'database', cause: `A write failed: ${causeOf(error)}` }];
  }
}
