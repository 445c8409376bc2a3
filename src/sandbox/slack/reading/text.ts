// What a person reads in a message or a view, as plain text.
import { SECOND } from '../../../core/time.js';
import { type Block, type Control, controlsIn } from '../blocks/blocks.js';
import type { Text } from '../blocks/composition.js';
import { type Element, hasFixedOptions } from '../blocks/elements.js';
import { type Inline, inlinesIn, type Paragraph } from '../blocks/rich-text.js';
import { Directory } from '../state/directory.js';
import { type DateSettings, formatDate } from './dates.js';
import { paragraphsOf } from './mrkdwn.js';

/** A message or a view. */
export interface Readable {
  title?: Text;
  text?: string;
  blocks?: Block[];
  files?: { title: string }[];
}

export interface TextSettings extends DateSettings {
  directory: Directory;
}

const DEFAULT_SETTINGS: TextSettings = { directory: new Directory(), timeZone: 'UTC' };

export function wordsOf(inline: Inline, settings: TextSettings): string {
  switch (inline.type) {
    case 'text':
      return inline.text;
    case 'link':
      return inline.text ?? inline.url;
    case 'user':
      return `@${settings.directory.nameOf(inline.user_id)}`;
    case 'usergroup':
      return `@${settings.directory.nameOf(inline.usergroup_id)}`;
    case 'channel':
      return `#${settings.directory.nameOf(inline.channel_id)}`;
    case 'broadcast':
      return `@${inline.range}`;
    case 'date':
      return formatDate(inline.timestamp * SECOND, inline.format, settings);
  }
}

function linesOf(paragraph: Paragraph, settings: TextSettings): string[] {
  const line = (inlines: Inline[]): string =>
    inlines.map((each) => (each.style?.strike ? `~~${wordsOf(each, settings)}~~` : wordsOf(each, settings))).join('');
  if (paragraph.type !== 'rich_text_list') return [line(paragraph.elements)];
  const { style, offset = 0, elements } = paragraph;
  return elements.map((item, index) => `${style === 'bullet' ? '•' : `${offset + index + 1}.`} ${line(item.elements)}`);
}

export const labelOf = (text: Text, settings = DEFAULT_SETTINGS): string =>
  paragraphsOf(text)
    .flatMap((paragraph) => linesOf(paragraph, settings))
    .join('\n');

/** A block's own text, without its elements. */
function paragraphsIn(block: Block): Paragraph[] {
  const from = (texts: (Text | undefined)[]): Paragraph[] => texts.flatMap((text) => (text ? paragraphsOf(text) : []));
  switch (block.type) {
    case 'section':
      return from([block.text, ...(block.fields ?? [])]);
    case 'header':
      return from([block.text]);
    case 'context':
      return from(block.elements);
    case 'input':
      return from([block.label, block.hint]);
    case 'rich_text':
      return block.elements;
    default:
      return [];
  }
}

function elementText(element: Element, settings: TextSettings): string[] {
  if (element.type === 'button') return [`[${labelOf(element.text)}]`];
  if (element.type !== 'radio_buttons' && element.type !== 'checkboxes') return [];
  return element.options.map(
    ({ text, description }) =>
      `○ ${labelOf(text, settings)}${description ? ` (${labelOf(description, settings)})` : ''}`,
  );
}

/** Without blocks, a message shows its `text`. With them, that is only the notification. */
export const shownBlocks = ({ blocks, text }: Readable): Block[] =>
  blocks?.length || !text
    ? (blocks ?? [])
    : [{ type: 'section', block_id: 'text', text: { type: 'mrkdwn', text, verbatim: true } }];

/** Struck-out text reads `~~so~~`, a button `[so]`, and an option of a list `○ so`. Dates are in UTC. */
export function textOf(readable: Readable, settings = DEFAULT_SETTINGS): string {
  const body = shownBlocks(readable).flatMap((block) => [
    ...paragraphsIn(block).flatMap((paragraph) => linesOf(paragraph, settings)),
    ...controlsIn([block]).flatMap(({ element }) => elementText(element, settings)),
  ]);
  const files = readable.files?.map(({ title }) => title) ?? [];
  return [...(readable.title ? [labelOf(readable.title)] : []), ...body, ...files].join('\n');
}

export const buttonsOf = ({ blocks }: Readable): string[] =>
  controlsIn(blocks).flatMap(({ element }) => (element.type === 'button' ? [labelOf(element.text)] : []));

/** The entries behind the "…" menus. */
export const menuOf = ({ blocks }: Readable): string[] =>
  controlsIn(blocks).flatMap(({ element }) => (element.type === 'overflow' ? choicesOf(element) : []));

const choicesOf = (element: Element): string[] =>
  hasFixedOptions(element) ? element.options.map(({ text }) => labelOf(text)) : [];

/** What a field is called on the screen. */
export function nameOfControl({ block, element }: Control): string {
  if (block.type === 'input') return labelOf(block.label);
  if ('placeholder' in element && element.placeholder) return labelOf(element.placeholder);
  return block.type === 'section' && block.text ? labelOf(block.text) : element.action_id;
}

/** Every link, mention and piece of text, in the blocks and in the notification. */
export function inlinesOf({ blocks = [], text = '' }: Readable): Inline[] {
  const optionTexts = controlsIn(blocks).flatMap(({ element }) =>
    (hasFixedOptions(element) ? element.options : []).map((option) => option.text),
  );
  const texts: Text[] = [{ type: 'mrkdwn', text, verbatim: true }, ...optionTexts];
  return [...blocks.flatMap(paragraphsIn), ...texts.flatMap(paragraphsOf)].flatMap(inlinesIn);
}

/** The ids of the people and groups who are mentioned. */
export const mentionsOf = (readable: Readable): string[] => [
  ...new Set(
    inlinesOf(readable).flatMap((each) =>
      each.type === 'user' ? [each.user_id] : each.type === 'usergroup' ? [each.usergroup_id] : [],
    ),
  ),
];

/** The addresses that a reader can follow, those of buttons included. */
export const linksOf = (readable: Readable): string[] => [
  ...new Set(
    [...inlinesOf(readable), ...controlsIn(readable.blocks).map(({ element }) => element)].flatMap((each) =>
      'url' in each && each.url ? [each.url] : [],
    ),
  ),
];

export type Match = string | RegExp;
export const matches = (text: string, match: Match): boolean =>
  typeof match === 'string' ? text.includes(match) : text.search(match) >= 0;
