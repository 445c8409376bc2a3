import { sourceState } from '../../flows/state/source-state.js';
import { diffOf, textsOf } from '../../flows/texts.js';
import type { Session } from '../session.js';

export async function diff(session: Session, id: string): Promise<void> {
  await session.withContext(async (context) => {
    const state = await sourceState(context.store, id);
    const open = [state.own, ...state.keys].filter(({ review }) => review.open);
    for (const subject of open.length > 0 ? open : [state.own]) {
      const { reference, open: candidate } = subject.review;
      const texts = candidate && (await textsOf(context, subject, candidate));
      const unified = texts && (await diffOf(context, id, texts));
      const pin = state.pin(subject);
      session.output.row(
        { source: id, key: subject.key, pin, reference, candidate: candidate?.version ?? null, diff: unified },
        `pin: ${pin}\n${unified?.replace(/\n$/, '') ?? (candidate ? 'There is no diff: it is too large, or a text is no longer kept.' : 'Nothing awaits review.')}`,
      );
    }
  });
}
