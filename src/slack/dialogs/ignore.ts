import type { ModalView } from '@slack/types';
import { z } from 'zod';
import type { Edit } from '../../core/comparison.js';
import { Refusal } from '../../core/refusal.js';
import { clip } from '../../core/words.js';
import { ignorableEdits, ignoreEdit, proposalFor } from '../../flows/ignore.js';
import { openCandidateAt } from '../../flows/views/candidates.js';
import { choice } from '../blocks/inputs.js';
import { modal, option, section, small } from '../blocks/layout.js';
import { bold, bullets, code, paragraph, rich, say } from '../blocks/text.js';
import type { Handlers, Interaction } from '../interaction/handlers.js';
import { excerpt, ON_A_CARD } from '../messages/edits.js';

const MOST_OFFERED = 100;
const MOST_ALSO_SHOWN = 10;

async function chooseLine({ context }: Interaction, pin: string): Promise<ModalView> {
  const edits = await ignorableEdits(context, await openCandidateAt(context, pin));
  if (edits.length === 0)
    throw new Refusal('not_possible', 'No single line of this change can be ignored. Use “Edit rule” instead.');
  const lines = edits.slice(0, MOST_OFFERED).map((edit, index) => option(labelOf(edit), String(index)));
  return modal(
    'Ignore a line',
    [
      section('For noise, such as a visitor counter. You will see what it hides before anything is saved.'),
      choice('line', 'Which line?', lines, { value: lines.length === 1 ? '0' : undefined }),
    ],
    { pin },
    { label: 'Next', handler: 'ignore_preview' },
  );
}

/** The line from a little before its first change. */
function labelOf({ segments }: Edit): string {
  const [first, ...rest] = segments.filter(({ kind }) => kind !== 'removed' || segments.length === 1);
  const start =
    first?.kind === 'same' && rest.length > 0 && first.text.length > 35
      ? `…${first.text.slice(-35).toWellFormed()}`
      : first?.text;
  return [start, ...rest.map(({ text }) => text)].join('');
}

async function previewIgnore({ context, form }: Interaction): Promise<ModalView> {
  const { pin } = form.state(z.object({ pin: z.string() }));
  const line = Number(form.text('line'));
  const { edit, proposal } = await proposalFor(context, await openCandidateAt(context, pin), line);
  const { key, pattern, alsoHides, risks } = proposal;
  const also = alsoHides.slice(0, MOST_ALSO_SHOWN).map((hidden) => [clip(hidden, 200)]);
  return modal(
    'Ignore a line',
    [
      rich(
        paragraph(
          key === 'masks'
            ? 'From now on, the marked part and the few words beside it are ignored. The rest of the line is still watched.'
            : 'From now on, this whole line is ignored.',
        ),
        excerpt([edit], ON_A_CARD).block,
      ),
      risks.length > 0 &&
        say(
          bold(`Careful: this hides ${risks.map((risk) => `a ${risk}`).join(' and ')}.`),
          ' Nobody will be told when that changes.',
        ),
      also.length === 0
        ? say('It hides nothing else on the page.')
        : rich(paragraph(bold('It would also hide:')), bullets(also)),
      small(alsoHides.length > also.length && 'And more.'),
      say('Pattern: ', code(clip(pattern, 300))),
      small('The page is then read again. Its card stays open until somebody accepts the text without this noise.'),
    ],
    { pin, line },
    { label: 'Ignore it', handler: 'ignore' },
  );
}

export const ignoring: Handlers = {
  clicks: { ignore: { right: 'act', handle: chooseLine } },
  submits: {
    ignore_preview: previewIgnore,
    async ignore({ context, form, person, loadSoon }) {
      const { pin, line } = form.state(z.object({ pin: z.string(), line: z.number() }));
      await ignoreEdit(context, await openCandidateAt(context, pin), line, person);
      loadSoon();
      return null;
    },
  },
};
