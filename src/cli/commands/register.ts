import { type RegisterFilter, registerOf } from '../../flows/views/register.js';
import { registerCsv, registerRow } from '../../present/register.js';
import type { Session } from '../session.js';

export async function register(session: Session, filter: RegisterFilter): Promise<void> {
  const { output } = session;
  await session.withContext(async (context) => {
    const entries = await registerOf(context, filter);
    if (output.json) for (const entry of entries) output.row(registerRow(entry, context.calendar), '');
    else output.document(registerCsv(entries, context.calendar));
    if (entries.length === 0) output.note('There is no decision or check to list.');
  });
}
