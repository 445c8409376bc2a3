/** What `doctor` found out about one thing. */
export interface Diagnosis {
  check: string;
  result: 'ok' | 'warning' | 'failed' | 'skipped';
  message: string;
  fix: string | null;
}

export const ok = (check: string, message: string): Diagnosis => ({ check, result: 'ok', message, fix: null });

const needing =
  (result: Diagnosis['result']) =>
  (check: string, message: string, fix: string): Diagnosis => ({ check, result, message, fix });

export const warning = needing('warning');
export const failed = needing('failed');
export const skipped = needing('skipped');
