// Feeds mutated and hostile robots.txt files to the pre-pass and the matcher: npx tsx bench/fuzz-robots.ts [runs] [seed]
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { robotsAllow } from '../src/fetch/robots/allow.js';
import { crawlDelayOf, MAX_CRAWL_DELAY, MAX_ROBOTS_BYTES, rulesFor } from '../src/fetch/robots/rules.js';

const [numRuns = 50_000, seed = 1] = process.argv.slice(2).map(Number);
const rules = (file: string | Uint8Array) => rulesFor('Smallprint', Buffer.from(file));

const piece = fc.oneof(
  fc
    .constantFrom(
      ...[
        '\nUser-agent: *',
        '\nuser-agent smallprint/1',
        '\nUser-agent: __proto__',
        '\nDisallow: /',
        '\nAllow:',
        '\nCrawl-delay: ',
      ],
      ...['%', '%2f', '%7E', '%2A', '%4', '1e9', '.0000001', '-5', '\ufeff', '\u2028', ...'*$#/?:[|aà1 \t\r\n\0'],
    )
    .map((text) => Buffer.from(text)),
  fc.uint8Array({ maxLength: 3 }),
);
const file = fc
  .array(piece, { maxLength: 80, size: 'max' })
  .map((pieces) => Buffer.concat([Buffer.from('User-agent: *'), ...pieces]));

let withRules = 0;
fc.assert(
  fc.property(file, fc.webPath(), (bytes, path) => {
    const found = rules(bytes);
    if (found !== '') withRules++;
    assert.match(found, /^[ -~\n]*$/, 'rules must be fit for the database');
    assert.ok(crawlDelayOf(found) >= 0 && crawlDelayOf(found) <= MAX_CRAWL_DELAY);
    assert.equal(rules(`User-agent: *\n${found}`), found, 'rules must read back the same');
    robotsAllow(found, `https://a.example${path}`);
  }),
  { numRuns, seed },
);
console.log(`${numRuns} files, ${withRules} with rules for us: no fault`);

const full = (part: (n: number) => string, start = 'User-agent: *\n') => {
  let text = start;
  for (let n = 0; text.length < MAX_ROBOTS_BYTES - 200; n++) text += part(n);
  return `${text}\n`;
};
const hostile = {
  'many rules': full((n) => `Disallow: /${n}\n`),
  'agents times rules': full((n) => `Disallow: /${n}\n`, 'User-agent: *\n'.repeat(18_000)),
  blanks: full(() => ' ', 'User-agent: *\nDisallow'),
  'line breaks': full(() => '\n'),
  digits: full(() => '9', 'User-agent: *\nCrawl-delay: '),
  'raw bytes': full(() => '\x01', 'User-agent: *\nDisallow: /'),
  wildcards: full((n) => `Disallow: /${'*a'.repeat(40)}${n}\n`),
};
const milliseconds = (work: () => unknown) => {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return Math.round((user + system) / 1000);
};
console.table(
  Object.entries(hostile).map(([name, text]) => {
    const found = rules(text);
    return {
      '500 KiB of': name,
      'pre-pass, CPU ms': milliseconds(() => rules(text)),
      'matching 2,000 characters, CPU ms': milliseconds(() =>
        robotsAllow(found, `https://a.example/${'a'.repeat(1980)}`),
      ),
    };
  }),
);
