import { Refusal } from '../core/refusal.js';
import { MB } from '../core/size.js';
import { megabytes } from '../core/words.js';
import { textOfFile } from '../read/files/csv.js';
import { rejectedFile } from '../read/files/rejected.js';
import { isZip } from '../read/files/zip.js';
import { quote } from './address.js';
import { readArchive } from './archives.js';
import { collect } from './collect.js';
import { documentsIn } from './documents.js';
import { readOwnExport } from './own.js';
import { datastoreIn, readDatastore } from './peers/changedetection.js';
import { declarationIn, readDeclarations } from './peers/open-terms-archive.js';
import { readJobs } from './peers/urlwatch.js';
import { isMapping, type Mapping } from './shapes.js';
import { readTextTable } from './table/spreadsheet.js';
import type { Found, ImportFile } from './types.js';

export type { ImportEntry, ImportFile, ImportProblem } from './types.js';

/** A backup is mostly snapshots, which are never unpacked. Text has a lower limit of its own. */
export const MAX_IMPORT_BYTES = 200 * MB;

const OWN_KEYS = ['id', 'rule', 'partner', 'every', 'at', 'owner', 'channel', 'language', 'runbook', 'paused'];
const JOB_KEYS = ['filter', 'filters', 'navigate', 'command', 'kind', 'use_browser'];

/** What people pick by mistake, by its first bytes. */
const OTHER_FORMATS: [RegExp, string][] = [
  [/^\xd0\xcf.\xe0/, 'This is an old Excel file (.xls), or one with a password. Save it as .xlsx or CSV, without one.'],
  [/^%PDF-/, 'This is a PDF, not a list of sources. To watch a PDF, add its address.'],
  [/^\p{Cc}\x8b/u, 'This is a gzip archive. Unpack it first.'],
  [/^\s*<(!doctype|html|\?xml|table)/i, 'This is HTML or XML. Open it in a spreadsheet and save it as .xlsx or CSV.'],
];

/** The sources in a file, whose content tells its format: the name only serves the messages. */
export async function readImport(bytes: Uint8Array, filename: string): Promise<ImportFile> {
  try {
    return collect(await readFormat(bytes));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw rejectedFile(`${quote(filename.replace(/^.*[/\\]/s, ''))} cannot be imported. ${error.message}`);
  }
}

async function readFormat(bytes: Uint8Array): Promise<Found> {
  if (bytes.length > MAX_IMPORT_BYTES) throw rejectedFile(`The file is larger than ${megabytes(MAX_IMPORT_BYTES)}.`);
  if (isZip(bytes)) return readArchive(bytes);
  const start = Buffer.from(bytes.subarray(0, 100)).toString('latin1');
  for (const [signature, advice] of OTHER_FORMATS) if (signature.test(start)) throw rejectedFile(advice);

  const text = unfenced(textOfFile(bytes));
  if (text.trim() === '') throw rejectedFile('The file is empty.');
  const parsed = documentsIn(text);
  return parsed
    ? readDocuments(
        parsed.documents.filter((document) => document !== null),
        parsed.syntax,
      )
    : readTextTable(text);
}

/** Text copied from a chat or a manual comes in a code fence. Its line stays, so that the numbers still hold. */
function unfenced(text: string): string {
  return /^\s*```/.test(text) ? text.replace(/^```\w*$/gm, '') : text;
}

async function readDocuments(documents: unknown[], syntax: 'json' | 'yaml'): Promise<Found> {
  const [first] = documents;
  if (documents.length === 1 && isMapping(first)) {
    const [declaration, datastore] = [declarationIn(first), datastoreIn(first)];
    if (declaration) return readDeclarations([declaration]);
    if (datastore) return readDatastore(datastore);
  }

  const isWhole = (document: unknown): document is Mapping =>
    isMapping(document) && ('sources' in document || 'partners' in document);
  const isExport = documents.some(isWhole);
  const items = documents.flatMap((document) => (isWhole(document) ? (document.sources ?? []) : document));
  const partners = documents.filter(isWhole).flatMap((document) => document.partners ?? []);
  const mentions = (keys: string[]): boolean =>
    items.some((item) => isMapping(item) && keys.some((key) => key in item));
  if (isExport || items.every((item) => typeof item === 'string')) return readOwnExport(items, syntax, partners);
  if (!mentions(['url', 'navigate', 'command'])) {
    throw rejectedFile(
      'It is not an export of Smallprint, urlwatch, webchanges, changedetection.io or Open Terms Archive: no entry has a url.',
    );
  }
  const isJobs = mentions(JOB_KEYS) || (syntax === 'yaml' && !mentions(OWN_KEYS));
  return isJobs ? readJobs(items) : readOwnExport(items, syntax);
}
