// A simulated year on the embedded database: how large it gets, and whether `on` is right about every day.
// npx tsx bench/year.ts [sources] [days]
import assert from 'node:assert/strict';
import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sql } from 'drizzle-orm';
import { openApp } from '../src/app.js';
import { configFrom } from '../src/config.js';
import { acceptedAtEnd } from '../src/core/applied/applied.js';
import { ruleSchema } from '../src/core/rule.js';
import { DAY, HOUR } from '../src/core/time.js';
import { megabytes } from '../src/core/words.js';
import type { Fetcher } from '../src/fetch/types.js';
import { setClaim } from '../src/flows/claims.js';
import { decide } from '../src/flows/decide.js';
import { addSource } from '../src/flows/sources.js';
import { tick } from '../src/flows/tick.js';
import { verify } from '../src/flows/verify/verify.js';
import { appliedOn, textsThatApplied } from '../src/flows/views/on.js';
import { sourceStatus } from '../src/flows/views/status.js';
import { sourceJson } from '../src/present/json.js';
import { read } from '../src/read/read.js';
import { ManualClock } from '../src/sandbox/clock.js';
import { rowsOf } from '../src/store/database.js';
import { loadSeries, seriesIds } from '../test/support/corpus.js';
import { lacksShared } from '../test/support/shared.js';

const [SOURCES = 200, DAYS = 365] = process.argv.slice(2).map(Number);
const START = Date.parse('2025-01-01T09:00:00Z');
const QUARTER = 91;
const REVIEW_TAKES = 2;
const LIMIT = 150e6;
const actor = { via: 'cli', name: 'Bench', user: 'bench' } as const;

/** A page, and a phrase in its text after which an edition can be written. */
interface Template {
  html: string;
  phrase: string;
}

async function realPages(): Promise<Template[]> {
  const templates: Template[] = [];
  for (const id of seriesIds().slice(0, SOURCES)) {
    const body: Buffer = loadSeries(id).snapshots.findLast(({ readable }) => readable).body;
    const reading = await read({ body, contentType: 'text/html; charset=utf-8', url: null }, ruleSchema.parse({}));
    const html = body.toString();
    const phrases = reading.outcome === 'text' ? (reading.text.match(/[a-z ]{30}/g) ?? []) : [];
    const phrase = phrases.slice(phrases.length >> 1).find((each) => html.includes(each));
    if (phrase) templates.push({ html, phrase });
  }
  return templates;
}

function madeUpPages(): Template[] {
  const clause = (n: number) => `<p>Clause ${n}: orders above ${(n * 7919) % 997} EUR ship within ${n % 30} days.</p>`;
  const clauses = Array.from({ length: 600 }, (_, n) => clause(n)).join('');
  return [{ html: `<title>Terms</title><main><p>These terms apply</p>${clauses}</main>`, phrase: 'These terms apply' }];
}

/** The sources change on different days of the quarter. */
const editionOn = (source: number, day: number) => Math.floor((day + (source % QUARTER)) / QUARTER);
const acceptedOn = (source: number, day: number) => editionOn(source, Math.max(day - REVIEW_TAKES, 0));
/** It names the source too, so that no two sources share a stored copy. */
const stamp = (source: number, edition: number) => `edition ${edition} for customer ${source} `;
const idOf = (source: number) => `source-${source}`;

const isReal = !lacksShared('corpus/pairs', 'real pages');
const templates = isReal ? await realPages() : madeUpPages();
const folder = mkdtempSync(join(tmpdir(), 'smallprint-year-'));
const clock = new ManualClock(START);
const settings = { SMALLPRINT_DATA_DIR: folder, SMALLPRINT_TIME_ZONE: 'Europe/Berlin' };
const app = await openApp(configFrom(settings), { clock, logLevel: 'warn' }, 'bot');
const sources = Array.from({ length: SOURCES }, (_, source) => source);

/** Stands in for the network, whose 73,000 handshakes would take most of the time and leave nothing in the archive. */
const fetcher: Fetcher = {
  async fetch({ url, validators }) {
    const source = Number(new URL(url).pathname.slice(1));
    const edition = editionOn(source, Math.floor((clock.now() - START) / DAY));
    const etag = `"${edition}"`;
    if (validators?.etag === etag) return { kind: 'not_modified', hops: [{ url, status: 304 }] };
    const { html, phrase } = templates[source % templates.length];
    const body = Buffer.from(html.replaceAll(phrase, `${phrase} ${stamp(source, edition)}`));
    const raw = { body, url, contentType: 'text/html; charset=utf-8' };
    return {
      kind: 'response',
      status: 200,
      hops: [{ url, status: 200 }],
      raw,
      validators: { url, etag, lastModified: null },
    };
  },
  close: async () => undefined,
};
const context = { ...app.context, fetcher };

