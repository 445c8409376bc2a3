import type { ModalView } from '@slack/types';
import { z } from 'zod';
import { claimName } from '../../core/claim.js';
import type { CheckResult } from '../../core/records.js';
import { Refusal } from '../../core/refusal.js';
import { isIndex } from '../../core/source.js';
import type { Source } from '../../core/stored.js';
import { clip, counted, nameOf, someOf } from '../../core/words.js';
import type { Context } from '../../flows/context.js';
import { type CheckRequest, recordCheck, pinOfSigns, pinOfTexts } from '../../flows/record-check.js';
import { pinned } from '../../flows/views/candidates.js';
import { claimsEdition, claimStatus, type ClaimStatus, claimStatusesOn, wrongWith } from '../../flows/views/claims.js';
import { outlookOf } from '../../flows/views/outlook.js';
import { sourcesByIds } from '../../flows/views/sources.js';
import { sourceStatus } from '../../flows/views/status.js';
import { claimStandingInWords } from '../../present/claim.js';
import { reasonInWords } from '../../present/standing.js';
import { choice, fileInput, input, textInput } from '../blocks/inputs.js';
import { type Blocks, modal, option, section, small } from '../blocks/layout.js';
import { bold, type Inline, lines, rich, say, sourceLink } from '../blocks/text.js';
import { download } from '../download.js';
import type { Click, Handlers, Interaction } from '../interaction/handlers.js';
import { claimLink, findingLine, findingsOf, mismatchLines, unreadPageLines } from '../messages/claim-lines.js';
import { type Lines, obstacleLine, standingLines } from '../messages/source-lines.js';
import { besideInput, editsFrom, publishedInputs, valueInput } from './published-values.js';

const MOST_FINDINGS = 20;
const STILL_RIGHT = 'right-';
const DIFFERS: CheckResult = 'differs';

const checkedSchema = z.union([z.object({ source: z.string() }), z.object({ claim: z.string() })]);
const stateSchema = z.object({
  pin: z.string().optional(),
  texts: z.string().optional(),
  signs: z.string().optional(),
  result: z.string().optional(),
  pause: z.boolean().optional(),
  edition: z.number().optional(),
});
type Checked = z.output<typeof checkedSchema>;
type State = Checked & z.input<typeof stateSchema>;

/** What a check covers. */
interface Scope {
  heading: Inline;
  sources: Source[];
  claims: ClaimStatus[];
}

async function scopeOf(context: Context, checked: Checked): Promise<Scope> {
  if ('claim' in checked) {
    const claim = await claimStatus(context, checked.claim);
    return { heading: claimLink(claim), sources: await sourcesByIds(context, claim.sources), claims: [claim] };
  }
  const { source } = await sourceStatus(context, checked.source);
  return { heading: sourceLink(source.spec), sources: [source], claims: await claimStatusesOn(context, [source.id]) };
}

function checkModal(title: string, heading: Inline, blocks: Blocks, state: State, label = 'Record'): ModalView {
  return modal(title, [say(heading), ...blocks], state, { label, handler: 'record_check' });
}

export async function checkDialog({ context }: Interaction, source: Source, shown?: string): Promise<ModalView> {
  const pin = shown ?? (await sourceStatus(context, source.id)).pin;
  return byHandDialog(sourceLink(source.spec), { source: source.id, pin }, [source]);
}

/** A claim's own check lists it again, whatever was reported of its source. */
function overrulingNote(checked: Checked, sources: Source[]): Blocks {
  const reported = 'claim' in checked ? sources.filter(({ lastCheck }) => lastCheck?.result === DIFFERS) : [];
  const names = someOf(
    reported.map(({ spec }) => clip(nameOf(spec), 60)),
    3,
  );
  return [
    reported.length > 0 &&
      section(
        `Somebody reported that ${names} has ended, or that our data differs. A check that passes overrules that for this claim.`,
      ),
  ];
}

