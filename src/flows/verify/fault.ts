/** Something in the database that is not as Smallprint wrote it. */
export interface IntegrityFault {
  problem: 'altered' | 'missing' | 'inserted';
  what: 'record' | 'head' | 'text' | 'response' | 'screenshot' | 'attachment' | 'reference' | 'stamp';
  /** The record at fault, if it can be told. */
  seq: number | null;
  source: string | null;
  fingerprint: string | null;
  message: string;
}

export function finding(
  problem: IntegrityFault['problem'],
  what: IntegrityFault['what'],
  message: string,
  about: Partial<Pick<IntegrityFault, 'seq' | 'source' | 'fingerprint'>> = {},
): IntegrityFault {
  return {
    problem,
    what,
    seq: about.seq ?? null,
    source: about.source ?? null,
    fingerprint: about.fingerprint ?? null,
    message,
  };
}