async function accept(source: number, edition: number): Promise<void> {
  const id = idOf(source);
  const { pin } = sourceJson(await sourceStatus(context, id));
  await decide(context, id, pin, { intent: { kind: 'accept', impact: 'none', note: 'Only the edition.' }, actor });
  await setClaim(context, { id: `claim-${source}`, sources: [id], values: { edition: String(edition) } }, actor);
}

async function live(day: number): Promise<void> {
  clock.set(START + day * DAY);
  await tick(context);
  clock.advance(HOUR);
  for (const source of sources) {
    if (day === 0 || acceptedOn(source, day) > acceptedOn(source, day - 1))
      await accept(source, acceptedOn(source, day));
  }
}

async function checkAnswers(source: number, day: number): Promise<void> {
  const applied = await appliedOn(context, idOf(source), context.calendar.day(START + day * DAY));
  const texts = await textsThatApplied(context, applied);
  const shows = (fingerprint: string | null | undefined, edition: number) =>
    texts.some((each) => each.fingerprint === fingerprint && each.text.includes(stamp(source, edition)));
  const isCalm = day > 0 && day < DAYS - 1 && editionOn(source, day - 1) === editionOn(source, day + 1);
  const where = `source ${source}, day ${day}`;
  assert(shows(applied.shown.before?.version, editionOn(source, day)), `what the page showed: ${where}`);
  assert.equal(applied.shown.steady, isCalm, `whether loads bound the day: ${where}`);
  assert(shows(acceptedAtEnd(applied)?.record.act.version, acceptedOn(source, day)), `what was accepted: ${where}`);
  assert.equal(
    applied.published.at(-1)?.values.edition,
    String(acceptedOn(source, day)),
    `what was published: ${where}`,
  );
}

const bytesIn = (path: string) =>
  readdirSync(path, { recursive: true, encoding: 'utf8' }).reduce(
    (sum, name) => sum + statSync(join(path, name)).size,
    0,
  );

try {
  for (const source of sources)
    await addSource(context, { id: idOf(source), url: `https://h${source}.sites.example/${source}` }, actor);
  let largest = 0;
  for (let day = 0; day < DAYS; day++) {
    await live(day);
    largest = Math.max(largest, bytesIn(folder));
    if (day % 10 === 0)
      console.error(`day ${day}: ${megabytes(bytesIn(folder))} after ${Math.round(process.uptime())} s`);
  }
  const [stored] = await rowsOf<Record<string, number>>(
    context.store.database.db,
    sql`select sum(count)::int as loads, count(*)::int as lines, (select count(*)::int from versions) as versions,
      (select sum(octet_length(packed))::float8 from blobs) as packed, (select sum(size)::float8 from blobs) as raw,
      pg_database_size(current_database())::float8 as database from loads`,
  );
  console.log(`${SOURCES} sources on ${templates.length} ${isReal ? 'real' : 'made-up'} pages, ${DAYS} days`);
  console.log(`${stored.loads} loads in ${stored.lines} lines; ${stored.versions} versions`);
  console.log(
    `archive: ${megabytes(stored.raw)} packed to ${megabytes(stored.packed)}; database: ${megabytes(stored.database)}`,
  );
  console.log(`data folder: ${megabytes(bytesIn(folder))}, at most ${megabytes(largest)} at the end of a day`);
  assert.equal(stored.loads, SOURCES * DAYS);

  let asked = 0;
  for (const source of sources) {
    for (let day = 0; day < DAYS; day++) {
      // Every day of a few sources, and a few days of every source.
      if (source % 40 !== 0 && (day + 7 * source) % 73 !== 0) continue;
      await checkAnswers(source, day);
      asked += 1;
    }
  }
  assert.deepEqual((await verify(context)).findings, []);
  console.log(`on: ${asked} answers, all right; verify passes`);
  assert(largest < LIMIT, 'The data folder grew too large.');
} finally {
  await app.close();
  rmSync(folder, { recursive: true });
}
