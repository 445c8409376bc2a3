// Reads the newest page of each series of the corpus plainly and rendered without its scripts, and shows where the two
// differ: npx tsx bench/browser/corpus.ts [series…]
import { diffArrays } from 'diff';
import { createBrowser } from '../../src/browser/browser.js';
import { findProgram } from '../../src/browser/program.js';
import { ruleSchema } from '../../src/core/rule.js';
import { decodeMarkup } from '../../src/read/decode.js';
import { formatOf } from '../../src/read/formats.js';
import { read } from '../../src/read/read.js';
import { loadSeries, seriesIds } from '../../test/support/corpus.js';

const rule = ruleSchema.parse({});
// The corpus has only the pages, so whatever they ask for is refused.
const fetcher = { request: async () => ({ kind: 'cut_off' as const }) };
const browser = createBrowser({ program: findProgram(process.env.SMALLPRINT_BROWSER, process.env.PATH), fetcher });
const NO_SCRIPTS = `<meta http-equiv="content-security-policy" content="script-src 'none'">`;

/** Only a browser knows for sure what is hidden or struck out, so the bare words are compared as well. */
const unmarked = (text: string) => text.replace(/ \[hidden.*|[^\p{L}\p{N}]/gu, '');

const counts = { same: 0, 'same words, other marks': 0, different: 0, failed: 0 };
for (const id of process.argv.length > 2 ? process.argv.slice(2) : seriesIds()) {
  const { body } = loadSeries(id).snapshots.at(-1);
  const found = { body, contentType: null, url: 'https://corpus.example/page' };
  if (formatOf(found) !== 'html') continue;
  const html = decodeMarkup(found).replace(/^(\s*<!doctype[^>]*>)?/i, `$1${NO_SCRIPTS}`);
  const raw = { ...found, body: Buffer.from(html), contentType: 'text/html; charset=utf-8' };

  const rendering = await browser.render({ raw, hosts: [] });
  if (rendering.kind !== 'rendered') {
    counts.failed++;
    console.log(`${id}: ${JSON.stringify(rendering)}`);
    continue;
  }
  const [plain, shown] = [(await read(raw, rule)).text, (await read(rendering.raw, rule)).text];
  const verdict =
    plain === shown ? 'same' : unmarked(plain) === unmarked(shown) ? 'same words, other marks' : 'different';
  counts[verdict]++;
  if (verdict === 'same') continue;
  console.log(`${id}: ${verdict}`);
  const changes = diffArrays(plain.split('\n'), shown.split('\n')).filter(({ added, removed }) => added || removed);
  for (const { added, value } of changes.slice(0, 4))
    console.log(`  ${added ? 'rendered' : 'plain'}, ${value.length} lines: ${value[0]!.slice(0, 120)}`);
}
await browser.close();
console.log(counts);
