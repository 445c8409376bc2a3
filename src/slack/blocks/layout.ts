import type {
  ActionsBlock,
  Button,
  ConfirmationDialog,
  KnownBlock,
  ModalView,
  PlainTextOption,
  SectionBlockAccessory,
} from '@slack/types';
import { clip } from '../../core/words.js';
import { escaped } from './escaping.js';
import { type Absent, plain, present } from './text.js';

export type Blocks = (KnownBlock | Absent)[];

/** A message, ready to post. `text` is what a notification shows. */
export interface Rendered {
  text: string;
  blocks: KnownBlock[];
}

/** Keeps Slack from formatting a post's text, and from visiting its links. */
export const UNADORNED = { parse: 'none', mrkdwn: false, unfurl_links: false, unfurl_media: false } as const;

/** Slack does not say how large a message may be. This much JSON is known to pass. */
const MESSAGE_BUDGET = 7800;
const MOST_MESSAGE_BLOCKS = 50;

export function message(notification: string, blocks: Blocks): Rendered {
  return { text: escaped(clip(notification, 300)), blocks: present(blocks) };
}

/** One sentence as a whole message. */
export function saying(text: string): Rendered {
  return message(text, [section(text)]);
}

/** The message that shows the most items, up to `most`, and still fits. */
export function fitted(most: number, showing: (count: number) => Rendered): Rendered {
  for (let count = most; ; count -= Math.max(1, Math.floor(count / 25))) {
    const rendered = showing(Math.max(count, 0));
    const { blocks } = rendered;
    if (count <= 0 || (blocks.length <= MOST_MESSAGE_BLOCKS && JSON.stringify(blocks).length <= MESSAGE_BUDGET))
      return rendered;
  }
}

export function header(text: string): KnownBlock {
  return { type: 'header', text: plain(text, 150) };
}

export function section(text: string, accessory?: SectionBlockAccessory | Absent): KnownBlock {
  return { type: 'section', text: plain(text), ...(accessory && { accessory }) };
}

export function small(...sentences: (string | Absent)[]): KnownBlock | null {
  const text = present(sentences).join(' ');
  return text === '' ? null : { type: 'context', elements: [plain(text)] };
}

export const divider: KnownBlock = { type: 'divider' };

export function actions(...elements: (ActionsBlock['elements'][number] | Absent)[]): KnownBlock | null {
  const shown = present(elements);
  return shown.length === 0 ? null : { type: 'actions', elements: shown };
}

/** Slack refuses two buttons with one action id in a block, so `action` may end in `:anything`, which routing ignores. */
export function button(
  label: string,
  action: string,
  value: string,
  extras: Pick<Button, 'style' | 'confirm'> = {},
): Button {
  return { type: 'button', text: plain(label, 75), action_id: action, ...(value !== '' && { value }), ...extras };
}

/** Does what `/monitor` would with this line. */
export function commandButton(label: string, line: string, extras?: Pick<Button, 'style' | 'confirm'>): Button {
  return button(label, `command:${line.slice(0, 200)}`, line, extras);
}

export function confirm(title: string, text: string, yes: string): ConfirmationDialog {
  return { title: plain(title, 100), text: plain(text, 300), confirm: plain(yes, 30), deny: plain('Cancel') };
}

export function option(label: string, value: string, description?: string): PlainTextOption {
  return { text: plain(label, 75), value, ...(description !== undefined && { description: plain(description, 75) }) };
}

/** What happens when a dialog is submitted, and what its handler needs to know then. */
interface Submission {
  label: string;
  handler: string;
}

export function modal(title: string, blocks: Blocks, state: object = {}, submission?: Submission): ModalView {
  return {
    type: 'modal',
    title: plain(title, 24),
    close: plain(submission ? 'Cancel' : 'Close'),
    ...(submission && { submit: plain(submission.label, 24), callback_id: submission.handler }),
    private_metadata: JSON.stringify(state),
    blocks: present(blocks),
  };
}
