import { describe, expect, it } from 'vitest';
import { unreviewedSentinels } from '../../src/assert/index.js';
import { listening, useFiles, usePages } from './support.js';

const file = useFiles();
const serve = usePages();

const uses = {
  'amendment dates in a regulation’s version feed': {
    rule: { items: '$.versions[?@.section == "12.4"]', key: 'amended', context: 'name' },
    entries: ['2025-02-01', '2025-09-15', '2026-03-04'].map((amended) => ({
      section: '12.4',
      amended,
      name: `Rule of ${amended}`,
    })),
    page: (entries) => JSON.stringify({ versions: [...entries, { section: '9.1', amended: '2026-04-01' }] }),
    known: ['2025-02-01', '2025-09-15'],
    fresh: { key: '2026-03-04', context: 'Rule of 2026-03-04' },
  },
  'ordinances with their versions': {
    rule: { items: 'entry', key: ['id', 'updated'], context: 'title' },
    entries: [
      ['FO-1', '2025-01-10', 'Freeze'],
      ['FO-2', '2026-01-10', 'Other freeze'],
      ['FO-1', '2026-01-10', 'Extension'],
    ],
    page: (entries) =>
      `<feed>${entries.map(([id, day, title]) => `<entry><id>${id}</id><updated>${day}</updated><title>${title}</title></entry>`).join('')}</feed>`,
    known: ['FO-1 | 2025-01-10', 'FO-2 | 2026-01-10'],
    fresh: { key: 'FO-1 | 2026-01-10', context: 'Extension' },
  },
  'documents linked from a table of measures': {
    rule: { items: 'tbody tr', key: 'a@href', context: 'td:first-child' },
    entries: [
      ['North Bank', 'finding.pdf'],
      ['South Bank', 'rule.pdf'],
      ['East Bank', 'notice 3.pdf'],
    ],
    page: (entries) =>
      `<table>${entries.map(([name, link]) => `<tr><td>${name}<td><a href="/f/${link}">PDF</a>`).join('')}</table>`,
    known: ['https://agency.example/f/finding.pdf', 'https://agency.example/f/rule.pdf'],
    fresh: { key: 'https://agency.example/f/notice%203.pdf', context: 'East Bank' },
  },
};

describe.each(Object.entries(uses))('%s', (_, { rule, entries, page, known, fresh }) => {
  async function check(listed, { cited = known, acknowledged = [] } = {}) {
    const csv = file('reviewed.csv', `\ufeffName;SOURCE\r\n${cited.map((key) => `x;${key}`).join('\r\n')}`);
    const { warnings, logger } = listening();
    const options = { ...rule, reviewed: { csv, column: 'Source' }, acknowledged, logger, runbook: 'Add rows.' };
    const items = await unreviewedSentinels({ body: page(listed), url: 'https://agency.example/list' }, options);
    return { items, warnings };
  }
  const silence = { items: [], warnings: [] };

  it('warns of a new item with its context and the runbook', async () => {
    const { items, warnings } = await check(entries);
    expect(items).toMatchObject([fresh]);
    expect(warnings).toEqual([expect.stringContaining(`${fresh.key}\nContext: ${fresh.context}\nRunbook: Add rows.`)]);
  });

  it('is silenced by citing the item, or by acknowledging it', async () => {
    expect(await check(entries, { cited: [...known, fresh.key] })).toEqual(silence);
    expect(await check(entries, { acknowledged: [fresh.key] })).toEqual(silence);
    expect(await check(entries, { acknowledged: [fresh.key.split(' | ')] })).toEqual(silence);
  });

  it('does not mind the order', async () => {
    expect(await check(entries.slice(0, 2).reverse())).toEqual(silence);
    expect(await check(entries.toReversed())).toEqual(await check(entries));
  });

  it('never takes an empty index for a reviewed one', async () => {
    await expect(check([])).rejects.toMatchObject({ name: 'SourceError' });
  });
});

it('fetches an index, and throws for all its new items on request', async () => {
  const { url, via } = serve('<ul><li><a href="a">Order A</a><li><a href="b">Order B</a></ul>');
  await expect(
    unreviewedSentinels(url, { items: 'li', key: 'a@href', throwOnMismatch: true, ...via }),
  ).rejects.toMatchObject({
    name: 'AssertionFailure',
    findings: [{ key: new URL('a', url).href }, { key: new URL('b', url).href }],
  });
});

it('takes a string as decoded, whatever charset it declares', async () => {
  const body = '<?xml version="1.0" encoding="ISO-8859-1"?><rss><item><guid>é</guid></item></rss>';
  expect(await unreviewedSentinels({ body }, { items: 'item', key: 'guid', ...listening() })).toMatchObject([
    { key: 'é' },
  ]);
});

it('names the columns that a CSV has in place of the wanted one', async () => {
  const reviewed = { csv: file('other.csv', 'name,link\na,b'), column: 'url' };
  await expect(unreviewedSentinels({ body: '[1]' }, { items: '$[*]', key: '.', reviewed })).rejects.toThrow(
    /url.*link/,
  );
});
