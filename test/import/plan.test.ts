import { expect, test } from 'vitest';
import { claimSchema } from '../../src/core/claim.js';
import { declaredIn } from '../../src/core/declared.js';
import { sourceSchema } from '../../src/core/source.js';
import { planClaims } from '../../src/import/claims.js';
import { writeExport } from '../../src/import/export.js';
import { planImport } from '../../src/import/plan.js';
import { read } from './support.js';

const acme = sourceSchema.parse({ id: 'acme', url: 'https://a.example/terms', name: 'Terms' });

async function plan(file: string, ...watched) {
  const everUsed = new Set<string>(watched.map(({ id }) => id));
  return planImport(await read(file), new Map(), {
    watched: watched.map((spec) => ({ spec, declared: null })),
    partners: new Map(),
    everUsed,
  });
}

test('tracking parameters make no new address, within one file either', async () => {
  const rows = [
    'a.example/terms?utm_source=mail,,',
    'b.example/?plan=1&utm_source=mail,First,',
    'b.example/?gclid=7&plan=1,Again,',
    'b.example/?plan=2,,',
    'b.example/?plan=1,Its price,.price',
  ];
  expect(await plan(['url,name,select', ...rows].join('\n'), acme)).toMatchObject([
    { action: 'known', spec: { id: 'acme' } },
    { action: 'add' },
    { action: 'known', spec: { id: 'first' } },
    { action: 'add' },
    { action: 'add' },
  ]);
});

test.each(['yaml', 'csv'] as const)('an export in %s overwrites later edits, and names each', async (format) => {
  const edited = sourceSchema.parse({ ...acme, name: 'New terms', rule: { select: 'main' } });
  expect(await plan(writeExport([declaredIn(acme)], format), edited)).toMatchObject([
    {
      action: 'update',
      spec: acme,
      notes: ['Overwrites name: "New terms" → "Terms"', 'Overwrites select: ["main"] → not set'],
    },
  ]);
  expect(await plan(writeExport([declaredIn(acme)], format), acme)).toMatchObject([{ action: 'known', notes: [] }]);
});

test.each(['id,url,name\nacme,a.example/terms,Other', 'ID,URL,Watch\nacme,a.example/terms,markup'])(
  'a table that a person made overwrites nothing: %j',
  async (table) => expect(await plan(table, acme)).toMatchObject([{ action: 'known', spec: acme }]),
);

test('a row updates the claim of its own name, where its source has several', () => {
  const known = [
    ['summer', 'Summer'],
    ['summer-2', 'Summer B'],
  ].map(([id, name]) => claimSchema.parse({ id, name, sources: ['summer'] }));
  const claim = { id: null, name: 'Summer B', page: 'https://ours.example/c', until: null };
  expect(planClaims([{ claim, source: 'summer', notes: [] }], known)).toMatchObject([{ id: 'summer-2' }]);
});
