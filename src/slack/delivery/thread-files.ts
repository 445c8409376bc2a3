import type { Calendar } from '../../core/calendar.js';
import { nameOf, when } from '../../core/words.js';
import type { CardTexts } from '../../flows/views/card.js';
import { asFile } from '../../flows/views/texts.js';
import { present } from '../blocks/text.js';
import type { Upload } from '../upload.js';

/** The diff, both texts and their screenshots, for a card's thread. */
export function threadFiles({ source, diff, screenshots, seenAt, ...texts }: CardTexts, calendar: Calendar): Upload[] {
  const name = nameOf(source.spec).slice(0, 100).toWellFormed();
  const dated = seenAt === null ? '' : ` of ${when(seenAt, calendar)}`;

  return present<Upload>([
    diff && { filename: `${source.id}.diff`, title: `${name}: changes${dated}`, content: diff, snippet: 'diff' },
    texts.accepted && {
      filename: `${source.id}-accepted.txt`,
      title: `${name}: accepted text`,
      content: asFile(texts.accepted),
      snippet: 'text',
    },
    texts.observed && {
      filename: `${source.id}-observed.txt`,
      title: `${name}: observed text${dated}`,
      content: asFile(texts.observed),
      snippet: 'text',
    },
    ...(['accepted', 'observed'] as const).map((side) => {
      const content = screenshots[side];
      return content && { filename: `${source.id}-${side}.jpg`, title: `${name}: ${side} page`, content };
    }),
  ]);
}
