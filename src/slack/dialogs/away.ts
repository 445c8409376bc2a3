import type { ModalView } from '@slack/types';
import { dayInWords } from '../../core/words.js';
import { absenceOf, comeBack, goAway } from '../../flows/away.js';
import { readLastDay } from '../../values/last-day.js';
import { input, textInput } from '../blocks/inputs.js';
import { actions, button, modal, saying, section } from '../blocks/layout.js';
import { mention, say } from '../blocks/text.js';
import type { Handlers, Interaction } from '../interaction/handlers.js';

export async function awayDialog({ context, person }: Interaction): Promise<ModalView> {
  const absence = await absenceOf(context, person.user);
  return modal(
    'Away',
    [
      section(
        'From now until your last day away is over, your deputy is mentioned in your place, has your queue, and gets what is escalated to you.',
      ),
      absence && actions(button('I am back', 'away_end', '')),
      input('deputy', 'Deputy', { type: 'users_select', ...(absence && { initial_user: absence.deputy }) }),
      textInput('until', 'Last day away', { value: absence?.lastDay, hint: 'Such as 2026-08-21, or 21 August 2026.' }),
    ],
    {},
    { label: 'Save', handler: 'away' },
  );
}

export const awayHandlers: Handlers = {
  clicks: {
    away_end: {
      right: 'act',
      async handle({ context, person }) {
        await comeBack(context, person.user);
        return saying('Welcome back. You are mentioned and told yourself again.');
      },
    },
  },
  submits: {
    async away({ context, form, person, permissions }) {
      const deputy = form.text('deputy') ?? '';
      const lastDay = readLastDay(form.text('until') ?? '');
      await permissions.requireEditor(deputy, 'deputy');
      const acting = await goAway(context, { person: person.user, deputy, lastDay });
      const meanwhile = acting === deputy ? [] : [' While they are away too, ', mention(acting), ' does.'];
      return modal('Away', [
        say(mention(deputy), ` stands in for you until ${dayInWords(lastDay)} is over.`, ...meanwhile),
      ]);
    },
  },
};
