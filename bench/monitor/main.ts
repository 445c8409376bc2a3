// Measures Smallprint beside urlwatch, and prints the tables of docs/benchmark.md: npm run bench -- --help
import { availableParallelism, cpus } from 'node:os';
import { resolve } from 'node:path';
import { Argument, Command, InvalidArgumentError } from 'commander';
import { whole } from './figures.js';
import { hasCorpus, loadPages, PAGES_A_HOST } from './pages.js';
import { Report } from './report.js';
import { rows } from './rows.js';
import { type Options, prepare } from './setup.js';
import { urlwatchVersion } from './urlwatch.js';

const atLeast = (least: number) => (text: string) => {
  if (!/^\d+$/.test(text) || Number(text) < least) throw new InvalidArgumentError(`It must be ${least} or more.`);
  return Number(text);
};

const command = new Command('npm run bench --')
  .addArgument(new Argument('[row...]', 'all by default').choices(Object.keys(rows)))
  .option('--runs <n>', 'runs for each median', atLeast(1), 3)
  .option('--sources <n>', 'the smaller number of sources; the larger is ten times this', atLeast(50), 1000)
  .option('--pages-a-host <n>', 'sources on each host', atLeast(1), PAGES_A_HOST)
  .option('--program <folder>', 'the built program', 'dist')
  .parse();
if (process.platform !== 'linux') command.error('The benchmark reads memory from /proc, so it needs Linux.');
const options = command.opts<Options>();

const pages = loadPages();
const meanSize = pages.reduce((sum, { body }) => sum + body.length, 0) / pages.length;
const setup = await prepare(pages, { ...options, program: resolve(options.program) });
const report = new Report();
try {
  for (const [name, row] of Object.entries(rows)) {
    if (command.args.length === 0 || command.args.includes(name)) await row(setup, report);
  }
} finally {
  await setup.close();
}

console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.version}, urlwatch ${urlwatchVersion() ?? 'absent'}.
${pages.length} ${hasCorpus ? 'real' : 'made-up (../shared/corpus is absent)'} pages of ${whole(meanSize / 1000)} kB on average, ${options.pagesAHost} a host. Medians of ${options.runs}.

${report}`);
