/** Something in the database that is not as Smallprint wrote it. */
export interface Finding {
  problem: 'altered' | 'missing' | 'inserted';
  what: 'record' | 'head' | 'text' | 'response' | 'screenshot' | 'attachment' | 'reference' | 'stamp';
  /** The record at fault, if it can be told. */
  seq: number | null;
  source: string | null;
  fingerprint: string | null;
  message: string;
}

export function finding(
  problem: Finding['problem'],
  what: Finding['what'],
  message: string,
  about: Partial<Pick<Finding, 'seq' | 'source' | 'fingerprint'>> = {},
): Finding {
  return {
    problem,
    what,
    seq: about.seq ?? null,
    source: about.source ?? null,
    fingerprint: about.fingerprint ?? null,
    message,
  };
}
