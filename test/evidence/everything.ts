import { sql } from 'drizzle-orm';
import { expect } from 'vitest';
import { DAY, HOUR } from '../../src/core/time.js';
import { goAway } from '../../src/flows/away.js';
import { setClaim } from '../../src/flows/claims.js';
import { decide } from '../../src/flows/decide.js';
import { setPartner } from '../../src/flows/partners.js';
import { recordCheck } from '../../src/flows/record-check.js';
import { addSource, editSource, holdSource, removeSource } from '../../src/flows/sources.js';
import { rowsOf } from '../../src/store/database.js';
import type { Store } from '../../src/store/store.js';
import { sequencesOf, TABLES } from '../../src/store/tables.js';
import { NO_IMPACT, terms, TESTER, type World } from '../support/world.js';

export const returns = (days: number) =>
  terms(`You may return goods within ${days} days.`, 'Größe: 10² € 日本語 "quoted" \\ back');
export const index = (...numbers: number[]) =>
  `<table>${numbers.map((n) => `<tr><td><a href="docs/${n}.pdf">Measure ${n}</a></td></tr>`).join('')}</table>`;
export const INDEX_RULE = { watch: 'sentinels', items: 'tr', key: 'a@href', context: 'td' };

/** Puts something in every table. It gives the card of `acme`, which awaits a decision. */
export async function fillWithEverything(world: World) {
  const { context, clock } = world;
  const fields = { days: { type: 'number', pattern: 'within (\\d+) days' } };
  await world.watch('acme', returns(30), { name: 'Acme returns', partner: 'Acme', rule: { fields } });
  const page = world.site.serve('/ours', terms('Our guide to returns.'));
  await setClaim(context, { id: 'returns', sources: ['acme'], page, values: { days: '30' } }, TESTER);
  for (const days of [28, 21, 21, 21]) {
    clock.advance(HOUR);
    await world.change('acme', returns(days));
  }
  await world.decide('acme', { kind: 'accept', impact: 'update' });
  const file = { name: 'seen.png', content: Uint8Array.of(0x89, 0x50, 0, 0xff) };
  await recordCheck(
    context,
    'acme',
    { result: 'updated', scope: 'The period', file, values: { returns: { days: '21' } } },
    TESTER,
  );
  await setPartner(context, 'Borealis', { every: '6h' }, TESTER);
  await goAway(context, { person: 'U0ADA', deputy: 'U0BEN', lastDay: '2026-12-31' });
  await world.watch('old', terms('No longer sold.'));
  await removeSource(context, 'old', TESTER);
  await world.pass(100 * DAY);

  await world.change('acme', terms('Our shop is being rebuilt.'));
  await world.decide('acme', { kind: 'reject', reason: 'wrong-page', note: 'A placeholder.' });
  await world.watch('logo', { body: 'GIF89a', headers: { 'content-type': 'image/gif' } }, { rule: { watch: 'bytes' } });
  await holdSource(context, 'logo', true);
  await world.change('logo', { status: 404 });
  await addSource(context, { id: 'by-hand', url: world.site.url('/login'), rule: { watch: 'manual' } }, TESTER);
  await recordCheck(context, 'by-hand', { result: 'matches', scope: 'Behind the login' }, TESTER);
  await world.add('measures', index(1, 2, 3), { rule: INDEX_RULE });
  await world.check('measures');
  const { keys } = await world.status('measures');
  await decide(context, 'measures', keys![0].pin, { intent: NO_IMPACT, actor: TESTER });

  await editSource(context, 'acme', { rule: { anchors: ['Acme terms'] } }, TESTER);
  await world.change('acme', returns(14));
  await world.decide('acme', NO_IMPACT);
  await world.decide('acme', { kind: 'undo' });
  await world.decide('acme', { kind: 'reject', reason: 'disputed', note: 'We agreed on 21 days.' });
  const card = await world.slack.message('21 days → 14 days');
  await world.ben.reply(card, 'I have written to them.');
  await expect.poll(() => context.store.replies.ofSource('acme'), { timeout: 30_000 }).toHaveLength(1);
  await world.pass(DAY);
  return world.slack.latest(card);
}

/** A restore has every source loaded, and every message drawn, again. */
const RESET = { sources: 'due_at', messages: 'shown,wanted,pending_since,not_before,redraw_at' };

/** Every row but the locks, and where each sequence stands. */
export async function contentOf({ database: { db } }: Store) {
  const tables: Record<string, string[]> = {};
  for (const table of TABLES.filter((name) => name !== 'locks')) {
    const rows = await rowsOf<{ row: string }>(
      db,
      sql`select (to_jsonb(t) - ${`{${RESET[table] ?? ''}}`}::text::text[])::text as row from ${sql.identifier(table)} t`,
    );
    tables[table] = rows.map(({ row }) => row).sort();
  }
  // A restore moves it on, past the ids that were used since the backup.
  const { events_id_seq, ...sequences } = await sequencesOf(db, TABLES);
  return { tables, sequences };
}
