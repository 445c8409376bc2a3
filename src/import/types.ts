import type { Claim } from '../core/claim.js';
import type { Partner } from '../core/partner.js';
import type { SourceSpec } from '../core/source.js';

/** What an entry says of the claim that rests on its source. */
export interface ImportedClaim extends Pick<Claim, 'name' | 'page' | 'until'> {
  id: string | null;
}

export interface ImportEntry {
  /** `row 4` as the spreadsheet shows it, `job 2`, and the like. */
  where: string;
  source: SourceSpec;
  /** The keys that the file names. The others are defaults, or guessed. */
  given: string[];
  claim?: ImportedClaim;
  /** False if the id was made from the name or the address, and may be changed to avoid a clash. */
  idGiven: boolean;
  /** Everything about the source that was not carried over as it stood. */
  notes: string[];
  /** Likewise about the claim, which is taken in even if the source is known. */
  claimNotes?: string[];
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
  /** Only our own export has any. */
  partners: Partner[];
  problems: ImportProblem[];
  /** About the file as a whole. */
  notes: string[];
}

/** A source as a format's reader found it, not yet validated. */
export interface Draft {
  where: string;
  input: Record<string, unknown>;
  /** The keys in `input` that the file does not name. */
  implied?: string[];
  /** It is no source, but the settings of the partner that it names. */
  isPartner?: boolean;
  notes: string[];
}

export interface Found {
  format: string;
  complete?: boolean;
  drafts: (Draft | ImportProblem)[];
  notes: string[];
}
