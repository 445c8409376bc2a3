import { openDiffs } from '../../flows/views/open-diffs.js';
import type { Session } from '../session.js';

export async function diff(session: Session, id: string): Promise<void> {
  await session.withContext(async (context) => {
    for (const { key, pin, reference, candidate, diff: unified } of await openDiffs(context, id)) {
      session.output.row(
        { source: id, key, pin, reference, candidate, diff: unified },
        `pin: ${pin}\n${unified?.replace(/\n$/, '') ?? (candidate ? 'There is no diff: it is too large, or a text is no longer kept.' : 'Nothing awaits review.')}`,
      );
    }
  });
}
