import type { KnownBlock, ModalView } from '@slack/types';
import { z } from 'zod';
import type { Comparison, Edit } from '../../../core/comparison.js';
import type { Calendar } from '../../../core/calendar.js';
import { canonicalJson, fingerprint } from '../../../core/fingerprint.js';
import { distinct } from '../../../core/lists.js';
import type { Readable } from '../../../core/reading.js';
import { isIndex, isManual, type SourceSpec } from '../../../core/source.js';
import { isLoadedTooRarely } from '../../../core/standing.js';
import type { Source } from '../../../core/stored.js';
import { withoutDismissed } from '../../../core/warning.js';
import { clip, counted, nameOf, someOf } from '../../../core/words.js';
import { fixesIn, readingIn, type Trial } from '../../../flows/trial.js';
import type { ClaimStatus } from '../../../flows/views/claims.js';
import type { Outlook } from '../../../flows/views/outlook.js';
import { someFindings } from '../../../present/claim.js';
import { LOWERING_WAITS } from '../../../present/partner.js';
import { lapseInWords, LOADED_TOO_RARELY } from '../../../present/standing.js';
import type { Survey } from '../../../read/preview.js';
import { choice, textInput } from '../../blocks/inputs.js';
import { actions, type Blocks, button, divider, header, modal, option, section, small } from '../../blocks/layout.js';
import { bold, italic, lines, paragraph, quote, rich, say, time } from '../../blocks/text.js';
import { editsOf } from '../../messages/edits.js';
import { listingLines } from '../../messages/source-lines.js';
import { fixButton, warningBlocks } from '../../messages/warnings.js';
import { type Publishing, publishingInputs } from '../claim-inputs.js';
import { documentChoice } from './documents.js';
import { drawFields } from './fields.js';

export const stateSchema = z.object({
  /** The source that is being edited, and how it stood when the dialog was drawn. */
  source: z.string().optional(),
  seen: z.record(z.string(), z.string()).optional(),
  session: z.string().default(''),
  advanced: z.boolean().default(false),
  /** The inputs that the person has changed. No others are saved. */
  touched: z.array(z.string()).default([]),
  /** What the dialog itself has chosen, and for which address. */
  proposed: z.looseObject({ rule: z.record(z.string(), z.unknown()).optional() }).default({}),
  proposedFor: z.string().optional(),
  /** `readingOf` the source as it was previewed. One that reads otherwise is previewed again before it is saved. */
  previewed: z.string().optional(),
  readable: z.boolean().default(true),
  /** The keys of the warnings that are dismissed, or will be once it is saved. */
  dismissed: z.array(z.string()).default([]),
});
export type State = z.output<typeof stateSchema>;

export const WHOLE_PAGE = 'whole';

