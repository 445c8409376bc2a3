import { isUtf8 } from 'node:buffer';
import type { Writable } from 'node:stream';
import { hashedText } from '../../core/records.js';
import { type Instant, iso } from '../../core/time.js';
import type { Context } from '../../flows/context.js';
import {
  type Evidence,
  evidenceOf,
  hashBefore,
  packEntryKey,
  placeOfDocument,
  storedCopy,
} from '../../flows/views/evidence.js';
import { claimJson } from '../json.js';
import { timelinePage } from './page.js';
import { stampFiles } from './stamps.js';
import { type PackFile, padded, recordFile, writeZip } from './zip.js';

export interface PackReport {
  files: number;
  /** The SHA-256 of SHA256SUMS, which stands for the whole pack. */
  sums: string;
  /** Stored files that were left out, since they no longer match their hash. */
  damaged: number;
}

/** Writes all that is known of a source as a zip that needs no Smallprint to be read or checked. */
export async function writeEvidencePack(context: Context, id: string, destination: Writable): Promise<PackReport> {
  const file = await evidenceOf(context, id);
  return { ...(await writeZip(filesOf(context, file), file.madeAt, destination)), damaged: file.damaged.size };
}

export async function* filesOf(context: Context, file: Evidence): AsyncGenerator<PackFile> {
  yield* copiesOf(context, file);
  yield* recordsOf(context, file);
  yield* stampFiles(context, file);
  yield* dataOf(file);
  // Last, so that it links to just those files that got in.
  yield { name: 'timeline.html', content: timelinePage(context, file) };
}

async function* copiesOf(context: Context, file: Evidence): AsyncGenerator<PackFile> {
  async function* copy(place: string, hash: string | null, stem: string, extension?: string): AsyncGenerator<PackFile> {
    const content = await storedCopy(context, hash);
    if (content === 'damaged') file.damaged.add(place);
    if (content === null || content === 'damaged') return;
    // Under its own extension, a page or a PDF would run its scripts when it is double-clicked.
    const name = `${stem}.${extension ?? (isUtf8(content) && !content.includes(0) ? 'txt' : 'bin')}`;
    file.included.set(place, name);
    yield { name, content };
  }

  for (const { number, documents, textHash, bodyHash, screenshotHash } of file.exhibits.values()) {
    yield* copy(packEntryKey('text', number), textHash, `texts/text-${padded(number)}`, 'txt');
    yield* copy(packEntryKey('response', number), bodyHash, `responses/response-${padded(number)}`);
    yield* copy(packEntryKey('screenshot', number), screenshotHash, `screenshots/screenshot-${padded(number)}`, 'jpg');
    for (const [index, document] of textHash === null ? [] : documents.entries()) {
      const stem = `responses/response-${padded(number)}-document-${String(index + 1).padStart(2, '0')}`;
      yield* copy(placeOfDocument(number, index), document.copy.bodyHash, stem);
    }
  }
  for (const [number, hash] of new Map(file.ourTexts.map(({ number, textHash }) => [number, textHash])))
    yield* copy(packEntryKey('our text', number), hash, `our-pages/text-${padded(number)}`, 'txt');
  for (const { seq, act } of file.records) {
    if (act.kind !== 'check' || !act.attachment) continue;
    const name = act.attachment.name.replace(/[^A-Za-z0-9]+/g, '-').slice(0, 60);
    yield* copy(packEntryKey('attachment', seq), act.attachment.hash, `supplied-by-hand/record-${padded(seq)}-${name}`);
  }
}

/** Each record as exactly the bytes that were hashed, so that its line in SHA256SUMS is its hash in the chain. */
async function* recordsOf(context: Context, { records }: Evidence): AsyncGenerator<PackFile> {
  const readable: object[] = [];
  for (const record of records) {
    const previousHash = await hashBefore(context, record);
    readable.push({ ...record, at: iso(record.at), previousHash });
    yield { name: recordFile(record.seq), content: hashedText(previousHash, record) };
  }
  yield asJson('records', readable);
}

function dataOf({ events, exhibits, publications, claims, included }: Evidence): PackFile[] {
  const versions = [...exhibits.values()].map(({ firstSeenAt, lastSeenAt, ...version }) => ({
    ...version,
    firstSeenAt: iso(firstSeenAt),
    text: included.get(packEntryKey('text', version.number)) ?? null,
    response: included.get(packEntryKey('response', version.number)) ?? null,
    documents: version.documents.map(
      ({ address, words, readAt, failure, keptFrom, copy: { contentType, bodyHash, textHash, lines } }, index) => ({
        url: address,
        words,
        contentType,
        bodyHash,
        textHash,
        lines,
        readAt: iso(readAt),
        keptFromEarlier: failure !== undefined,
        ...(keptFrom !== undefined && { keptFromUrl: keptFrom }),
        response: included.get(placeOfDocument(version.number, index)) ?? null,
      }),
    ),
    screenshot: included.get(packEntryKey('screenshot', version.number)) ?? null,
  }));
  const loads = events.flatMap((event) =>
    event.kind === 'loads' ? [{ ...event.load, at: iso(event.at), lastAt: iso(event.lastAt), count: event.count }] : [],
  );
  const timed = (row: { at: Instant }): object => ({ ...row, at: iso(row.at) });
  return [
    asJson('versions', versions),
    asJson('loads', loads),
    asJson(
      'revisions',
      events.flatMap((event) => (event.kind === 'revision' ? [timed(event.revision)] : [])),
    ),
    asJson(
      'edits',
      events.flatMap((event) => (event.kind === 'edit' ? [timed(event.edit)] : [])),
    ),
    asJson(
      'discussion',
      events.flatMap((event) => (event.kind === 'reply' ? [timed(event.reply)] : [])),
    ),
    asJson('published', publications.map(timed)),
    asJson(
      'outdated',
      claims.map(claimJson).map(({ claim, outdated, pageError }) => ({ claim, outdated, pageError })),
    ),
  ];
}

function asJson(name: string, rows: object[]): PackFile {
  return { name: `data/${name}.json`, content: `${JSON.stringify(rows, null, 2)}\n` };
}
