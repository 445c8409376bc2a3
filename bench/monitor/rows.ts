import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { MINUTE, SECOND } from '../../src/core/time.js';
import { documents } from './documents.js';
import { median, millisecondsOf, percentile, repeat, undisturbed, whole } from './figures.js';
import { acksDuring, API_TOKEN, viewsOf } from './latency.js';
import { bareEnvironment, stopwatch, type Usage } from './processes.js';
import type { Report } from './report.js';
import { addYear } from './seed.js';
import type { Setup } from './setup.js';
import type { Workload } from './sites.js';
import type { Smallprint } from './smallprint.js';

/** How many times urlwatch's speed each is to reach: in wall time, or in CPU time where the gap decides the other. */
type Targets = Partial<Record<'check' | 'bot', { times: number; of: 'wall' | 'cpu' }>>;

const MONITORS = { check: '`smallprint check`', bot: 'the running bot' };
const VIEWS_ASKED = 9;
/** By then the workers have ended, and V8 has shrunk its heap. */
const IDLE_AFTER = 2 * MINUTE;
/** As in the Dockerfile. */
const ALLOCATOR = { MALLOC_MMAP_THRESHOLD_: '131072', MALLOC_ARENA_MAX: '2' };

type Row = (setup: Setup, report: Report) => Promise<void>;

const times = (ratio: number) => `${ratio.toFixed(ratio < 2 ? 2 : 1)} times`;

/** `undisturbed`, for work that gives something else than its usage. */
async function undisturbedResult<Result>(work: () => Promise<Result>) {
  const { result } = await undisturbed(async () => {
    const stop = stopwatch();
    return { result: await work(), ...stop() };
  });
  return result;
}

/** The first tick does not count. */
const ticksOf = (smallprint: Smallprint, workload: Workload, runs: number, settings = {}) =>
  smallprint.withBot(settings, async (bot) => {
    await bot.tick(workload);
    return repeat(runs, () => undisturbed(() => bot.tick(workload)));
  });

async function besideUrlwatch(setup: Setup, report: Report, workload: Workload, targets: Targets) {
  const [smallprint, urlwatch] = [await setup.small(), await setup.urlwatch()];
  const what = `${whole(smallprint.sources)} pages, ${setup.pagesAHost === 1 ? 'one a host, ' : ''}${workload}`;
  // In turns, so that a slow spell of the machine falls on both.
  const rounds = await repeat(setup.runs, async () => ({
    check: await undisturbed(() => smallprint.check(workload)),
    urlwatch: urlwatch && (await undisturbed(() => urlwatch.check(workload))),
  }));
  const theirs =
    urlwatch &&
    report.median(
      what,
      'urlwatch',
      rounds.map((round) => round.urlwatch!),
    );
  const ours = {
    check: report.median(
      what,
      MONITORS.check,
      rounds.map(({ check }) => check),
    ),
    bot: report.median(what, MONITORS.bot, await ticksOf(smallprint, workload, setup.runs)),
  };
  for (const [monitor, target] of Object.entries(targets)) {
    const row = `${what}: ${MONITORS[monitor]}`;
    if (!theirs) report.skip(row, 'the ratio needs Debian’s urlwatch and python3-html2text');
    else {
      const ratios = { wall: theirs.wall / ours[monitor].wall, cpu: theirs.cpu / ours[monitor].cpu };
      report.target(
        row,
        `${target.times} times urlwatch’s speed${target.of === 'cpu' ? ', in CPU time' : ''}`,
        `${times(ratios.wall)} (in CPU time, ${times(ratios.cpu)})`,
        ratios[target.of] / target.times,
      );
    }
  }
}

const speed: Row = async (setup, report) => {
  await besideUrlwatch(setup, report, 'new markup', { check: { times: 4, of: 'wall' }, bot: { times: 6, of: 'wall' } });
  await besideUrlwatch(setup, report, 'same bytes', { bot: { times: 10, of: 'cpu' } });
};

/** No gap to wait out, and no connection to use again. */
const hosts: Row = async (setup, report) => {
  const apart = await setup.another({ pagesAHost: 1 });
  await besideUrlwatch(apart, report, 'new markup', { bot: { times: 4, of: 'wall' } }).finally(() => apart.close());
};

/** What the other rows leave out: a daily load finds each robots.txt expired, and waits out the gap after it. */
const robots: Row = async (setup, report) => {
  const smallprint = await setup.small();
  const usages = await repeat(setup.runs, () => undisturbed(() => smallprint.check('same bytes', { aDayLater: true })));
  report.median(`${whole(smallprint.sources)} pages, same bytes, every robots.txt due`, '`smallprint check`', usages);
};

