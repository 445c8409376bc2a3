import type { KnownBlock } from '@slack/types';
import { type Source, warningsOf } from '../../core/stored.js';
import { type Warning, warningKey } from '../../core/warning.js';
import { clip, counted } from '../../core/words.js';
import { actions, type Blocks, button, commandButton, small } from '../blocks/layout.js';
import { bold, say } from '../blocks/text.js';

const MOST_WARNINGS = 3;

type Buttons = (warning: Warning, key: string) => KnownBlock | null;

/** Each warning in words, above its buttons. */
export function warningBlocks(warnings: Warning[], buttonsFor: Buttons, lead = 'Warning'): Blocks {
  const more = warnings.length - MOST_WARNINGS;
  return [
    ...warnings
      .slice(0, MOST_WARNINGS)
      .flatMap((warning) => [
        say(bold(`${lead}: `), clip(warning.message, 400)),
        buttonsFor(warning, warningKey(warning)),
      ]),
    small(more > 0 && `And ${counted(more, 'more warning')}, once these are dealt with.`),
  ];
}

/** These action ids and values stay on posted cards for good. */
export function sourceWarningButtons({ id }: Source): Buttons {
  return ({ fix }, key) =>
    actions(
      fix ? button(fix.label, 'fix_warning', `${id} ${key}`) : commandButton('Edit source', `edit #${id}`),
      button('Dismiss', 'dismiss_warning', `${id} ${key}`),
    );
}

export function sourceWarnings(source: Source): Blocks {
  return warningBlocks(warningsOf(source), sourceWarningButtons(source));
}
