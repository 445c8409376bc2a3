import type { KnownBlock } from '@slack/types';
import { keysOf, type SourceChanges } from '../../../core/declared.js';
import { distinct } from '../../../core/lists.js';
import { Refusal } from '../../../core/refusal.js';
import { approvalsOf } from '../../../core/review/approval.js';
import { type Rule, watchKinds } from '../../../core/rule.js';
import { isGroupId } from '../../../core/slack-ids.js';
import type { SourceSpec } from '../../../core/source.js';
import { readAddress } from '../../../core/url.js';
import { choice, input, MAX_INPUT_LENGTH, textInput } from '../../blocks/inputs.js';
import { type Blocks, option, small } from '../../blocks/layout.js';
import type { Form } from '../../interaction/form.js';
import { NESTED_KEYS, nestedKeysAsYaml, nestedKeysIn } from './nested-keys.js';

/** One input of the source dialog: how it shows a source, and how it changes one. */
interface Field {
  name: string;
  advanced: boolean | ((spec: SourceSpec) => boolean);
  draw(spec: SourceSpec): KnownBlock | null;
  /** Only asked of an input that was changed. */
  read(typed: string | undefined, before: SourceSpec | undefined): SourceChanges;
}

type Shape = 'text' | 'long' | 'lines' | 'patterns' | 'number';

function typed(
  name: keyof SourceSpec | keyof Rule,
  label: string,
  shape: Shape,
  options: { hint?: string; advanced?: Field['advanced']; inRule?: boolean } = {},
): Field {
  const { hint, advanced = true, inRule = false } = options;
  const isList = shape === 'lines' || shape === 'patterns';
  const entriesOf = (spec: SourceSpec | undefined): string[] => [keysOf(spec ?? {})[name] ?? []].flat().map(String);
  const shown = (entry: string): string =>
    shape === 'patterns' ? patternOnOneLine(entry) : entry.trim().replaceAll('\n', ' ');
  const valueIn = (text: string, before: SourceSpec | undefined): unknown => {
    if (!isList) return shape === 'number' && /^\d+$/.test(text) ? Number(text) : text;
    const lines = text.split('\n').filter((line) => line.trim() !== '');
    return lines.map((line) => entriesOf(before).find((entry) => shown(entry) === line) ?? line);
  };
  return {
    name,
    advanced,
    draw(spec) {
      const value = (isList ? entriesOf(spec).map(shown) : entriesOf(spec)).join('\n');
      return textOrNote(name, label, { value, hint, multiline: isList || shape === 'long' });
    },
    read(text, before) {
      const change = { [name]: text === undefined ? null : valueIn(text, before) };
      return inRule ? { rule: change } : change;
    },
  };
}

/** Slack trims what is typed, and a space at either end matters in a pattern. */
function patternOnOneLine(pattern: string): string {
  const line = pattern.replaceAll('\n', '\\n');
  return line === line.trim() ? line : `(?:${line})`;
}

function textOrNote(
  name: string,
  label: string,
  options: { value: string; hint: string | undefined; multiline: boolean },
): KnownBlock | null {
  return options.value.length > MAX_INPUT_LENGTH
    ? small(`“${label}” is too long to edit in Slack, and stays as it is.`)
    : textInput(name, label, { ...options, optional: true });
}

export function addressFrom(typed: string): string {
  const address = readAddress(typed);
  if ('problem' in address) throw new Refusal('invalid', `url: ${address.problem}`, 'url');
  return address.url;
}

const url: Field = {
  name: 'url',
  advanced: false,
  draw: (spec) => textInput('url', 'Address', { value: spec.url }),
  read: (text) => ({ url: addressFrom(text ?? '') }),
};

const owner: Field = {
  name: 'owner',
  advanced: false,
  draw: (spec) =>
    input(
      'owner',
      'Owner',
      { type: 'users_select', ...(spec.owner && !isGroupId(spec.owner) && { initial_user: spec.owner }) },
      {
        optional: true,
        hint: isGroupId(spec.owner)
          ? 'A group owns it now. Choose a person to replace it.'
          : 'Mentioned on its cards, and warned before it lapses.',
      },
    ),
  read: (user, before) => (user === undefined && isGroupId(before?.owner) ? {} : { owner: user ?? null }),
};

const channel: Field = {
  name: 'channel',
  advanced: true,
  draw: (spec) =>
    input(
      'channel',
      'Its own channel',
      {
        type: 'conversations_select',
        filter: { include: ['public', 'private'] },
        ...(spec.channel && { initial_conversation: spec.channel }),
      },
      {
        optional: true,
        hint: 'Invite Smallprint to it.',
      },
    ),
  read: (id) => ({ channel: id ?? null }),
};

const INTERVALS: Record<string, string> = {
  '1h': 'Every hour',
  '6h': 'Every 6 hours',
  '1d': 'Every day',
  '1w': 'Every week',
};

const every: Field = {
  name: 'every',
  advanced: false,
  draw(spec) {
    const choices = distinct([...Object.keys(INTERVALS), spec.every]).map((interval) =>
      option(INTERVALS[interval] ?? `Every ${interval}`, interval),
    );
    return choice('every', 'How often', choices, { value: spec.every, compact: true });
  },
  read: (interval) => ({ every: interval ?? null }),
};

