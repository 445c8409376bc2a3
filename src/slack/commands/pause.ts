import { pauseInWords } from '../../core/source-words.js';
import type { Source } from '../../core/stored.js';
import { clip, nameOf } from '../../core/words.js';
import { editSource } from '../../flows/sources.js';
import { type Rendered, saying } from '../blocks/layout.js';
import type { Interaction } from '../interaction/handlers.js';

export async function setPaused(
  { context, person, loadSoon }: Interaction,
  before: Source,
  paused: boolean,
): Promise<Rendered> {
  const after = await editSource(context, before.id, { paused }, person);
  if (!paused) loadSoon();
  return saying(`${clip(nameOf(after.spec), 150)} ${pauseInWords(before, after, paused)}`);
}
