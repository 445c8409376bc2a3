import { approvalsOf } from '../../core/review/approval.js';
import type { Source } from '../../core/stored.js';
import { clip, nameOf, someOf } from '../../core/words.js';
import type { MessageView } from '../../flows/views/message.js';
import { actions, button, message, type Rendered } from '../blocks/layout.js';
import { bold, lines, rich } from '../blocks/text.js';

/** Asks a second person whether one approval is to be enough. */
export function renderLowering({ id, by, sources }: MessageView & { kind: 'lowering' }): Rendered {
  const names = (some: Source[]): string =>
    someOf(
      some.map(({ spec }) => clip(nameOf(spec), 60)),
      5,
    );
  const watched = sources.filter(({ removedAt }) => removedAt === null);
  const removed = sources.filter((source) => !watched.includes(source));
  const waiting = watched.filter(({ lowering }) => lowering?.id === id);
  const needing = (count: number): Source[] =>
    watched.filter((source) => !waiting.includes(source) && approvalsOf(source.spec) === count);
  const [one, two] = [needing(1), needing(2)];
  // Whoever adds a page again, or moves it to another partner, may not know that it needed two.
  const wish = ` made a change by which one approval would be enough for ${names(sources)}.`;
  return message(by + wish, [
    rich(
      lines(
        [bold(clip(by, 80)), wish],
        waiting.length > 0 && [
          'A new version needs two until somebody else agrees. One that is open by then keeps its number, but not one that supersedes it.',
        ],
        waiting.length > 0 && ['Adding a removed page again, or moving one to another partner, can be such a change.'],
        waiting.length === 0 && watched.length > 0 && ['That is settled, and the history says by whom.'],
        one.length > 0 && [bold('A new version needs one: '), names(one)],
        one.length > 0 && ['A version that was open already keeps its number.'],
        two.length > 0 && [
          bold(`${waiting.length > 0 ? 'Even if somebody agrees, a' : 'A'} new version needs two: `),
          names(two),
        ],
        removed.length > 0 && [bold('Removed since: '), names(removed)],
      ),
    ),
    waiting.length > 0 && actions(button('Agree', 'lowering_agree', id), button('Keep two', 'lowering_refuse', id)),
  ]);
}
