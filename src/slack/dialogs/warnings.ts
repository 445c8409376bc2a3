import { nameOf } from '../../core/words.js';
import { dismissWarnings, fixLoad, fixWarning } from '../../flows/fixes.js';
import { saying } from '../blocks/layout.js';
import type { Handlers } from '../interaction/handlers.js';

function parse(value: string): { id: string; key: string } {
  const [id = '', ...key] = value.split(' ');
  return { id, key: key.join(' ') };
}

/** The buttons that edit a rule in one click: under a warning or a failure, on a card or in App Home. */
export const warningHandlers: Handlers = {
  clicks: {
    fix_warning: {
      right: 'act',
      async handle({ context, person, loadSoon }, value) {
        const { id, key } = parse(value);
        const { spec } = await fixWarning(context, id, key, person);
        loadSoon();
        return saying(`The rule of ${nameOf(spec)} is changed. Whatever that adds to its text will come as a card.`);
      },
    },
    fix_load: {
      right: 'act',
      async handle({ context, person, loadSoon }, value) {
        const { id, key } = parse(value);
        const { spec } = await fixLoad(context, id, key, person);
        loadSoon();
        return saying(`The rule of ${nameOf(spec)} is changed. If its text then differs, that will come as a card.`);
      },
    },
    dismiss_warning: {
      right: 'act',
      async handle({ context }, value) {
        const { id, key } = parse(value);
        await dismissWarnings(context, id, [key]);
        return null;
      },
    },
  },
};
