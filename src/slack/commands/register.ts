import { Refusal } from '../../core/refusal.js';
import { clip, counted } from '../../core/words.js';
import { type RegisterFilter, registerOf } from '../../flows/views/register.js';
import { registerCsv } from '../../present/register.js';
import { type Rendered, saying } from '../blocks/layout.js';
import type { Deferred, Interaction } from '../interaction/handlers.js';
import { sendPrivately } from '../upload.js';

/** A date in any form, so that a wrong one is refused as a date. Phones turn `--` into a dash. */
const DATE = /(?<!\S)(?:[-–—]*(from|since|to|until)\s+)?(\d{1,4}[./-]\d\d?[./-]\d{1,4}|today|yesterday)(?!\S)/gi;

export function register({ context, workspace, person }: Interaction, typed: string): Deferred<Rendered> {
  const filter = filterIn(typed);
  const { from, to, partner } = filter;
  const scope = [partner && ` for ${clip(partner, 100)}`, from && ` from ${from}`, to && ` to ${to}`].join('');
  return {
    meanwhile: saying('Writing the register…'),
    async work() {
      const entries = await registerOf(context, filter);
      if (entries.length === 0) return saying(`There is no decision or check${scope}.`);
      const filename = `smallprint-register-${context.calendar.day(context.clock.now())}.csv`;
      const content = registerCsv(entries, context.calendar);
      await sendPrivately(workspace, person.user, [{ filename, title: `Register${scope}`, content }]);
      return saying(
        `The register${scope} is in your direct messages from Smallprint. It has ${counted(entries.length, 'entry', 'entries')}.`,
      );
    },
  };
}

/** `Acme 2026-01-01 2026-03-31`, `to 2026-03-31`, or the command line's flags. */
function filterIn(typed: string): RegisterFilter {
  const filter: RegisterFilter = {};
  for (const [, word = '', date] of typed.matchAll(DATE)) {
    const isEnd = word === '' ? filter.from !== undefined : /to|until/i.test(word);
    if (filter[isEnd ? 'to' : 'from'] !== undefined)
      throw new Refusal('invalid', 'Give at most two days, the first and the last: 2026-01-01 2026-03-31.');
    filter[isEnd ? 'to' : 'from'] = date;
  }
  const rest = typed.replace(DATE, '').replace(/[-–—]+partner\s/i, '');
  return { ...filter, partner: rest.replace(/^[\s"“]+|[\s"”]+$/g, '') || undefined };
}
