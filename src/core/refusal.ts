export type RefusalCode =
  /** The request itself is wrong: a bad flag, setting, rule or address. */
  | 'invalid'
  /** A file could not be used. */
  | 'rejected_file'
  | 'unknown'
  | 'taken'
  | 'stale_pin'
  | 'not_allowed'
  /** The request is well formed, but the present state does not allow it. */
  | 'not_possible';

/** An expected "no", worded for the person who asked. Nothing was changed. */
export class Refusal extends Error {
  override readonly name = 'Refusal';

  constructor(
    readonly code: RefusalCode,
    message: string,
    /** The input at fault, so that a dialog can show the message beside it. */
    readonly field?: string,
  ) {
    super(message);
  }
}
