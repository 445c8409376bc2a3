import type { Source } from '../../core/stored.js';
import { clip, nameOf } from '../../core/words.js';
import { editSource } from '../../flows/sources.js';
import { type Rendered, saying } from '../blocks/layout.js';
import type { Interaction } from '../interaction/handlers.js';

export async function setPaused(
  { context, person, loadSoon }: Interaction,
  { id, spec }: Source,
  paused: boolean,
): Promise<Rendered> {
  await editSource(context, id, { paused }, person);
  if (!paused) loadSoon();
  return saying(
    `${clip(nameOf(spec), 150)} ${paused ? 'is paused. It is not loaded, but its clocks run on, so it will lapse.' : 'is loaded again.'}`,
  );
}