const scale: Row = async (setup, report) => {
  const [small, large] = [await setup.small(), await setup.large()];
  const rounds = await repeat(setup.runs, async (): Promise<Usage[]> => [
    await undisturbed(() => small.check('new markup')),
    await undisturbed(() => large.check('new markup')),
  ]);
  const [few, many] = [small, large].map(({ sources }, index) =>
    report.median(
      `Scaling: ${whole(sources)} pages, new markup`,
      '`smallprint check`',
      rounds.map((round) => round[index]),
    ),
  );
  const what = `${whole(large.sources)} sources against ${whole(small.sources)}`;
  report.target(`${what}: time`, 'at most 11 times', times(many.wall / few.wall), (11 * few.wall) / many.wall);
  report.target(`${what}: memory`, 'at most 1.3 times', times(many.peak / few.peak), (1.3 * few.peak) / many.peak);
};

const acks: Row = async (setup, report) => {
  const latencies: number[] = [];
  for (const smallprint of [await setup.small(), await setup.large()]) {
    const workloads: Workload[] = smallprint === (await setup.small()) ? ['new markup', 'same bytes'] : ['new markup'];
    const listen = () =>
      smallprint.withBot({}, async (bot) => {
        const heard: number[] = [];
        for (const workload of workloads) heard.push(...(await acksDuring(bot.slack, () => bot.tick(workload))));
        return heard;
      });
    latencies.push(...(await undisturbedResult(listen)));
  }
  const [most, slowest] = [percentile(latencies, 0.99), Math.max(...latencies)];
  report.target(
    'Acknowledgements during runs',
    '99% within 100 ms, none above 1 s',
    `99% of ${whole(latencies.length)} within ${whole(most)} ms, the slowest ${whole(slowest)} ms`,
    Math.min(100 / most, 1000 / slowest),
  );
};

const views: Row = async (setup, report) => {
  const smallprint = await setup.large();
  await smallprint.open(addYear);
  await smallprint.withBot({ SMALLPRINT_API_TOKEN: API_TOKEN }, async ({ slack, port }) => {
    for (const [name, view] of Object.entries(viewsOf(slack, port, smallprint.sources))) {
      const taken = await undisturbedResult(() => repeat(VIEWS_ASKED, () => millisecondsOf(view)));
      const measured = `${whole(median(taken))} ms, the slowest ${whole(Math.max(...taken))} ms`;
      report.target(`${name} at ${whole(smallprint.sources)} sources`, 'within 300 ms', measured, 300 / median(taken));
    }
  });
};

const idle: Row = async (setup, report) => {
  const bots = [
    { what: 'An idle bot, embedded', target: 450, smallprint: await setup.small() },
    { what: 'An idle bot on PostgreSQL', target: 150, smallprint: await setup.onServer() },
    {
      what: 'An idle bot on PostgreSQL, with the image’s allocator settings',
      target: 150,
      smallprint: await setup.onServer(),
      settings: ALLOCATOR,
    },
  ];
  // The sites count one run at a time, but the bots can rest together.
  let turn: Promise<unknown> = Promise.resolve();
  const rested = bots.map(async ({ what, target, smallprint, settings = {} }) => {
    if (!smallprint) return report.skip(what, 'it needs a server in TEST_DATABASE_URL');
    await smallprint.withBot(settings, async (bot) => {
      const { resident: started } = await bot.look();
      await (turn = turn.then(() => bot.tick('new markup')));
      await pause(IDLE_AFTER);
      const { resident } = await bot.look();
      const measured = `${whole(started)} MB at its start, ${whole(resident)} MB after a run`;
      report.target(what, `under ${target} MB`, measured, target / Math.max(started, resident));
    });
  });
  await Promise.all(rested);
};

const help: Row = async ({ program }, report) => {
  const ask = () => execFileSync(process.execPath, [join(program, 'main.js'), '--help'], { env: bareEnvironment });
  const seconds = median(await repeat(9, () => millisecondsOf(() => assert.match(String(ask()), /^Usage/)))) / SECOND;
  report.target('`smallprint --help`', 'under 0.3 s', `${seconds.toFixed(2)} s`, 0.3 / seconds);
};

/** In this order, since `views` leaves sources changed and failing. */
export const rows = { speed, hosts, robots, documents, scale, acks, views, idle, help };
