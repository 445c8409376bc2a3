import type { KnownBlock } from '@slack/types';
import type { Calendar } from '../../core/calendar.js';
import { loadInWords } from '../../core/event-words.js';
import type { LoadResult } from '../../core/load.js';
import type { Source } from '../../core/stored.js';
import type { Instant } from '../../core/time.js';
import { clip, nameOf } from '../../core/words.js';
import type { NoticeView } from '../../flows/views/notices.js';
import { actions, button, message, type Rendered } from '../blocks/layout.js';
import { bold, lines, mention, quote, rich, sourceLink, time } from '../blocks/text.js';
import { recordLine } from './outcome-lines.js';
import { claimsLine } from './source-lines.js';

export function renderGoneCard(
  { source, at, pin, claims, check }: NoticeView,
  load: LoadResult,
  calendar: Calendar,
): Rendered {
  const { spec } = source;
  const ending = endingOf(source, at);
  const owner = ending === null && spec.owner !== undefined ? [' · ', mention(spec.owner)] : [];

  return message(`${nameOf(spec)} looks gone`, [
    rich(
      lines([sourceLink(spec), ' looks gone', ...owner], [clip(loadInWords(load), 600)]),
      load.excerpt !== null && quote(load.excerpt),
    ),
    rich(
      lines(
        ['Seen ', time(load.at, calendar)],
        ending === null && claimsLine(claims),
        check && recordLine(check, calendar),
        ending !== null && [bold(ending)],
      ),
    ),
    ending === null && goneButtons(pin),
  ]);
}

export function goneButtons(pin: string): KnownBlock | null {
  return actions(
    button('Offer ended', 'offer_ended', pin),
    button('New address', 'new_address', pin),
    button('Fix rule', 'fix_rule', pin),
    button('Checked by hand', 'checked', pin),
  );
}

function endingOf({ removedAt, spec, health }: Source, noticedAt: Instant): string | null {
  if (removedAt !== null) return 'This source is no longer watched.';
  if (spec.paused) return 'This source is paused.';
  if (health.failingSince === null || health.failingSince > noticedAt) return 'The page was read again since.';
  return health.lookedGone ? null : 'The source was edited, and is tried again.';
}
