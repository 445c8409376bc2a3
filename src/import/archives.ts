import { posix } from 'node:path';
import { decodeTextFile } from '../read/decode.js';
import { rejectedFile } from '../read/files/rejected.js';
import { Archive } from '../read/files/zip.js';
import { isWorkbook } from '../read/xlsx/workbook.js';
import { quote } from './address.js';
import { refuseTooMany } from './collect.js';
import { readDatastore } from './peers/changedetection.js';
import { declarationIn, readDeclarations } from './peers/open-terms-archive.js';
import { isMapping, jsonIn, type Mapping } from './shapes.js';
import { readSpreadsheet } from './table/spreadsheet.js';
import type { Found, ImportProblem } from './types.js';

/** A workbook, a backup of changedetection.io or a zip of declarations, at any depth of folders. */
export async function readArchive(bytes: Uint8Array): Promise<Found> {
  const archive = await Archive.open(bytes);
  if (isWorkbook(archive)) return readSpreadsheet(archive);
  if (archive.names.includes('content.xml'))
    throw rejectedFile('This is an OpenDocument file. Save it as .xlsx or CSV.');

  const found = (await readBackup(archive)) ?? (await readCollection(archive));
  if (found) return found;
  throw rejectedFile(
    'The archive holds no .xlsx workbook, changedetection.io backup or Open Terms Archive declaration.',
  );
}

async function readBackup(archive: Archive): Promise<Found | null> {
  const named = (name: string): string[] => archive.names.filter((path) => posix.basename(path) === name).sort();
  const watchFiles = named('watch.json');
  // A newer backup may still hold the url-watches.json of the day on which it was upgraded.
  const [main] = [...named('changedetection.json'), ...named('url-watches.json')];
  if (main === undefined && watchFiles.length === 0) return null;

  const store = main === undefined ? {} : await objectAt(archive, main);
  if (store === null) throw rejectedFile(`The backup's ${quote(main ?? '')} is not valid JSON.`);
  const [watches, tags] = [await objectsAt(archive, watchFiles), await objectsAt(archive, named('tag.json'))];
  const found = await readDatastore({
    watches:
      watchFiles.length === 0 && isMapping(store.watching)
        ? Object.values(store.watching)
        : [...watches.objects.values()],
    settings: store.settings,
    tags: [...tags.objects].map(([path, tag]) => [posix.basename(posix.dirname(path)), tag]),
  });
  return { ...found, drafts: [...found.drafts, ...watches.problems, ...tags.problems] };
}

async function readCollection(archive: Archive): Promise<Found | null> {
  const json = archive.names.filter((path) => /(?<!\.history)\.json$/.test(path)).sort();
  const inFolder = json.filter((path) => /(^|\/)declarations\/[^/]+$/.test(path));
  const { objects, problems } = await objectsAt(archive, inFolder.length > 0 ? inFolder : json);
  const files = [...objects].map(([path, object]) => ({ path, declaration: declarationIn(object) }));
  const declarations = files.flatMap(({ declaration }) => declaration ?? []);
  if (declarations.length === 0) return null;

  const found = await readDeclarations(declarations);
  const notes = files
    .filter(({ declaration }) => !declaration)
    .map(({ path }) => `Left out: ${quote(path)}, which is not a declaration.`);
  return { ...found, drafts: [...found.drafts, ...problems], notes: [...found.notes, ...notes] };
}

async function objectsAt(
  archive: Archive,
  paths: string[],
): Promise<{ objects: Map<string, Mapping>; problems: ImportProblem[] }> {
  refuseTooMany(paths.length);
  const objects = new Map<string, Mapping>();
  const problems: ImportProblem[] = [];
  for (const path of paths) {
    const object = await objectAt(archive, path);
    if (object) objects.set(path, object);
    else problems.push({ where: quote(path), message: 'The file is not a valid JSON object.' });
  }
  return { objects, problems };
}

async function objectAt(archive: Archive, path: string): Promise<Mapping | null> {
  const bytes = await archive.read(path);
  const document = bytes && jsonIn(decodeTextFile(bytes));
  return isMapping(document) ? document : null;
}
