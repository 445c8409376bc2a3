// How quickly the views answer with many claims, a tenth of them outdated and 500 of them on one source.
// npx tsx bench/claims.ts [claims]   It uses the embedded database, or the empty one that DATABASE_URL names.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sql } from 'drizzle-orm';
import { openApp } from '../src/app.js';
import { configFrom } from '../src/config.js';
import { claimSchema } from '../src/core/claim.js';
import { chunks } from '../src/core/lists.js';
import type { Fetcher } from '../src/fetch/types.js';
import { publishWithin, setClaim } from '../src/flows/claims.js';
import { decideTogether } from '../src/flows/decide.js';
import { run } from '../src/flows/run.js';
import { addSource } from '../src/flows/sources.js';
import { openCandidateAt } from '../src/flows/views/candidates.js';
import { cardView } from '../src/flows/views/card.js';
import { claimsInSummary } from '../src/flows/views/claim-messages.js';
import { claimsMatching, listClaims } from '../src/flows/views/claims.js';
import { queueView } from '../src/flows/views/queue.js';
import { listStatus, sourceStatus } from '../src/flows/views/status.js';
import { claimJson } from '../src/present/json.js';
import { ManualClock } from '../src/sandbox/clock.js';

const [CLAIMS = 10_000] = process.argv.slice(2).map(Number);
const ON_ONE_SOURCE = 500;
const CLAIMS_A_SOURCE = 20;
const TRIES = 11;
const LIMIT_MS = 300;
const actor = { via: 'cli', name: 'Bench', user: 'bench' } as const;

const sourceOf = (claim: number) =>
  claim < ON_ONE_SOURCE ? 0 : 1 + Math.floor((claim - ON_ONE_SOURCE) / CLAIMS_A_SOURCE);
const sources = Array.from({ length: sourceOf(CLAIMS - 1) + 1 }, (_, n) => n);
const raised = new Set<number>();

const fetcher = {
  async fetch({ url }) {
    const [side, number] = new URL(url).pathname.slice(1).split('/');
    const price = side === 'partner' && raised.has(Number(number)) ? '34.90' : '29.90';
    const clauses = Array.from(
      { length: 40 },
      (_, n) => `<p>Option ${n} of offer ${number} costs €${100 + n} for ${n + 2} days.</p>`,
    );
    const body = Buffer.from(
      `<title>Offer</title><main><p>Offer ${number} costs €${price} a month.</p>${clauses.join('')}</main>`,
    );
    const raw = { body, url, contentType: 'text/html; charset=utf-8' };
    return { kind: 'response', status: 200, hops: [{ url, status: 200 }], raw, validators: null };
  },
} as Fetcher;

const folder = mkdtempSync(join(tmpdir(), 'smallprint-claims-'));
const clock = new ManualClock(Date.parse('2026-03-02T09:00:00Z'));
const { DATABASE_URL } = process.env;
const app = await openApp(
  configFrom(DATABASE_URL ? { DATABASE_URL } : { SMALLPRINT_DATA_DIR: folder }),
  { clock, logLevel: 'warn' },
  'bot',
);
const context = { ...app.context, fetcher };

async function acceptAll(impact: 'update' | null, but?: string): Promise<void> {
  const open = (await listStatus(context)).filter(({ own, source }) => own.review.open && source.id !== but);
  await decideTogether(
    context,
    open.map(({ pin }) => pin),
    { intent: { kind: 'accept', impact }, actor },
  );
}

async function timed(name: string, work: () => Promise<unknown>, tries = TRIES): Promise<number> {
  const times: number[] = [];
  for (let n = 0; n < tries; n++) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  const median = times.sort((a, b) => a - b)[tries >> 1];
  console.log(
    `${name.padEnd(52)} ${median.toFixed(0).padStart(6)} ms${tries > 1 ? `, the slowest ${times.at(-1).toFixed(0)}` : ''}`,
  );
  return median;
}

try {
  for (const n of sources)
    await addSource(context, { id: `source-${n}`, url: `https://partner-${n}.example/partner/${n}` }, actor);
  await run(context);
  await acceptAll(null);
  const claims = Array.from({ length: CLAIMS }, (_, n) =>
    claimSchema.parse({
      id: `offer-${n}`,
      sources: [`source-${sourceOf(n)}`],
      values: { price: '29.90 EUR' },
      page: `https://ours.example/ours/${sourceOf(n)}#${n}`,
      until: `2026-${String(3 + (n % 10)).padStart(2, '0')}-${String(3 + (n % 23)).padStart(2, '0')}`,
    }),
  );
  const publish = async () => {
    for (const some of chunks(claims, 500)) await context.store.write((tx) => publishWithin(context, tx, some, actor));
  };
  await timed(`Storing ${CLAIMS} claims on ${sources.length} sources`, publish, 1);
  await timed(`Reading ${sources.length} pages of ours`, () => run(context), 1);

  for (const n of sources) if (n % 20 === 0) raised.add(n);
  const only = [...raised].map((n) => `source-${n}`);
  await timed(`A run in which ${only.length} sources change`, () => run(context, { force: true, only }), 1);
  await acceptAll('update', 'source-0');
  await context.store.database.db.execute(sql`analyze`);

  const { outdated } = await queueView(context, 'U0', null, 36);
  assert.equal(outdated.total, claims.filter((_, n) => raised.has(sourceOf(n))).length);
  const { pin } = await sourceStatus(context, 'source-0');
  const page = async (filter: object) =>
    JSON.stringify((await listClaims(context, { limit: 101, ...filter })).map(claimJson));
  const medians = [
    await timed('The API: 100 listed claims', () => page({ listed: true })),
    await timed('The API: 1,000 listed claims', () => page({ listed: true, limit: 1001 })),
    await timed('The API: the unlisted claims', () => page({ listed: false })),
    await timed('PUT of one of 500 claims on a source', () =>
      setClaim(context, { ...claims[0], name: String(performance.now()) }, actor, { readPage: false }),
    ),
    await timed('/monitor claims with a word', () => claimsMatching(context, ['offer-99'], 21)),
    await timed(`The queue of App Home, ${outdated.total} claims outdated`, () => queueView(context, 'U0', null, 36)),
    await timed('The card of the source with 500 claims', async () =>
      cardView(context, await openCandidateAt(context, pin)),
    ),
    await timed('The claims of the summary', () => claimsInSummary(context, clock.now())),
  ];
  if (Math.max(...medians) > LIMIT_MS) {
    console.log(`Over ${LIMIT_MS} ms.`);
    process.exitCode = 1;
  }
} finally {
  await app.close();
  rmSync(folder, { recursive: true, force: true });
}
