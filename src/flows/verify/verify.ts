import { Refusal } from '../../core/refusal.js';
import { unpackIfIntact } from '../../store/packing.js';
import type { Use } from '../../store/queries/audit.js';
import type { Context } from '../context.js';
import { type ChainReport, verifyChain } from './chain.js';
import { finding, type IntegrityFault } from './fault.js';
import { verifyStamps } from './stamps.js';
import { verifySubjects } from './subjects.js';

export const MOST_FINDINGS = 100;

export interface Verification extends Omit<ChainReport, 'fault'> {
  /** The texts, responses and attachments that were read. */
  blobs: number;
  stamps: number;
  /** The first of them. None means that all is as it was written. */
  findings: IntegrityFault[];
}

/** Checks the whole chain, every review and time stamp against it, and all that is stored against its hash. */
export async function verify(context: Context, head?: string): Promise<Verification> {
  const { audit } = context.store;
  const quoted = head?.trim().toLowerCase();
  if (quoted !== undefined && !/^[0-9a-f]{64}$/.test(quoted))
    throw new Refusal('invalid', 'A head is 64 hexadecimal digits, as the last line of a summary quotes it.', 'head');

  const { fault, ...chain } = await verifyChain(context, quoted);
  const findings = fault ? [fault] : [];
  const note = (...more: IntegrityFault[]): void =>
    void findings.push(...more.slice(0, MOST_FINDINGS - findings.length));
  // Past a fault in the chain, the records prove nothing about the reviews.
  if (!fault) for await (const found of verifySubjects(context)) note(found);
  if (quoted !== undefined && chain.quotedAt === null) {
    const causes = 'records were cut off or rewritten since, or the head is that of another database';
    note(finding('missing', 'head', `The chain does not lead to the head ${quoted}: ${causes}.`));
  }

  const stamps = await verifyStamps(context, note);

  let blobs = 0;
  for await (const blob of audit.blobs()) {
    blobs += 1;
    if (findings.length === MOST_FINDINGS || (await unpackIfIntact(blob))) continue;
    const uses = await audit.usesOf(blob.hash);
    note(...uses.map((use) => findingOn(use, 'altered', 'was altered: it does not match its hash')));
    const pages = await context.store.ourPages.withText(blob.hash);
    const fate = `was altered: it does not match its hash ${blob.hash}`;
    note(...pages.map((url) => finding('altered', 'text', `A text of our page ${url} ${fate}.`)));
    if (uses.length + pages.length === 0)
      note(
        finding(
          'inserted',
          'text',
          `The content stored as ${blob.hash} belongs to nothing, and does not match its hash.`,
        ),
      );
  }
  for (const use of await audit.swappedCopies(MOST_FINDINGS))
    note(findingOn(use, 'altered', 'was replaced by another'));
  for (const use of await audit.missingBlobs(MOST_FINDINGS)) note(findingOn(use, 'missing', 'is missing'));
  return { ...chain, blobs, stamps, findings };
}

function findingOn({ source, role, name }: Use, problem: IntegrityFault['problem'], fate: string): IntegrityFault {
  return role === 'attachment'
    ? finding(problem, role, `The attachment of record ${name}, of ${source}, ${fate}.`, { source, seq: Number(name) })
    : finding(problem, role, `The ${role} of version ${name} of ${source} ${fate}.`, { source, fingerprint: name });
}
