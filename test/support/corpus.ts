import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { shared } from './shared.js';

export const seriesIds = (corpus = 'corpus') => readdirSync(shared(`${corpus}/pairs`));

/** One series of real pages, with its snapshots unpacked (`body`) and in time order. */
export const loadSeries = (id: string) => loadSeriesOf('corpus', id);

export function loadSeriesOf(corpus: string, id: string) {
  const series = JSON.parse(readFileSync(shared(`${corpus}/pairs/${id}/series.json`), 'utf8'));
  const folder = mkdtempSync(join(tmpdir(), 'smallprint-series-'));
  try {
    execFileSync('tar', ['-xJf', shared(`${corpus}/pairs/${id}/snapshots.tar.xz`), '-C', folder]);
    const snapshots = series.snapshots
      .map((snapshot) => ({ ...snapshot, body: readFileSync(join(folder, snapshot.file)) }))
      .sort((a, b) => Date.parse(a.date) - Date.parse(b.date));
    return { ...series, snapshots };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
