import assert from 'node:assert/strict';
import { chunks } from '../../src/core/lists.js';
import { sourceSchema } from '../../src/core/source.js';
import type { Context } from '../../src/flows/context.js';
import { decideTogether } from '../../src/flows/decide.js';
import { run } from '../../src/flows/run.js';
import { putSources } from '../../src/flows/sources.js';
import { type SourceState, statesOf } from '../../src/flows/state/source-state.js';
import { insertMany } from '../../src/store/bulk.js';
import { claims, claimSources, versions } from '../../src/store/schema.js';
import type { Sites } from './sites.js';

const ACTOR = { via: 'cli', name: 'Benchmark', user: 'bench' } as const;
const A_STEP = 500;
export const BACKLOG = { changed: 200, failing: 100 };

const idsBelow = (count: number) => Array.from({ length: count }, (_, index) => `s${index}`);

/** Sources with an accepted version. Each page is loaded and accepted once, and that result is copied to the rest. */
export async function addSources(context: Context, sites: Sites, count: number) {
  const { store } = context;
  const specs = idsBelow(count).map((id, index) => {
    const { url, ...rule } = sites.source(index);
    const about = { name: `Terms of shop ${index}`, partner: `Partner ${index % 500}`, tags: [`tag-${index % 20}`] };
    return sourceSchema.parse({ id, url, rule, every: '15m', ...about });
  });
  for (const some of chunks(specs, A_STEP)) await store.write((tx) => putSources(context, tx, some, ACTOR));

  const states = async (ids: string[]) =>
    (await statesOf(store, await store.sources.byIds(ids))).sort((a, b) => indexOf(a) - indexOf(b));
  const originals = idsBelow(Math.min(count, sites.pages));
  await sites.serving(0, originals.length, () => run(context, { only: originals }));
  const pins = (await states(originals)).map((state) => state.pin(state.own));
  const { refused } = await decideTogether(context, pins, { intent: { kind: 'accept' }, actor: ACTOR });
  assert.deepEqual(refused, []);

  const models = await Promise.all(
    (await states(originals)).map(async ({ source, own: { review } }) => {
      const [host] = await store.hosts.byNames([source.host]);
      return { source, review, host, version: (await store.archive.version(source.id, review.reference))! };
    }),
  );
  for (const some of chunks(idsBelow(count).slice(originals.length), A_STEP)) {
    const copies = (await states(some)).map((state) => {
      const model = models[indexOf(state) % models.length];
      const { id, spec, host } = state.source;
      return {
        source: { ...model.source, id, spec, host, response: { ...model.source.response!, url: spec.url } },
        subject: { ...state.own, review: { ...model.review, subject: state.own.id, undoable: null } },
        version: { ...model.version, source: id, url: spec.url },
        host: { ...model.host, host },
      };
    });
    await store.sources.save(copies.map(({ source }) => source));
    await store.subjects.save(copies.map(({ subject }) => subject));
    await store.hosts.save([...new Map(copies.map(({ host }) => [host.host, host])).values()]);
    await insertMany(
      store.database.db,
      versions,
      copies.map(({ version }) => version),
    );
  }
  await settle(context);
}

/**
 * The rows that a year leaves: for each source a claim, 90 daily loads and a line for the older ones, and four decisions
 * with their messages. Then a backlog, from real loads. The copied records form no valid chain, which no view reads.
 */
export async function addYear(context: Context) {
  const { store } = context;
  const { db } = store.database;
  const sources = await store.sources.list();
  await insertMany(
    db,
    claims,
    sources.map(({ id }) => ({ id, values: {} })),
  );
  await insertMany(
    db,
    claimSources,
    sources.map(({ id }) => ({ claim: id, source: id })),
  );
  await db.execute(`insert into loads (source, run, at, revision, reader, outcome, status, hops, version, after_record, count)
    select id, 1, now() - day * interval '1 day', 1, 1, 'unchanged', 200, '[]', response->>'version', 0,
      case when day = 91 then 275 else 1 end
    from generate_series(91, 1, -1) day, sources`);
  await db.execute(`insert into records (seq, at, source, actor, act, hash)
    select (select max(seq) from records) + row_number() over (), at, id, actor, act, hash
    from records, sources, generate_series(1, 4) where seq = 1`);
  await db.execute(`insert into messages (key, medium, lane, topic, created_at, delivered, pending_since, not_before)
    select gen_random_uuid(), medium, lane, topic, m.created_at, 1, pending_since, not_before
    from messages m, sources, generate_series(1, 8) where m.id = 1`);

  const edited = sources
    .slice(-BACKLOG.changed - BACKLOG.failing)
    .map(({ spec }, index) =>
      index < BACKLOG.changed
        ? { ...spec, rule: { ...spec.rule, masks: ['[aeiou的]'] } }
        : { ...spec, url: new URL('/gone', spec.url).href },
    );
  await store.write((tx) => putSources(context, tx, edited, ACTOR));
  await run(context, { only: edited.map(({ id }) => id) });
  const { open, failing } = await store.sources.tally(context.clock.now());
  assert.deepEqual({ changed: open, failing }, BACKLOG);
  await settle(context);
}

const indexOf = ({ source }: SourceState) => Number(source.id.slice(1));

/** As after some days: the messages are out, and the tables have been swept. */
async function settle({ store: { database } }: Context) {
  await database.db.execute('update messages set delivered = wanted where delivered < wanted');
  await database.db.execute('update notices set urgent = false where urgent');
  await database.db.execute('vacuum analyze');
}
