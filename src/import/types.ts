import type { Claim } from '../core/claim.js';
import type { SourceSpec } from '../core/source.js';

/** What an entry says of the claim that rests on its source. */
export interface ImportedClaim extends Pick<Claim, 'name' | 'page' | 'until'> {
  id: string | null;
}

export interface ImportEntry {
  /** `row 4` as the spreadsheet shows it, `job 2`, and the like. */
  where: string;
  source: SourceSpec;
  claim?: ImportedClaim;
  /** False if the id was made from the name or the address, and may be changed to avoid a clash. */
  idGiven: boolean;
  /** Everything that was not carried over as it stood. */
  notes: string[];
}

export interface ImportProblem {
  where: string;
  message: string;
}

export interface ImportFile {
  /** For people. */
  format: string;
  /** Whether an entry with an id says all there is to say about its source, as in our own export. */
  complete: boolean;
  entries: ImportEntry[];
  problems: ImportProblem[];
  /** About the file as a whole. */
  notes: string[];
}

/** A source as a format's reader found it, not yet validated. */
export interface Draft {
  where: string;
  input: Record<string, unknown>;
  notes: string[];
}

export interface Found {
  format: string;
  complete?: boolean;
  drafts: (Draft | ImportProblem)[];
  notes: string[];
}
