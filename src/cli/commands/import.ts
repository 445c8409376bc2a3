import { basename, dirname } from 'node:path';
import { type ImportReport, importSources } from '../../flows/import.js';
import { MAX_IMPORT_BYTES } from '../../import/index.js';
import { importInWords, ruleInWords } from '../../present/import.js';
import { readUserFile } from '../../read/files/user-file.js';
import type { Output } from '../output.js';
import type { Session } from '../session.js';

export async function importFile(
  session: Session,
  path: string,
  { dryRun = false, skipBad = false }: { dryRun?: boolean; skipBad?: boolean },
): Promise<number> {
  const { output } = session;
  const upload = { name: basename(path), content: await readUserFile(path, MAX_IMPORT_BYTES) };
  const onProgress = (stored: number, total: number): void => {
    if (stored < total) output.note(`${stored} of ${total}…`);
  };
  const report = await session.withContext((context) =>
    importSources(context, upload, { dryRun, skipBad, folder: dirname(path), onProgress }, session.actor()),
  );

  const bad = report.entries.filter(({ action }) => action === 'bad');
  const refused = bad.length > 0 && !skipBad;
  for (const entry of refused && !dryRun ? bad : report.entries) print(output, entry);
  for (const note of report.notes) output.note(note);
  output.note(`${report.format}: ${importInWords(report.entries, report.done)}`);
  if (refused) output.note('Nothing was imported. Mend the bad entries, or add --skip-bad.');
  return refused ? 1 : 0;
}

function print(output: Output, entry: ImportReport['entries'][number]): void {
  const { where, action, notes } = entry;
  const [spec, message] = entry.action === 'bad' ? [null, entry.message] : [entry.spec, null];
  const what = spec
    ? `${{ add: 'add', update: 'update', known: 'already watched as', bad: '' }[action]} ${spec.id}  ${spec.url}`
    : message;
  const reading = spec && action !== 'known' ? [ruleInWords(spec.rule)] : [];
  output.row(
    { where, action, source: spec?.id ?? null, url: spec?.url ?? null, rule: spec?.rule ?? null, message, notes },
    [`${where}: ${what}`, ...[...reading, ...notes].map((note) => `    ${note}`)].join('\n'),
  );
}
