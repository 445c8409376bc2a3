import type { Reading } from '../core/reading.js';
import type { Rule } from '../core/rule.js';
import { readReviewedColumn } from '../read/files/csv.js';
import { uncited } from '../read/sentinels/cited.js';
import { SourceError } from './errors.js';
import { readWholeFile } from './files.js';
import { forLog } from './report.js';
import type { SentinelFinding } from './types.js';

/** The cells that cite keys. Read before the index, so that a wrong column costs no request. */
export async function citations({ reviewed }: Rule): Promise<string[]> {
  return reviewed ? readReviewedColumn(await readWholeFile(reviewed.csv), reviewed.column) : [];
}

/** An index that cannot be read throws, since an empty answer would say that all is reviewed. */
export function checkSentinels(source: string, reading: Reading, cells: string[]): SentinelFinding[] {
  if (reading.outcome === 'unreadable') {
    throw new SourceError(reading.reason, forLog(`${source} could not be read. ${reading.message}`));
  }
  return uncited(reading.items ?? [], cells).map((item) => {
    const message = `${source} lists an item that nobody has reviewed: ${item.key}${item.context && `\nContext: ${item.context}`}`;
    return { result: 'unreviewed', source, ...item, message };
  });
}
