import { nameOf } from '../../core/words.js';
import { candidateView } from '../../flows/candidates.js';
import type { Context } from '../../flows/context.js';
import { asFile, diffOf, textsOf } from '../../flows/texts.js';
import { present } from '../blocks/text.js';
import type { Upload } from '../upload.js';

/** The diff and both texts, for a card's thread. None for a version that its card has already left behind. */
export async function threadFiles(context: Context, id: string): Promise<Upload[]> {
  const { source, subject, candidate } = await candidateView(context, id);
  const shown =
    candidate.status !== 'superseded' ||
    (await context.store.candidates.onCard(candidate.card)).some((one) => one.id === id);
  const texts = shown ? await textsOf(context, subject, candidate) : null;
  if (!texts) return [];

  const name = nameOf(source.spec).slice(0, 100).toWellFormed();
  const diff = candidate.reference === null ? null : await diffOf(context, source.id, texts);
  return present<Upload>([
    diff && { filename: `${source.id}.diff`, title: `${name}: changes`, content: diff, snippet: 'diff' },
    texts.accepted && {
      filename: `${source.id}-accepted.txt`,
      title: `${name}: accepted text`,
      content: asFile(texts.accepted),
      snippet: 'text',
    },
    texts.observed && {
      filename: `${source.id}-observed.txt`,
      title: `${name}: observed text`,
      content: asFile(texts.observed),
      snippet: 'text',
    },
  ]);
}
