import type { ModalView } from '@slack/types';
import { closest, distance } from 'fastest-levenshtein';
import { z } from 'zod';
import type { Source } from '../../core/stored.js';
import { clip, nameOf } from '../../core/wording/words.js';
import { isSlip } from '../../flows/find-source.js';
import { editSource, removeSource } from '../../flows/sources.js';
import { unescaped } from '../blocks/escaping.js';
import { fitted, message, modal, type Rendered, saying, section } from '../blocks/layout.js';
import { checkDialog } from '../dialogs/check.js';
import { claimList } from '../dialogs/claim.js';
import { importDialog } from '../dialogs/import.js';
import { addDialog, editDialog } from '../dialogs/source/handlers.js';
import { queueOf } from '../home/queue.js';
import type { Click, Feature, Visit } from '../interaction/handlers.js';
import type { Right } from '../permissions.js';
import { checkAll, checkOne } from './check.js';
import { evidence, on } from './evidence.js';
import { exportReview } from './export.js';
import { forSource, type SourceHandler } from './for-source.js';
import { help, type Usage } from './help.js';
import { history } from './history.js';
import { statusOfAll, statusOfOne } from './status.js';

const MOST_PENDING = 18;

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
  const handle: Click['handle'] = (visit, typed) =>
    typed === '' && otherwise ? otherwise(visit, typed) : forSource(visit, `${name} …`, typed, handler, options);
  return plainly(name, does, right, handle, otherwise ? '[source]' : 'source');
}

const subcommands: Subcommand[] = [
  plainly('pending', 'what awaits a decision', 'read', pending),
  onSource('status', 'where things stand', 'read', (visit, { id }) => statusOfOne(visit, id), {
    otherwise: statusOfAll,
  }),
  plainly('add', 'watch a page', 'act', addDialog, '[address]'),
  plainly('import', 'watch many, from a file', 'act', () => importDialog()),
  onSource('edit', 'change its name, owner or rule', 'act', (visit, source) => editDialog(visit, source)),
  onSource('check', 'load it now', 'act', checkOne, { otherwise: checkAll }),
  onSource('checked', 'record that you compared our data with it', 'act', (_visit, source) => checkDialog(source)),
  onSource('pause', 'stop loading it', 'act', (visit, source) => setPaused(visit, source, true)),
  onSource('resume', 'load it again', 'act', (visit, source) => setPaused(visit, source, false)),
  onSource('remove', 'stop watching it', 'act', (_visit, source) => removeDialog(source)),
  plainly('claims', 'what we publish, and whether it is listed', 'read', (visit) => claimList(visit)),
  onSource('history', 'what happened to it', 'read', history, { evenRemoved: true }),
  plainly('on', 'what applied on a day', 'read', on, 'source 2026-05-03'),
  onSource('evidence', 'a zip for a dispute', 'read', evidence, { evenRemoved: true }),
  plainly('export', 'a brief on the open changes, for an AI assistant', 'read', exportReview),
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

async function pending({ context, person }: Visit): Promise<Rendered> {
  const queue = await queueOf(context, person.user, null, MOST_PENDING);
  return fitted(MOST_PENDING, (rows) => message('The queue', queue(rows)));
}

async function setPaused(
  { context, person, loadSoon }: Visit,
  { id, spec }: Source,
  paused: boolean,
): Promise<Rendered> {
  await editSource(context, id, { paused }, person);
  if (!paused) loadSoon();
  return saying(
    `${clip(nameOf(spec), 150)} ${paused ? 'is paused. It is not loaded, but its clocks run on, so it will lapse.' : 'is loaded again.'}`,
  );
}

function removeDialog({ id, spec }: Source): ModalView {
  return modal(
    'Remove',
    [section(`Stop watching ${nameOf(spec)}? Its history and its texts are kept.`)],
    { source: id },
    { label: 'Remove', handler: 'remove_source' },
  );
}

export const commands: Feature = {
  clicks: { open_source: { right: 'read', handle: statusOfOne } },
  submits: {
    async remove_source({ context, form }) {
      await removeSource(context, form.state(z.object({ source: z.string() })).source);
      return modal('Remove', [section('It is no longer watched.')]);
    },
  },
};