export function readingOf({ url, language, rule }: SourceSpec): string {
  return fingerprint(canonicalJson([url, language, rule])).slice(0, 16);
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

interface Contents {
  shown: SourceSpec;
  trial: Trial;
  publishing: Publishing;
  /** The form has the one approval that was asked for, and not the two that are needed. */
  isLowering: boolean;
}

export function sourceDialog(
  calendar: Calendar,
  { shown: spec, trial, publishing, isLowering }: Contents,
  state: State,
  notice: string | undefined,
): ModalView {
  const isNew = state.source === undefined;
  const { page } = trial;
  const survey = page?.preview.kind === 'survey' ? page.preview.survey : null;
  return modal(
    isNew ? 'Watch a page' : 'Edit source',
    [
      notice !== undefined && say(bold(notice)),
      trial.twins.length > 0 && say(bold('This address is already watched'), `, as ${namesOf(trial.twins)}.`),
      trial.removed.length > 0 &&
        say(
          bold('This address was watched before'),
          `, as ${namesOf(trial.removed)}. That history is kept apart: this will be a new source.`,
        ),
      page &&
        spec.rule.render &&
        state.proposed.rule?.render === true &&
        say(bold('This page needs a browser, '), 'so it will be read in one.'),
      ...previewOf(trial),
      ...documentChoice(page?.preview),
      actions(
        ...[...fixesIn(trial)]
          .filter(([, { rule }]) => 'hosts' in rule)
          .map(([key, fix], index) => fixButton(fix, `source_fix:${index}`, key)),
      ),
      ...warningsIn(trial, state),
      page && say(italic('As the page answered on '), time(page.at, calendar)),
      survey && !state.advanced && regionChoice(spec, survey),
      divider,
      ...drawFields(spec, false),
      ...(isNew ? publishingInputs(publishing) : []),
      ...(state.advanced
        ? [header('Advanced'), isLowering && section(LOWERING_WAITS), ...drawFields(spec, true)]
        : [actions(button('Advanced', 'source_advanced', ''))]),
      small('If you change what is read, you will see the effect before it is saved.'),
    ],
    state,
    {
      label: `${isNew ? 'Watch' : 'Save'}${state.readable && (!isNew || trial.twins.length === 0) ? '' : ' anyway'}`,
      handler: 'source_save',
    },
  );
}

function namesOf(sources: Source[]): string {
  return someOf(
    sources.map(({ spec }) => `“${clip(nameOf(spec), 80)}”`),
    3,
  );
}

export function savedDialog(
  { spec, lowering }: Source,
  { source, readable }: State,
  claim: ClaimStatus | null,
  lapsed: Outlook | false,
): ModalView {
  const text =
    source === undefined
      ? `Watching ${nameOf(spec)}. ${whatComesFirst(spec, readable)}`
      : `${nameOf(spec)} is saved.${spec.paused ? ' It is paused, so the page is not read.' : ''}`;
  return modal('Saved', [
    section(text),
    lapsed &&
      rich(
        lines(
          [`It has lapsed through this edit. ${lapseInWords(lapsed.source, lapsed.now)}`],
          ...listingLines([lapsed]),
        ),
      ),
    isLoadedTooRarely(spec) && section(LOADED_TOO_RARELY),
    lowering && section(LOWERING_WAITS),
    claim &&
      section(
        [
          `What we publish is the claim ${claim.id}, under /monitor claims.`,
          ...(claim.reason === 'ended' ? ['Its last day is over, so it is not listed.'] : someFindings(claim, 1, 300)),
        ].join(' '),
      ),
  ]);
}

function whatComesFirst(spec: SourceSpec, readable: boolean): string {
  if (spec.paused) return 'It is not loaded while its partner is paused.';
  if (isManual(spec)) return 'Record its first check with /monitor checked.';
  if (!readable)
    return 'It could not be read just now. Until it can, it has no first version, and shows as failing in the queue.';
  return isIndex(spec)
    ? 'Its items will come to the channel once it is loaded.'
    : 'Its first version will come to the channel once it is loaded.';
}

function isReordered({ edits }: Comparison): boolean {
  const textsOf = (side: Edit['kind']): string[] =>
    edits.flatMap(({ kind, segments }) => (kind === side ? segments.map(({ text }) => text) : []));
  const removed = new Set(textsOf('removed'));
  return textsOf('moved').length > 0 || textsOf('added').some((text) => removed.has(text));
}

function previewOf({ page, effect }: Trial): Blocks {
  const preview = page?.preview;
  if (!preview)
    return [
      section('This source is never fetched. Once no earlier load is fresh, only checks by hand keep it confirmed.'),
    ];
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
    rich(paragraph(bold(`This ${reading.format === 'pdf' ? 'PDF' : 'text'} would be watched`)), ...endsOf(reading)),
    small(
      `${counted(reading.text.length, 'character')}.`,
      leftOut.length > 0 && `Left out: ${someOf(distinct(leftOut.map(({ what }) => what)), 8)}.`,
    ),
    effect &&
      edits &&
      rich(
        paragraph(
          bold('The effect of this edit'),
          '\nBold text enters the watch, and struck-out text leaves it.',
          isReordered(effect) &&
            ' A line that is moved, or both removed and added, only takes another place in what is compared.',
        ),
        ...edits.quotes,
      ),
    small(edits?.size),
  ];
}

function warningsIn(trial: Trial, { dismissed, advanced }: State): Blocks {
  return warningBlocks(withoutDismissed(readingIn(trial)?.warnings, dismissed), ({ fix }, key) =>
    actions(
      fix ? fixButton(fix, 'source_fix', key) : !advanced && button('Edit rule', 'source_advanced', ''),
      button('Dismiss', 'source_dismiss', key),
    ),
  );
}

function endsOf({ title, text }: Readable): ReturnType<typeof quote>[] {
  const all = text.split('\n').filter((line, index) => index > 0 || line !== title);
  const shown = all.length > 6 ? [...all.slice(0, 3), '⋮', ...all.slice(-2)] : all;
  const label = title !== null && !text.includes(title) && 'Title of the page: ';
  return [
    quote(label, title !== null && bold(`${clip(title, 150)}\n`), shown.map((line) => clip(line, 160)).join('\n')),
  ];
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
