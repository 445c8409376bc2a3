import { backlogInWords } from '../../core/event-words.js';
import { clip, counted } from '../../core/words.js';
import type { Context } from '../../flows/context.js';
import { overviewOf } from '../../flows/views/overview.js';
import { type Blocks, section } from '../blocks/layout.js';
import { bold, say, time } from '../blocks/text.js';

/** The totals, and any trouble with delivering messages. */
export async function overview(context: Context): Promise<Blocks> {
  const { all, paused, lapsed, failing, open, backlog } = await overviewOf(context);
  const held = backlog.filter(({ error }) => error !== null).slice(0, 3);
  const totals = `: ${open} to review, ${failing} failing, ${lapsed} lapsed${paused > 0 ? `, ${paused} paused` : ''}.`;
  return [
    all === 0
      ? section('Nothing is watched yet. Begin with /monitor add.')
      : say(bold(counted(all, 'source')), totals, ' As of ', time(context.clock.now(), context.calendar), '.'),
    ...held.map((waiting) => say(bold('Undelivered: '), clip(backlogInWords(waiting, context.calendar), 400))),
  ];
}
