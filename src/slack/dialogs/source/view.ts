import type { KnownBlock, ModalView } from '@slack/types';
import { z } from 'zod';
import { distinct } from '../../../core/lists.js';
import { fingerprint } from '../../../core/fingerprint.js';
import type { Readable } from '../../../core/reading.js';
import { compactRule } from '../../../core/rule.js';
import type { SourceSpec } from '../../../core/source.js';
import { clip, counted, nameOf, someOf } from '../../../core/words.js';
import type { Trial } from '../../../flows/trial.js';
import type { Survey } from '../../../read/preview.js';
import { choice, textInput } from '../../blocks/inputs.js';
import { actions, type Blocks, button, divider, header, modal, option, section, small } from '../../blocks/layout.js';
import { bold, paragraph, quote, rich, say } from '../../blocks/text.js';
import { editsOf } from '../../messages/edits.js';
import { drawFields } from './fields.js';

export const stateSchema = z.object({
  /** The source that is being edited, and its revision when the dialog opened. */
  source: z.string().optional(),
  revision: z.number().optional(),
  advanced: z.boolean().default(false),
  /** `readingOf` the source as it was previewed. One that reads otherwise is previewed again before it is saved. */
  previewed: z.string().optional(),
  /** What the dialog chose for inputs that are behind "Advanced". */
  unseen: z
    .object({ watch: z.string(), select: z.array(z.string()), minLength: z.number().nullable() })
    .partial()
    .default({}),
});
export type State = z.output<typeof stateSchema>;

export const WHOLE_PAGE = 'whole';

export function readingOf({ url, language, rule }: SourceSpec): string {
  return fingerprint(JSON.stringify([url, language, Object.entries(compactRule(rule)).sort()])).slice(0, 16);
}

export const regionId = (select: string): string => fingerprint(select).slice(0, 16);

export function addressDialog(typed?: string, problem?: string): ModalView {
  const address = textInput('url', 'Address', {
    value: typed?.slice(0, 2500).toWellFormed(),
    hint: 'A web page or a PDF. You will see what would be watched before anything is saved.',
  });
  return modal(
    'Watch a page',
    [problem !== undefined && section(problem), address],
    {},
    { label: 'Preview', handler: 'source_address' },
  );
}

export function sourceDialog(spec: SourceSpec, trial: Trial, state: State): ModalView {
  const isNew = state.source === undefined;
  const survey = trial.preview?.kind === 'survey' ? trial.preview.survey : null;
  const works = trial.preview === null || survey?.reading.outcome === 'text';
  return modal(
    isNew ? 'Watch a page' : 'Edit source',
    [
      trial.twins.length > 0 &&
        say(
          bold('This address is already watched'),
          `, as ${someOf(
            trial.twins.map((twin) => `“${clip(nameOf(twin.spec), 80)}”`),
            3,
          )}.`,
        ),
      ...previewOf(spec, trial),
      survey && !state.advanced && regionChoice(spec, survey),
      divider,
      ...drawFields(spec, false),
      ...(state.advanced
        ? [header('Advanced'), ...drawFields(spec, true)]
        : [actions(button('Advanced', 'source_advanced', ''))]),
      small('If you change what is read, you will see the effect before it is saved.'),
    ],
    { ...state, previewed: readingOf(spec) },
    {
      label: `${isNew ? 'Watch' : 'Save'}${works && (!isNew || trial.twins.length === 0) ? '' : ' anyway'}`,
      handler: 'source_save',
    },
  );
}

function previewOf({ rule }: SourceSpec, { preview, effect }: Trial): Blocks {
  if (preview === null)
    return [section('This source is never fetched. It stays confirmed for 30 days after each check by hand.')];
  if (preview.kind === 'failure') return [say(bold('The page could not be loaded. '), preview.failure.message)];
  const { reading, leftOut } = preview.survey;
  if (reading.outcome === 'unreadable') {
    return [
      rich(
        paragraph(bold('This cannot be watched as it is. '), reading.message),
        reading.text !== '' && quote(clip(reading.text, 300)),
      ),
    ];
  }
  const edits = effect && editsOf(effect, 5);
  return [
    rich(paragraph(bold(`This ${rule.watch === 'pdf' ? 'PDF' : 'text'} would be watched`)), ...endsOf(reading)),
    small(
      `${counted(reading.text.length, 'character')}.`,
      leftOut.length > 0 && `Left out: ${someOf(distinct(leftOut.map(({ what }) => what)), 8)}.`,
    ),
    edits &&
      rich(
        paragraph(bold('The effect of this edit'), '\nBold text enters the watch, and struck-out text leaves it.'),
        ...edits.quotes,
      ),
    small(edits?.size),
  ];
}

function endsOf({ title, text }: Readable): ReturnType<typeof quote>[] {
  const all = text.split('\n').filter((line, index) => index > 0 || line !== title);
  const shown = all.length > 6 ? [...all.slice(0, 3), '⋮', ...all.slice(-2)] : all;
  return [quote(title !== null && bold(`${clip(title, 150)}\n`), shown.map((line) => clip(line, 160)).join('\n'))];
}

function regionChoice({ rule }: SourceSpec, { regions }: Survey): KnownBlock | null {
  const chosen =
    rule.select.length === 0 ? WHOLE_PAGE : rule.select.length === 1 ? regionId(rule.select[0] ?? '') : undefined;
  const options = [
    option('The whole text', WHOLE_PAGE),
    ...regions.map(({ heading, select }) => option(heading, regionId(select))),
  ];
  // Selectors that somebody wrote are not to be replaced by a slip of the finger.
  if (regions.length === 0 || !options.some(({ value }) => value === chosen)) return null;
  return choice('region', 'Which part of the page?', options, {
    value: chosen,
    action: 'source_region',
    compact: true,
  });
}
