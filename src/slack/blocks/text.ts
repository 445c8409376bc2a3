import type {
  PlainTextElement,
  RichTextBlock,
  RichTextBlockElement,
  RichTextElement,
  RichTextSection,
} from '@slack/types';
import type { Calendar } from '../../core/calendar.js';
import { CHANNEL_ID, isGroupId, isPersonId } from '../../core/slack-ids.js';
import type { SourceSpec } from '../../core/source.js';
import type { Instant } from '../../core/time.js';
import { clip, nameOf, when } from '../../core/words.js';

// Outside text goes only into rich text and plain text, where Slack shows it as it is. Nothing here makes mrkdwn.

/** A string is plain text, and whatever is falsy is left out. */
export type Inline = RichTextElement | string | Absent;
export type Absent = false | null | undefined;

export function present<Item>(items: readonly (Item | Absent | '')[]): Item[] {
  return items.filter((item): item is Item => Boolean(item));
}

export function plain(text: string, max = 3000): PlainTextElement {
  return { type: 'plain_text', text: clip(text, max).trim() || '–', emoji: false };
}

const styled =
  (style: 'bold' | 'italic' | 'strike' | 'code') =>
  (text: string): Inline =>
    text !== '' && { type: 'text', text, style: { [style]: true } };

export const bold = styled('bold');
export const italic = styled('italic');
export const struck = styled('strike');
export const code = styled('code');

export function link(url: string, text: string): Inline {
  return { type: 'link', url, text };
}

/** A source's name, leading to its page. */
export function sourceLink(spec: SourceSpec, max = 150): Inline {
  return { type: 'link', url: spec.url, text: clip(nameOf(spec), max), style: { bold: true } };
}

/** Whatever is not the id of a person, a group or a channel stays text. */
export function mention(id: string): Inline {
  if (CHANNEL_ID.test(id)) return { type: 'channel', channel_id: id };
  if (isGroupId(id)) return { type: 'usergroup', usergroup_id: id };
  return isPersonId(id) ? { type: 'user', user_id: id } : id;
}

/** Each reader sees it in their own time zone. */
export function time(instant: Instant, calendar: Calendar): Inline {
  return {
    type: 'date',
    timestamp: Math.floor(instant / 1000),
    format: '{date_short}, {time}',
    fallback: when(instant, calendar),
  };
}

function elementsOf(inlines: Inline[]): RichTextElement[] {
  const elements: RichTextElement[] = [];
  for (const inline of present(inlines)) {
    const last = elements.at(-1);
    if (typeof inline !== 'string') elements.push(inline);
    else if (last?.type === 'text' && !last.style) last.text += inline;
    else elements.push({ type: 'text', text: inline });
  }
  return elements.length > 0 ? elements : [{ type: 'text', text: ' ' }];
}

export function paragraph(...inlines: Inline[]): RichTextSection {
  return { type: 'rich_text_section', elements: elementsOf(inlines) };
}

export function quote(...inlines: Inline[]): RichTextBlockElement {
  return { type: 'rich_text_quote', elements: elementsOf(inlines) };
}

export function bullets(items: Inline[][]): RichTextBlockElement | null {
  return items.length === 0
    ? null
    : { type: 'rich_text_list', style: 'bullet', elements: items.map((item) => paragraph(...item)) };
}

export function joined(parts: (Inline[] | Absent)[], separator: string): Inline[] {
  return present(parts).flatMap((part, index) => (index === 0 ? part : [separator, ...part]));
}

/** One paragraph with a line for each part. */
export function lines(...parts: (Inline[] | Absent)[]): RichTextSection | null {
  return present(parts).length === 0 ? null : paragraph(...joined(parts, '\n'));
}

export function rich(...parts: (RichTextBlockElement | Absent)[]): RichTextBlock | null {
  const elements = present(parts);
  return elements.length === 0 ? null : { type: 'rich_text', elements };
}

export function say(...inlines: Inline[]): RichTextBlock {
  return { type: 'rich_text', elements: [paragraph(...inlines)] };
}
