import { counted } from '../../core/words.js';
import * as present from '../../present/review-export.js';
import type { Session } from '../session.js';

export async function exportReview(session: Session): Promise<void> {
  const { output } = session;
  const exported = await session.withContext((context) => present.exportReview(context));
  if (output.json) output.row(exported, '');
  else output.document(exported.markdown);
  if (exported.leftOut > 0)
    output.note(`${counted(exported.leftOut, 'candidate')} did not fit. Decide on these, then export again.`);
}
