import type { ModalView } from '@slack/types';
import { z } from 'zod';
import type { Edit } from '../../core/comparison.js';
import { Refusal } from '../../core/refusal.js';
import { isLoaded } from '../../core/schedule.js';
import { clip, counted, nameOf, someOf } from '../../core/words.js';
import type { Risk } from '../../diff/ignore.js';
import { sideOf } from '../../diff/line-parts.js';
import { effectsOnPartner, ignorableEdits, ignoreNoise, lineToIgnore, proposalFor } from '../../flows/ignore.js';
import { type CandidateView, openCandidateAt } from '../../flows/views/candidates.js';
import { choice, input } from '../blocks/inputs.js';
import { modal, option, section, small } from '../blocks/layout.js';
import { bold, bullets, paragraph, quote, rich, say } from '../blocks/text.js';
import type { Handlers, Interaction } from '../interaction/handlers.js';
import { excerpt, ON_A_CARD } from '../messages/edits.js';

const MOST_OFFERED = 100;
const MOST_ALSO_SHOWN = 10;
const MOST_PARTS = 10;
const MOST_PAGES_SHOWN = 80;

const lineSchema = z.object({ pin: z.string(), line: z.number() });
const choiceSchema = lineSchema.extend({ parts: z.array(z.number()), partner: z.string().optional() });

type Chosen = z.output<typeof choiceSchema>;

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

/** A line that changed in one place needs no question. Of one that came or went, no figure varies unless it is chosen. */
async function chooseParts(interaction: Interaction): Promise<ModalView> {
  const { context, form } = interaction;
  const state = { ...form.state(lineSchema.pick({ pin: true })), line: Number(form.text('line')) };
  const { edit, parts } = await lineToIgnore(context, await openCandidateAt(context, state.pin), state.line);
  const places = parts.flatMap(({ varies }, at) => (varies ? at : []));
  const isChanged = edit.kind === 'changed';
  if (places.length === (isChanged ? 1 : 0)) return previewIgnore(interaction, { ...state, parts: places });

  const options = places.slice(0, MOST_PARTS).map((at) => {
    const { before = '', after = '' } = parts[at] ?? {};
    const label = before === after ? after : `${clip(before, 35) || '–'} → ${clip(after, 35) || '–'}`;
    const [left, right] = [sideOf(parts.slice(0, at), 'after'), sideOf(parts.slice(at + 1), 'after')];
    return option(
      label,
      String(at),
      `${left.length > 25 ? '…' : ''}${left.slice(-25).toWellFormed()}…${clip(right, 40)}`,
    );
  });
  return modal(
    'Ignore a line',
    [
      rich(excerpt([edit], ON_A_CARD).block),
      input(
        'parts',
        isChanged ? 'Which part is noise?' : 'Which of its figures may change unseen?',
        { type: 'checkboxes', options },
        { optional: !isChanged, hint: 'You are still told when one changes that you do not tick.' },
      ),
    ],
    state,
    { label: 'Next', handler: 'ignore_parts' },
  );
}

