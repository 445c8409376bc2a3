import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { declaredIn } from '../../src/core/declared.js';
import { compactRule, watchKinds } from '../../src/core/rule.js';
import { sourceSchema } from '../../src/core/source.js';
import { writeExport } from '../../src/import/export.js';
import { matching, read, sourcesOf } from './support.js';

const awkward = fc.constantFrom(
  ...'=+-@\'",;\t\n\r #:[]{}\\|ü😀\u200b\ufeff\u2028a1',
  '["a"]',
  'no',
  'url: ',
  '---',
  '="1"',
  '06:00',
);
const text = fc
  .array(awkward, { minLength: 1, maxLength: 6 })
  .map((parts) => parts.join(''))
  .filter((one) => one.trim() !== '');
const texts = fc.array(text, { maxLength: 3 });
const some = (model) => fc.record(model, { requiredKeys: [] });

const settings = some({
  ...{ name: text, partner: text, runbook: text, tags: texts, paused: fc.boolean() },
  owner: fc.constant('U012AB'),
  channel: fc.constant('C012AB'),
  language: fc.constantFrom('no', 'en-GB'),
  every: fc.constantFrom('1d', '2 Weeks', '48h'),
  at: fc.constantFrom('00:00', '06:30'),
  reviewDays: fc.integer({ min: 1, max: 30 }),
  freshDays: fc.integer({ min: 1, max: 30 }),
  rule: some({
    ...{
      select: texts,
      remove: texts,
      from: text,
      to: text,
      dropLines: texts,
      masks: texts,
      anchors: texts,
      items: text,
      key: texts,
    },
    watch: fc.constantFrom(...watchKinds),
    minLength: fc.nat(300),
    links: fc.constantFrom('all', 'documents'),
    expect: fc.array(fc.record({ select: text, min: fc.nat(3) }), { maxLength: 2 }),
    fields: some({ price: fc.record({ pattern: text }), date: fc.record({ select: text }) }),
    reviewed: fc.record({ csv: text, column: text }),
  }),
});
const url = fc.constantFrom('https://a.example/', 'https://a.example/a.pdf', 'https://a.example/a,b;=c#1');
const sources = fc
  .array(fc.tuple(url, settings), { minLength: 1, maxLength: 4 })
  .map((all) =>
    all.map(([url, rest], n) => sourceSchema.parse(JSON.parse(JSON.stringify({ id: `${n}e1`, url, ...rest })))),
  );
const options = { seed: 6, numRuns: 150 };

describe('an export', () => {
  it.each(
    Object.entries({
      YAML: (all) => writeExport(all.map(declaredIn), 'yaml'),
      CSV: (all) => writeExport(all.map(declaredIn), 'csv'),
      'JSON Lines': (all) => all.map((one) => `${JSON.stringify({ ...one, rule: compactRule(one.rule) })}\n`).join(''),
    }),
  )('in %s imports as the same sources', (_, write) =>
    fc.assert(
      fc.asyncProperty(sources, async (all) => void expect(await sourcesOf(write(all))).toEqual(all)),
      options,
    ),
  );

  it.each(['yaml', 'csv'] as const)('of nothing, in %s, imports as nothing', async (format) => {
    expect(await sourcesOf(writeExport([], format))).toEqual([]);
  });

  it('is sorted, and leaves out all defaults but the kind', () => {
    const all = [
      { rule: { anchors: ['Summer'] }, at: '06:00', url: 'https://b.example/', id: 'b', every: '1d' },
      { id: 'a', url: 'https://a.example/', name: '=1+1' },
    ].map((one) => sourceSchema.parse(one));
    expect(writeExport(all.map(declaredIn), 'csv')).toBe(
      "\ufeffid,url,name,at,watch,anchors\na,https://a.example/,'=1+1,,text,\nb,https://b.example/,,06:00,text,Summer\n",
    );
    expect(writeExport(all.map(declaredIn), 'yaml').split('\n')).toEqual([
      'sources:',
      '  - id: a',
      '    url: https://a.example/',
      '    name: =1+1',
      '    rule:',
      '      watch: text',
      '  - id: b',
      '    url: https://b.example/',
      '    at: "06:00"',
      '    rule:',
      '      watch: text',
      '      anchors:',
      '        - Summer',
      '',
    ]);
  });

  it('has no cell that starts a formula, even where semicolons separate', () => {
    fc.assert(
      fc.property(sources, (all) => {
        const csv = writeExport(all.map(declaredIn), 'csv');
        expect(csv).not.toMatch(/[;\t\n]"*[=+\-@]/);
        expect(
          parse(csv, { bom: true })
            .flat()
            .filter((cell) => /^\s*[=+\-@]/.test(cell)),
        ).toEqual([]);
      }),
      options,
    );
  });

  it('that was edited by hand names a misspelt key', async () => {
    const { entries, problems } = await read(
      'sources:\n  - url: a.example/a.pdf\n    name: 2026\n    partner: ""\n    reviewDays: "7"\n  - url: b.example\n    evry: 2d',
    );
    expect(entries).toMatchObject([{ source: { name: '2026', reviewDays: 7, rule: { watch: 'pdf' } } }]);
    expect(problems).toEqual([{ where: 'source 2', message: matching(/evry/) }]);
  });
});