const KINDS: Record<Rule['watch'], string> = {
  auto: 'Its text, whatever the format',
  text: 'The text of a web page',
  pdf: 'The text of a PDF',
  json: 'Values in JSON',
  markup: 'HTML with its attributes',
  bytes: 'Any change to a file',
  sentinels: 'New items of an index or feed',
  manual: 'Nothing: we check it by hand',
};

const watch: Field = {
  name: 'watch',
  advanced: true,
  draw: (spec) =>
    choice(
      'watch',
      'What to watch',
      watchKinds.map((kind) => option(KINDS[kind], kind)),
      { value: spec.rule.watch, compact: true },
    ),
  read: (kind) => ({ rule: { watch: kind ?? null } }),
};

const order: Field = {
  name: 'order',
  advanced: true,
  draw: (spec) =>
    choice('order', 'When lines only move', [option('That is a change', 'keep'), option('Ignore it', 'ignore')], {
      value: spec.rule.order ?? 'keep',
      compact: true,
    }),
  read: (how) => ({ rule: { order: how ?? null } }),
};

const approvals: Field = {
  name: 'approvals',
  advanced: true,
  draw: (spec) =>
    choice('approvals', 'Who must accept a change', [option('One person', '1'), option('Two people', '2')], {
      value: String(approvalsOf(spec)),
      compact: true,
      hint: 'Going back to one waits for a second person to agree.',
    }),
  read: (count) => ({ approvals: Number(count) }),
};

const render: Field = {
  name: 'render',
  advanced: true,
  draw: (spec) =>
    choice(
      'render',
      'How to load it',
      [option('Without a browser', 'plain'), option('In a browser, with its scripts', 'browser')],
      {
        value: spec.rule.render ? 'browser' : 'plain',
        compact: true,
      },
    ),
  read: (how) => ({ rule: { render: how === 'browser' } }),
};

const more: Field = {
  name: 'more',
  advanced: true,
  draw(spec) {
    const value = nestedKeysAsYaml(spec.rule);
    const hint = `In YAML: ${NESTED_KEYS.join(', ')}.`;
    return textOrNote('more', 'More of the rule', { value, hint, multiline: true });
  },
  read: (text) => ({
    rule: { ...Object.fromEntries(NESTED_KEYS.map((key) => [key, null])), ...nestedKeysIn(text ?? '{}') },
  }),
};

const inRule = true;
const fields: Field[] = [
  url,
  typed('name', 'Name', 'text', { advanced: false }),
  typed('anchors', 'Must contain', 'lines', {
    inRule,
    advanced: false,
    hint: 'Such as the offer’s name, one phrase a line. Without it, the page is reported as gone.',
  }),
  typed('partner', 'Partner', 'text', { advanced: false }),
  owner,
  every,
  // Once it is set it is on show, since it rules out some intervals.
  typed('at', 'Time of day', 'text', { hint: 'Such as 06:00.', advanced: (spec) => spec.at === undefined }),
  typed('runbook', 'Runbook', 'long', { advanced: false, hint: 'What to update when it changes. Shown on its cards.' }),
  watch,
  render,
  typed('from', 'Start at the line with', 'text', { inRule }),
  typed('to', 'End at the line with', 'text', { inRule }),
  typed('select', 'Read only', 'lines', { inRule, hint: 'CSS selectors, xpath:… or JSON paths, one a line.' }),
  typed('remove', 'Leave out', 'lines', { inRule, hint: 'Selectors, one a line.' }),
  typed('dropLines', 'Ignore lines that match', 'patterns', { inRule, hint: 'Regular expressions, one a line.' }),
  typed('masks', 'Ignore parts that match', 'patterns', { inRule, hint: 'Regular expressions, one a line.' }),
  typed('keepLines', 'Keep only lines that match', 'patterns', { inRule, hint: 'Regular expressions, one a line.' }),
  order,
  typed('minLength', 'Least number of characters', 'number', { inRule }),
  more,
  typed('language', 'Language', 'text', { hint: 'Such as de or en-GB.' }),
  typed('tags', 'Tags', 'lines', { hint: 'One a line.' }),
  channel,
  approvals,
  typed('reviewDays', 'Days to review a change', 'number'),
  typed('freshDays', 'Days that it may go unread', 'number'),
  typed('checkDays', 'Days between checks by hand', 'number'),
];

export function drawFields(spec: SourceSpec, advanced: boolean): Blocks {
  const isAdvanced = (field: Field): boolean =>
    typeof field.advanced === 'boolean' ? field.advanced : field.advanced(spec);
  return fields.filter((field) => isAdvanced(field) === advanced).map((field) => field.draw(spec));
}

/** What only makes sense for one page. */
const NOT_FOR_PARTNERS = ['url', 'name', 'partner', 'watch'];

export function drawPartnerFields(spec: SourceSpec): Blocks {
  return fields.filter(({ name }) => !NOT_FOR_PARTNERS.includes(name)).map((field) => field.draw(spec));
}

/** What the inputs say that the person has changed. */
export function readFields(form: Form, before: SourceSpec | undefined): SourceChanges {
  const changes = fields
    .filter(({ name }) => form.isChanged(name))
    .map((field) => field.read(form.text(field.name), before));
  return changes.reduce((all, change) => ({ ...all, ...change, rule: { ...all.rule, ...change.rule } }), {});
}

/** The input beside which a refusal belongs. */
export function inputFor(key: string | undefined): string | undefined {
  return key !== undefined && NESTED_KEYS.includes(key) ? 'more' : key;
}