async function previewIgnore({ context }: Interaction, chosen: Chosen): Promise<ModalView> {
  const found = await openCandidateAt(context, chosen.pin);
  const { parts } = await lineToIgnore(context, found, chosen.line);
  const { pattern, alsoHides, rest, risks } = await proposalFor(context, found, chosen);
  const { spec } = found.source;
  const { partner } = spec;
  const places = [
    option('On this page', 'page'),
    option(`On all of ${clip(partner ?? '', 50)}’s pages`, 'partner', 'You will see first what it hides on each'),
  ];
  const also = alsoHides.slice(0, MOST_ALSO_SHOWN).map((hidden) => [clip(hidden, 200)]);
  const marked = parts
    .slice(0, 50)
    .map(({ before, after }, at) => (chosen.parts.includes(at) ? bold(clip(after || before, 100)) : clip(after, 200)));
  return modal(
    'Ignore a line',
    [
      rich(
        paragraph(
          rest !== ''
            ? `From now on, the bold part and the words beside it are ignored. Of this line, only “${clip(rest, 300)}” is still watched.`
            : `From now on, this whole line is ignored${chosen.parts.length > 0 ? ', also with other figures in its bold part' : ''}. You are not told if it goes.`,
        ),
        quote(...marked),
      ),
      risks.length > 0 &&
        say(
          bold(`Careful: this hides ${risksInWords(risks)}.`),
          ` Nobody is told if all that is hidden goes${chosen.parts.length > 0 ? ', or changes within the bold part' : ''}.`,
        ),
      also.length === 0
        ? say('It hides nothing else that is on the page now.')
        : rich(paragraph(bold('It would also hide:')), bullets(also)),
      small(alsoHides.length > also.length && 'And more.'),
      partner !== undefined && choice('where', 'Where?', places, { value: 'page' }),
      small(`Pattern: ${clip(pattern, 300)}`),
      small(
        isLoaded(spec)
          ? 'The page is then read again.'
          : `Nothing is read while the source is ${spec.paused ? 'paused' : 'checked by hand'}, so until then this card stays as it is.`,
        'If the accepted text has what you ignore, or anything else differs, one more card comes for you to accept.',
      ),
    ],
    chosen,
    { label: 'Ignore it', handler: 'ignore' },
  );
}

async function previewForPartner(
  { context }: Interaction,
  found: CandidateView,
  chosen: Chosen & { partner: string },
): Promise<ModalView> {
  const effects = await effectsOnPartner(context, chosen.partner, await proposalFor(context, found, chosen));
  const touched = effects.flatMap(({ source, hidden }) =>
    hidden && hidden.passages.length > 0 ? { source, ...hidden } : [],
  );
  const shown = touched.sort((a, b) => b.risks.length - a.risks.length).slice(0, MOST_PAGES_SHOWN);
  const riskyUnshown = touched.slice(shown.length).filter(({ risks }) => risks.length > 0).length;
  const unread = effects.filter(({ hidden }) => hidden === null).length;
  return modal(
    'Ignore a line',
    [
      section(
        `It would hide something on ${touched.length} of ${clip(chosen.partner, 100)}’s ${counted(effects.length, 'page')}, as they were last read. It also holds for pages that are added later.`,
      ),
      ...shown.map(({ source, passages, risks }) =>
        say(
          bold(clip(nameOf(source.spec), 80)),
          `: ${someOf(
            passages.map((passage) => `“${clip(passage, 120)}”`),
            3,
          )}`,
          risks.length > 0 && bold(`\nCareful: this hides ${risksInWords(risks)}.`),
        ),
      ),
      small(
        touched.length > shown.length &&
          `And ${touched.length - shown.length} more, ${riskyUnshown} of them with a figure.`,
        unread > 0 && `Nothing can be said of ${counted(unread, 'page')} of which no text is at hand.`,
      ),
    ],
    chosen,
    { label: 'Ignore it on all', handler: 'ignore' },
  );
}

function risksInWords(risks: Risk[]): string {
  return risks.map((risk) => `a ${risk}`).join(' and ');
}

export const ignoreHandlers: Handlers = {
  clicks: { ignore: { right: 'act', handle: chooseLine } },
  submits: {
    ignore_preview: chooseParts,
    ignore_parts: (interaction) =>
      previewIgnore(interaction, {
        ...interaction.form.state(lineSchema),
        parts: interaction.form.choices('parts').map(Number),
      }),
    async ignore(interaction) {
      const { context, form, person, loadSoon } = interaction;
      const chosen = form.state(choiceSchema);
      const found = await openCandidateAt(context, chosen.pin);
      const { partner } = found.source.spec;
      if (form.text('where') === 'partner') {
        if (partner === undefined) throw new Refusal('not_possible', 'This source no longer has a partner.', 'where');
        return previewForPartner(interaction, found, { ...chosen, partner });
      }
      await ignoreNoise(context, found, chosen, person);
      loadSoon();
      return null;
    },
  },
};
