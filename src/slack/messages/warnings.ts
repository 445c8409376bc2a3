import type { Button, KnownBlock } from '@slack/types';
import { type Source, warningsOf } from '../../core/stored.js';
import { type Fix, type Warning, warningKey } from '../../core/warning.js';
import { clip, counted } from '../../core/words.js';
import { actions, type Blocks, button, commandButton, confirm, small } from '../blocks/layout.js';
import { bold, say } from '../blocks/text.js';

const MOST_WARNINGS = 3;
/** Slack shows about this much of a button. */
const LONGEST_LABEL = 40;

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

/** Nobody allows a host of which they have seen only the start. */
export function fixButton({ label, rule }: Fix, action: string, value: string): Button {
  const isCut = 'hosts' in rule && label.length > LONGEST_LABEL;
  return button(label, action, value, isCut ? { confirm: confirm('Change the rule?', label, 'Yes') } : {});
}

/** These action ids and values stay on posted cards for good. */
export function sourceWarningButtons({ id }: Source): Buttons {
  return ({ fix }, key) =>
    actions(
      fix ? fixButton(fix, 'fix_warning', `${id} ${key}`) : commandButton('Edit source', `edit #${id}`),
      button('Dismiss', 'dismiss_warning', `${id} ${key}`),
    );
}

export function sourceWarnings(source: Source): Blocks {
  return warningBlocks(warningsOf(source), sourceWarningButtons(source));
}