function byHandDialog(heading: Inline, state: State, sources: Source[]): ModalView {
  const results = [
    option('Our data matches', 'matches'),
    option('We updated our data, and it matches now', 'updated'),
    option('Our data differs', DIFFERS, `${'claim' in state ? 'The claim is' : 'Its claims are'} unlisted at once`),
  ];
  const inputs = [
    ...overrulingNote(state, sources),
    choice('result', 'What did you find?', results),
    textInput('scope', 'What did you compare?', { multiline: true, hint: 'Such as “price and end date”.' }),
    textInput('seen', 'The text that you saw', { multiline: true, optional: true }),
    fileInput('file', 'Or the file that you saw', {
      optional: true,
      hint: 'It is archived, and marked as supplied by hand.',
    }),
  ];
  return checkModal('Checked by hand', heading, inputs, { ...state, signs: pinOfSigns(sources) });
}

/** With `recorded`, it is the answer to a check that left something wrong, and offers the next try. */
async function updatedDialog(
  context: Context,
  state: State,
  recorded?: { scope: string; result: string },
): Promise<ModalView> {
  const { result = 'updated' } = recorded ?? {};
  const [title, question] =
    result === 'updated' ? ['Data updated', 'What did you update?'] : ['Checked by hand', 'What did you compare?'];
  const edition = await claimsEdition(context);
  const { heading, sources, claims } = await scopeOf(context, state);
  const wrong = wrongWith(claims, sources);
  const findings = findingsOf(wrong);
  const awaitsDecision =
    wrong.some(({ mismatches }) => mismatches.length > 0) && sources.some(({ progress }) => progress.open > 0);
  const stillRight = option('Still right', 'yes', 'The figure means something else here');
  const blocks = [
    recorded
      ? say(
          bold(
            `Your check is recorded, but this ${wrong.some(({ pageError }) => pageError !== null) ? 'may still be' : 'still looks'} wrong.`,
          ),
          ' These claims are not confirmed while that is so.',
        )
      : small(
          'This records that you compared our data with the source, and that it matches now.',
          claims.some(({ page, reason }) => page !== null && reason !== 'ended') &&
            'Our page is read again when you do.',
          sources.some(({ spec }) => isIndex(spec)) && 'It ends the updates of all items of the index.',
        ),
    ...(recorded ? [] : overrulingNote(state, sources)),
    rich(
      lines(
        recorded && unlistedLine(wrong),
        ...mismatchLines(wrong, 5),
        awaitsDecision && [
          'Another text awaits a decision, and the page’s figures are that text’s. A value may have either.',
        ],
        ...unreadPageLines(claims, 3),
      ),
    ),
    ...findings
      .slice(0, MOST_FINDINGS)
      .flatMap((finding) => [
        say(...findingLine(finding)),
        input(
          STILL_RIGHT + finding.id,
          `“${finding.entry.said}”`,
          { type: 'checkboxes', options: [stillRight] },
          { optional: true },
        ),
      ]),
    small(
      findings.length > MOST_FINDINGS &&
        `And ${findings.length - MOST_FINDINGS} more, which show once these are dealt with.`,
    ),
    textInput('scope', question, { multiline: true, value: recorded?.scope }),
    ...publishedInputs(sources, claims),
  ];
  return checkModal(title, heading, blocks, {
    ...state,
    result,
    edition,
    signs: pinOfSigns(sources),
    ...('claim' in state && { texts: pinOfTexts(sources) }),
  });
}

function unlistedLine(claims: ClaimStatus[]): Inline[] | false {
  const unlisted = claims.flatMap((claim) =>
    claim.listed || claim.reason === null
      ? []
      : `${clip(claimName(claim), 60)} (${reasonInWords(claim.reason, claim.manual)})`,
  );
  return unlisted.length > 0 && [bold('Not listed: '), someOf(unlisted, 5)];
}

function fromCard(
  dialog: (interaction: Interaction, source: Source, pin: string) => ModalView | Promise<ModalView>,
): Click {
  return {
    right: 'act',
    handle: async (interaction, pin) => dialog(interaction, (await pinned(interaction.context, pin)).state.source, pin),
  };
}

