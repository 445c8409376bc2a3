import type { ModalView } from '@slack/types';
import { z } from 'zod';
import type { CheckResult } from '../../core/records.js';
import { Refusal } from '../../core/refusal.js';
import type { Source } from '../../core/stored.js';
import { clip, someOf } from '../../core/words.js';
import { type CheckRequest, recordCheck } from '../../flows/record-check.js';
import { pinned } from '../../flows/views/candidates.js';
import { outlookOf } from '../../flows/views/outlook.js';
import { claimsRestingOn } from '../../flows/views/sources.js';
import { choice, fileInput, textInput } from '../blocks/inputs.js';
import { type Blocks, modal, option, section, small } from '../blocks/layout.js';
import { lines, rich, say, sourceLink } from '../blocks/text.js';
import { download } from '../download.js';
import type { Click, Handlers, Interaction } from '../interaction/handlers.js';
import { obstacleLine, standingLines } from '../messages/source-lines.js';
import { publishedInputs, publishedValuesFrom } from './published-values.js';

const stateSchema = z.object({
  source: z.string(),
  pin: z.string().optional(),
  result: z.string().optional(),
  pause: z.boolean().optional(),
});

function checkModal(
  title: string,
  source: Source,
  blocks: Blocks,
  state: Omit<z.input<typeof stateSchema>, 'source'>,
  label = 'Record',
): ModalView {
  return modal(
    title,
    [say(sourceLink(source.spec)), ...blocks],
    { source: source.id, ...state },
    { label, handler: 'record_check' },
  );
}

export function checkDialog(source: Source, pin?: string): ModalView {
  const results = [
    option('Our data matches', 'matches'),
    option('We updated our data, and it matches now', 'updated'),
    option('Our data differs', 'differs', 'Its claims are unlisted at once'),
  ];
  const inputs = [
    choice('result', 'What did you find?', results),
    textInput('scope', 'What did you compare?', { multiline: true, hint: 'Such as “price and end date”.' }),
    textInput('seen', 'The text that you saw', { multiline: true, optional: true }),
    fileInput('file', 'Or the file that you saw', {
      optional: true,
      hint: 'It is archived, and marked as supplied by hand.',
    }),
  ];
  return checkModal('Checked by hand', source, inputs, { pin });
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
  const claims = (await claimsRestingOn(context, source.id)).map(({ id }) => clip(id, 60));
  return `The source lapses at once, until somebody records a check that passes. ${claims.length > 0 ? `This unlists: ${someOf(claims, 10)}.` : 'No claim rests on it.'}`;
}

const DIFFERS: CheckResult = 'differs';

export const checks: Handlers = {
  clicks: {
    checked: fromCard((_visit, source, pin) => checkDialog(source, pin)),
    data_updated: fromCard(async ({ context }, source, pin) => {
      const values = publishedInputs(source, await claimsRestingOn(context, source.id));
      const blocks = [
        small('This records that you compared our data with the source, and that it matches now.'),
        textInput('scope', 'What did you update?', { multiline: true }),
        ...values,
      ];
      return checkModal('Data updated', source, blocks, { pin, result: 'updated' });
    }),
    unlist: fromCard(async (interaction, source, pin) => {
      const blocks = [
        section(await unlisting(interaction, source)),
        textInput('scope', 'What differs from our data?', { multiline: true }),
      ];
      return checkModal('Unlist now', source, blocks, { pin, result: DIFFERS }, 'Unlist');
    }),
    offer_ended: fromCard(async (interaction, source, pin) => {
      const blocks = [
        section(`${await unlisting(interaction, source)} It is also paused.`),
        textInput('scope', 'Note', { multiline: true, value: 'The offer has ended.' }),
      ];
      return checkModal('Offer ended', source, blocks, { pin, result: DIFFERS, pause: true }, 'Unlist and pause');
    }),
  },
  submits: {
    async record_check(interaction) {
      const { context, form, person } = interaction;
      const { source, result = form.text('result') ?? '', ...state } = form.state(stateSchema);
      const values = await publishedValuesFrom(interaction, source);
      await recordCheck(
        context,
        source,
        { ...state, result, scope: form.text('scope') ?? '', file: await seen(interaction), values },
        person,
      );
      const outlook = await outlookOf(context, source);
      return modal('Recorded', [
        rich(
          lines(
            ['Your check is recorded.'],
            outlook.source.spec.paused && obstacleLine(outlook.source),
            ...standingLines(outlook, context.calendar),
          ),
        ),
      ]);
    },
  },
};

async function seen({ form, workspace }: Interaction): Promise<CheckRequest['file']> {
  const [file, text] = [form.file('file'), form.text('seen')];
  if (file && text !== undefined) throw new Refusal('invalid', 'Give the text or the file, not both.', 'seen');
  if (file) return download(workspace, file);
  return text === undefined ? undefined : { name: 'seen.txt', content: Buffer.from(text) };
}
