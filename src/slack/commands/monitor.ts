import { closest, distance } from 'fastest-levenshtein';
import { clip } from '../../core/words.js';
import { isSlip } from '../../flows/views/find-source.js';
import { unescaped } from '../blocks/escaping.js';
import { awayDialog } from '../dialogs/away.js';
import { checkDialog } from '../dialogs/check.js';
import { claimList } from '../dialogs/claim.js';
import { importDialog } from '../dialogs/import.js';
import { partnerCommand } from '../dialogs/partner.js';
import { addDialog, editDialog } from '../dialogs/source/handlers.js';
import { removeDialog } from '../dialogs/source/remove.js';
import type { Click, Handlers } from '../interaction/handlers.js';
import type { Right } from '../permissions.js';
import { checkAll, checkOne } from './check.js';
import { evidence } from './evidence.js';
import { exportReview } from './export.js';
import { forSource, type SourceHandler } from './for-source.js';
import { help, type Usage } from './help.js';
import { history } from './history.js';
import { on } from './on.js';
import { setPaused } from './pause.js';
import { pending } from './pending.js';
import { register } from './register.js';
import { statusOfAll, statusOfOne } from './status.js';

type Subcommand = Usage & Click;

function plainly(name: string, does: string, right: Right, handle: Click['handle'], takes = ''): Subcommand {
  return { name, takes, does, right, handle };
}

/** `otherwise` answers when no source is named. Without it, the person is asked for one. */
function onSource(
  name: string,
  does: string,
  right: Right,
  handler: SourceHandler,
  options: { otherwise?: Click['handle']; evenRemoved?: boolean } = {},
): Subcommand {
  const { otherwise } = options;
  const handle: Click['handle'] = (interaction, typed) =>
    typed === '' && otherwise
      ? otherwise(interaction, typed)
      : forSource(interaction, `${name} …`, typed, handler, options);
  return plainly(name, does, right, handle, otherwise ? '[source]' : 'source');
}

const subcommands: Subcommand[] = [
  plainly('pending', 'what awaits a decision', 'read', pending),
  onSource('status', 'where things stand', 'read', (interaction, { id }) => statusOfOne(interaction, id), {
    otherwise: statusOfAll,
  }),
  plainly('add', 'watch a page', 'act', addDialog, '[address]'),
  plainly('import', 'watch many, from a file', 'act', () => importDialog()),
  onSource('edit', 'change its name, owner or rule', 'act', (interaction, source) => editDialog(interaction, source)),
  onSource('check', 'load it now', 'act', checkOne, { otherwise: checkAll }),
  onSource('checked', 'record that you compared our data with it', 'act', checkDialog),
  onSource('pause', 'stop loading it', 'act', (interaction, source) => setPaused(interaction, source, true)),
  onSource('resume', 'load it again', 'act', (interaction, source) => setPaused(interaction, source, false)),
  onSource('remove', 'stop watching it', 'act', removeDialog),
  plainly(
    'claims',
    'what we publish, and whether it is listed',
    'read',
    (interaction, typed) => claimList(interaction, { typed }),
    '[name]',
  ),
  onSource('history', 'what happened to it', 'read', history, { evenRemoved: true }),
  plainly('on', 'what applied on a day', 'read', on, 'source 2026-05-03'),
  onSource('evidence', 'a zip for a dispute', 'read', evidence, { evenRemoved: true }),
  plainly(
    'register',
    'every decision and check, as a spreadsheet',
    'read',
    register,
    '[partner] [first day] [last day]',
  ),
  plainly('export', 'a brief on the open changes, for an AI assistant', 'read', exportReview),
  plainly('partner', 'settings for all of a partner’s pages', 'act', partnerCommand, '[name]'),
  plainly('away', 'name a deputy', 'act', awayDialog),
  plainly('help', 'this list', 'see', () => help(subcommands)),
];

/** The handler for what was typed after `/monitor`, and the rest of the line. */
export function commandFor(line: string): [Click, string] {
  // Slack may wrap an address as <https://…|label>.
  const [word = '', ...others] = unescaped(line.replace(/<(https?:[^|<>]+)(\|[^<>]*)?>/g, '$1'))
    .trim()
    .split(/\s+/);
  const rest = others.join(' ');
  const typed = word.toLowerCase() || 'help';
  const known = subcommands.find(({ name }) => name === typed);
  if (known) return [known, rest];
  const nearest = closest(
    typed,
    subcommands.map(({ name }) => name),
  );
  const mistake = { typed: clip(word, 50), perhaps: isSlip(typed, distance(typed, nearest)) ? nearest : undefined };
  return [{ right: 'see', handle: () => help(subcommands, mistake) }, ''];
}

export const commandHandlers: Handlers = {
  clicks: { open_source: { right: 'read', handle: statusOfOne } },
};