async function unlisting({ context }: Interaction, source: Source): Promise<string> {
  const claims = (await claimStatusesOn(context, [source.id])).map((claim) => clip(claimName(claim), 60));
  return `From now on the source is lapsed, at least until somebody records a check that passes. ${claims.length > 0 ? `Not listed meanwhile: ${someOf(claims, 10)}.` : 'No claim rests on it.'}`;
}

async function record(interaction: Interaction): Promise<ModalView> {
  const { context, form, person } = interaction;
  const checked = form.state(checkedSchema);
  const { result = form.text('result') ?? '', ...state } = form.state(stateSchema);
  const { sources, claims: before } = await scopeOf(context, checked);

  const scope = form.text('scope') ?? '';
  const entries = form.names.filter((name) => name.startsWith(STILL_RIGHT) && form.choices(name).length > 0);
  const request = {
    ...state,
    result,
    scope,
    file: await seen(interaction),
    edits: editsFrom(form, sources, before),
    stillRight: { entries: entries.map((name) => name.slice(STILL_RIGHT.length)) },
  };
  const { claims } = await recordCheck(context, 'source' in checked ? checked.source : checked, request, person).catch(
    besideInput(form, valueInput),
  );

  if (result !== DIFFERS && wrongWith(claims, sources).length > 0) {
    const pin = 'source' in checked ? (await sourceStatus(context, checked.source)).pin : undefined;
    return updatedDialog(context, { ...checked, pin }, { scope, result });
  }
  const waiting = claims.filter(({ pageState, reason }) => pageState?.awaited && reason !== 'ended').length;
  return modal('Recorded', [
    rich(
      lines(
        ['Your check is recorded.'],
        ...unreadPageLines(claims, 3),
        ...(await standingAfter(context, checked, claims)),
      ),
    ),
    small(
      result !== DIFFERS &&
        waiting > 0 &&
        `Our page is still to be read again for ${counted(waiting, 'claim')}. App Home will list what is outdated there.`,
    ),
  ]);
}

async function standingAfter(context: Context, checked: Checked, claims: ClaimStatus[]): Promise<Lines> {
  if ('claim' in checked) return claims.map((claim) => [claimStandingInWords(claim, context.calendar)]);
  const outlook = await outlookOf(context, checked.source);
  return [outlook.source.spec.paused && obstacleLine(outlook.source), ...standingLines(outlook, context.calendar)];
}

export const checkHandlers: Handlers = {
  clicks: {
    checked: fromCard(checkDialog),
    data_updated: fromCard(({ context }, source, pin) => updatedDialog(context, { source: source.id, pin })),
    claim_checked: {
      right: 'act',
      handle: async ({ context }, claim) => {
        const { heading, sources } = await scopeOf(context, { claim });
        return byHandDialog(heading, { claim, texts: pinOfTexts(sources) }, sources);
      },
    },
    claim_updated: { right: 'act', handle: ({ context }, claim) => updatedDialog(context, { claim }) },
    unlist: fromCard(async (interaction, source, pin) => {
      const blocks = [
        section(await unlisting(interaction, source)),
        textInput('scope', 'What differs from our data?', { multiline: true }),
      ];
      return checkModal(
        'Unlist now',
        sourceLink(source.spec),
        blocks,
        { source: source.id, pin, result: DIFFERS },
        'Unlist',
      );
    }),
    offer_ended: fromCard(async (interaction, source, pin) => {
      const blocks = [
        section(`${await unlisting(interaction, source)} It is also paused.`),
        textInput('scope', 'Note', { multiline: true, value: 'The offer has ended.' }),
      ];
      const state = { source: source.id, pin, result: DIFFERS, pause: true };
      return checkModal('Offer ended', sourceLink(source.spec), blocks, state, 'Unlist and pause');
    }),
  },
  submits: { record_check: record },
};

async function seen({ form, workspace }: Interaction): Promise<CheckRequest['file']> {
  const [file, text] = [form.file('file'), form.text('seen')];
  if (file && text !== undefined) throw new Refusal('invalid', 'Give the text or the file, not both.', 'seen');
  if (file) return download(workspace, file);
  return text === undefined ? undefined : { name: 'seen.txt', content: Buffer.from(text) };
}
