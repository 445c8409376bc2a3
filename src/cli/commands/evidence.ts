import { Refusal } from '../../core/refusal.js';
import { counted } from '../../core/words.js';
import { writeJointPack } from '../../present/evidence/joint-pack.js';
import { writeEvidencePack } from '../../present/evidence/pack.js';
import type { Session } from '../session.js';
import { writeWholeFile } from '../whole-file.js';

export async function evidence(
  session: Session,
  id: string,
  { out, claim, partner }: { out: string; claim?: boolean; partner?: boolean },
): Promise<void> {
  if (claim && partner) throw new Refusal('invalid', 'Give --claim or --partner, not both.');
  const joint = claim ? { claim: id } : partner ? { partner: id } : null;
  const report = await session.withContext((context) =>
    writeWholeFile(out, (zip) => (joint ? writeJointPack(context, joint, zip) : writeEvidencePack(context, id, zip))),
  );
  const { files, sums, damaged } = report;
  session.output.row(
    { ...(joint ?? { source: id }), file: out, ...report },
    `Wrote ${out} with ${counted(files, 'file')}. Unpack it, and open timeline.html.\nSHA-256 of its SHA256SUMS: ${sums}`,
  );
  if (damaged > 0)
    session.output.note(`Left out as damaged: ${counted(damaged, 'stored file')}. Run "smallprint verify".`);
}
