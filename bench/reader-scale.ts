// Shows that the reader's time and memory grow in line with the page: npx tsx bench/reader-scale.ts [SHAPE]
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { type RuleInput, ruleSchema } from '../src/core/rule.js';
import { read } from '../src/read/read.js';

const MEGABYTES = [1, 10];
const sentence = 'The customer may cancel within 30&nbsp;days, and the <b>fee</b> of €9.99 is then refunded in full. ';

/** What repeats until the page is large enough, and what comes before it. */
const shapes: Record<string, { unit: string; before?: string; rule?: RuleInput; encoding?: 'latin1' }> = {
  paragraphs: { unit: `<p>${sentence.repeat(3)}</p>\n` },
  'paragraphs, CSS and a mask': { unit: `<p>${sentence.repeat(3)}</p>\n`, rule: { select: 'p', masks: 'within \\d+' } },
  'paragraphs, XPath': { unit: `<p>${sentence.repeat(3)}</p>\n`, rule: { select: 'xpath://p' } },
  'one long line': { unit: `${sentence}<s>€12</s> ` },
  table: { before: '<table>', unit: '<tr><td>Day ticket, zones 1 to 3</td><td class="price">€12.50</td></tr>\n' },
  links: { before: '<ul>', unit: '<li><a href="/files/price-list.pdf?v=1">Price list for the year</a></li>\n' },
  furniture: { unit: `<div class="promo"><nav><a href="/">Home</a></nav><button>OK</button>${sentence}</div>` },
  scripts: { before: `<p>${sentence.repeat(3)}`, unit: `<script>self.push("${sentence.repeat(9)}")</script>` },
  'undeclared Latin-1': {
    unit: '<p>Die Gebühr für die Kündigung wird in voller Höhe erstattet.</p>',
    encoding: 'latin1',
  },
};

async function measure(name: string, megabytes: number) {
  const { unit, before = '', rule, encoding } = shapes[name];
  const readRepeated = (times: number) => {
    const body = Buffer.from(before + unit.repeat(times), encoding);
    return read({ body, contentType: 'text/html', url: 'https://acme.example/' }, ruleSchema.parse(rule ?? {}));
  };
  await readRepeated(50);
  const [cpu, memory] = [process.cpuUsage(), process.memoryUsage.rss()];
  const { outcome } = await readRepeated(Math.floor((megabytes * 2 ** 20) / Buffer.byteLength(unit, encoding)));
  const { user, system } = process.cpuUsage(cpu);
  const grown = Math.max(0, process.resourceUsage().maxRSS * 1024 - memory);
  return `${Math.round((user + system) / 1000)} ms, ${Math.round(grown / 2 ** 20)} MB${outcome === 'text' ? '' : ', refused'}`;
}

const [only, size] = process.argv.slice(2);
if (size) {
  process.stdout.write(await measure(only, Number(size)));
} else {
  // Each in a process of its own, so that the peak of memory is its own.
  const inChild = (name: string, megabytes: number) =>
    execFileSync(process.execPath, [...process.execArgv, fileURLToPath(import.meta.url), name, String(megabytes)]);
  console.log(`| page | ${MEGABYTES.map((megabytes) => `${megabytes} MB`).join(' | ')} |\n| --- | --- | --- |`);
  for (const name of only ? [only] : Object.keys(shapes)) {
    console.log(`| ${name} | ${MEGABYTES.map((megabytes) => inChild(name, megabytes)).join(' | ')} |`);
  }
}
