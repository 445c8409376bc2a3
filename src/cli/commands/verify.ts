import { counted } from '../../core/words.js';
import { MOST_FINDINGS, type Verification, verify as verifyAll } from '../../flows/verify/verify.js';
import { withStoredData } from '../database.js';
import type { Session } from '../session.js';

export async function verify(session: Session, flags: { head?: string }): Promise<number> {
  const verification = await withStoredData(session, (context) => verifyAll(context, flags.head));
  const { length, head, quotedAt, blobs, stamps, findings } = verification;
  const ok = findings.length === 0;
  session.output.row({ ok, records: length, head, quotedAt, stored: blobs, stamps, findings }, inWords(verification));
  return ok ? 0 : 1;
}

function inWords({ length, head, quotedAt, blobs, stamps, findings }: Verification): string {
  if (findings.length > 0) {
    const count = `${findings.length === MOST_FINDINGS ? 'at least ' : ''}${counted(findings.length, 'finding')}`;
    return [...findings.map(({ message }) => message), `NOT VERIFIED: ${count}.`].join('\n');
  }
  return [
    `Verified: ${counted(length, 'record')}, and ${counted(blobs, 'stored text or file', 'stored texts and files')}.`,
    ...(stamps === 0
      ? []
      : [`Checked ${counted(stamps, 'time stamp')}, but not whether the authority is to be trusted.`]),
    `Head of the chain: ${head}`,
    ...(quotedAt === null ? [] : [`The head that you gave is that of its first ${counted(quotedAt, 'record')}.`]),
  ].join('\n');
}
