import type { KnownBlock } from '@slack/types';
import type { LoadResult } from '../../core/load.js';
import type { Source } from '../../core/stored.js';
import type { Instant } from '../../core/time.js';
import { loadInWords } from '../../core/event-words.js';
import { clip, nameOf } from '../../core/words.js';
import { sourceState } from '../../flows/state/source-state.js';
import { actions, button, message, type Rendered } from '../blocks/layout.js';
import { bold, lines, mention, quote, rich, sourceLink, time } from '../blocks/text.js';
import type { SlackContext } from '../context.js';
import { recordLine } from './fate.js';
import { claimsLine } from './stakes.js';

export async function renderGoneCard(
  { context: { store, calendar } }: SlackContext,
  id: string,
  at: Instant,
  load: LoadResult,
): Promise<Rendered> {
  const state = await sourceState(store, id, { evenRemoved: true });
  const { source } = state;
  const { spec } = source;
  const claims = await store.claims.restingOn([id]);
  const check = (await store.records.ofSource(id)).findLast((record) => record.act.kind === 'check' && record.at >= at);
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
    ending === null && goneButtons(state.pin(state.own)),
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
