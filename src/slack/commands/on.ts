import { periodOf } from '../../core/applied/period.js';
import { Refusal } from '../../core/refusal.js';
import { clip, counted } from '../../core/words.js';
import { appliedOn, textsThatApplied } from '../../flows/views/on.js';
import { asFile } from '../../flows/views/texts.js';
import { appliedInWords } from '../../present/applied.js';
import { actions, commandButton, fitted, message, type Rendered, saying, section } from '../blocks/layout.js';
import { bold, bullets, paragraph, rich } from '../blocks/text.js';
import type { Deferred, Interaction, Reply } from '../interaction/handlers.js';
import { sendPrivately } from '../upload.js';
import { forSource } from './for-source.js';

const MOST_LINES = 15;

/** The last words are the date, however badly it is written, so that the refusal can quote it. */
const SOURCE_AND_DATE = /^(.*?) ?((?<!\S)(?:\d+[./-]\d+[./-]\d\S*(?: \d\d?:\d\S*)?|today|yesterday))( texts)?$/i;

export function on(interaction: Interaction, typed: string): Promise<Reply> {
  const [, named = '', date, wantsTexts] = SOURCE_AND_DATE.exec(typed) ?? [];
  if (date === undefined)
    throw new Refusal(
      'invalid',
      'Name a source and a day, such as: /monitor on acme 2026-05-03. A time may follow: 14:05.',
    );
  // A bad date is refused before anybody is asked to choose a source.
  periodOf(date, interaction.context.calendar, interaction.context.clock.now());
  const answer = wantsTexts ? sendTexts : threeAnswers;
  return forSource(interaction, `on … ${date}`, named, (_visit, { id }) => answer(interaction, id, date), {
    evenRemoved: true,
  });
}

async function threeAnswers({ context }: Interaction, id: string, date: string): Promise<Rendered> {
  const applied = await appliedOn(context, id, date);
  const { title, answers } = appliedInWords(applied, context.calendar);
  const hasTexts = (await textsThatApplied(context, applied)).length > 0;
  return fitted(MOST_LINES, (most) =>
    message(title, [
      section(title),
      ...answers.map(({ title: question, lines }) =>
        rich(
          paragraph(bold(question)),
          bullets(lines.slice(0, most).map((line) => [clip(line, 1000)])),
          lines.length > most &&
            paragraph(`And ${counted(lines.length - most, 'more line')}. Ask for a time, or see the evidence pack.`),
        ),
      ),
      actions(
        hasTexts && commandButton('Send me the text', `on #${id} ${date} texts`),
        commandButton('Evidence pack', `evidence #${id}`),
      ),
    ]),
  );
}

function sendTexts({ context, workspace, person }: Interaction, id: string, date: string): Deferred<Rendered> {
  return {
    meanwhile: saying('Fetching the text from the archive…'),
    async work() {
      const texts = await textsThatApplied(context, await appliedOn(context, id, date));
      if (texts.length === 0) return saying('No text of that time is kept.');
      await sendPrivately(
        workspace,
        person.user,
        texts.map(({ ours, number, text }) => ({
          filename: `${id}-${ours ? 'our-' : ''}text-${number}.txt`,
          title: ours ? `Our text ${number} on ${id}` : `Text ${number} of ${id}`,
          content: asFile(text),
          snippet: 'text',
        })),
      );
      return saying('It is in your direct messages from Smallprint.');
    },
  };
}
