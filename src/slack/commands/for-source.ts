import type { Source } from '../../core/stored.js';
import { clip, when } from '../../core/words.js';
import { findSource } from '../../flows/views/find-source.js';
import { sourceById } from '../../flows/views/sources.js';
import { actions, commandButton, message, section, small } from '../blocks/layout.js';
import { plain } from '../blocks/text.js';
import type { Interaction, Reply } from '../interaction/handlers.js';

export type SourceHandler = (interaction: Interaction, source: Source) => Reply | Promise<Reply>;

/**
 * Calls the handler with the source that was meant, or asks which that is.
 * `line` is the command with … in the source's place, for the answers to run.
 */
export async function forSource(
  interaction: Interaction,
  line: string,
  typed: string,
  handler: SourceHandler,
  { evenRemoved = false } = {},
): Promise<Reply> {
  const picker = actions({
    type: 'external_select',
    action_id: `pick_source:${line}`,
    placeholder: plain('Choose a source'),
    min_query_length: 0,
  });
  if (typed === '') return message('Which source?', [section('Which source?'), picker]);

  // Buttons name their source as #id, so that an old one never finds another in its place.
  if (typed.startsWith('#'))
    return handler(interaction, await sourceById(interaction.context, typed.slice(1), { evenRemoved }));

  const found = await findSource(interaction.context, typed, { evenRemoved });
  if (found.kind === 'one') return handler(interaction, found.source);
  const { kind, choices, total } = found;
  const quoted = `“${clip(typed, 100)}”`;
  const question =
    kind === 'several'
      ? `${total} sources match ${quoted}. Which one?`
      : `No source matches ${quoted}.${total > 0 ? ' Did you mean:' : ''}`;
  return message(question, [
    section(question),
    ...choices.map(({ id, name, url, removedAt }) =>
      section(
        `${clip(name, 100)}${removedAt === null ? '' : ` (removed on ${when(removedAt, interaction.context.calendar)})`}\n${clip(url, 100)}`,
        commandButton('This one', line.replace('…', `#${id}`)),
      ),
    ),
    small(kind === 'several' && total > choices.length && `And ${total - choices.length} more.`),
    picker,
  ]);
}
