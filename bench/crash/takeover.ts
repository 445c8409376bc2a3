import { groupBy } from '../../src/core/lists.js';
import { DAY, HOUR, MINUTE, SECOND } from '../../src/core/time.js';
import { sendPage } from '../../src/sandbox/site/server.js';
import { people } from '../../src/sandbox/slack/index.js';
import { auditSlack } from './audit.js';
import { type Harness, termsWith } from './harness.js';

const REPLICAS = 3;
const SOURCES_A_HOST = 10;
/** Long enough for two requests to overlap, if anything let them. */
const ANSWER_AFTER_MS = 20;

/** Three replicas start on sources that are all due, and the one that runs is killed a third of the way through. */
export async function takeoverTrial(harness: Harness, count: number) {
  const { clock, site, slack } = harness;
  const hosts = Math.ceil(count / SOURCES_A_HOST);
  const faults: string[] = [];
  const pages = () => site.log.filter(({ path }) => path !== '/robots.txt');
  const aThirdIsAsked = withResolver();

  const sources = Array.from({ length: count }, (_, n) => ({
    id: `s${n}`,
    every: '7d',
    url: site.serve(site.url(`/${n}`, `h${n % hosts}.sites.example`), (request, response) => {
      if (pages().length >= count / 3) aThirdIsAsked.resolve();
      setTimeout(() => sendPage({ body: termsWith(`The fee is ${n} euros.`) }, request, response), ANSWER_AFTER_MS);
    }),
  }));
  // At noon, so that the day's wait below passes exactly one summary.
  clock.advance(DAY - (clock.now() % DAY) + 12 * HOUR);
  const store = await harness.openStore();
  try {
    const first = harness.spawn([], sources);
    await first.ready;
    const replicas = [first, ...Array.from({ length: REPLICAS - 1 }, () => harness.spawn())];
    await Promise.all(replicas.map(({ ready }) => ready));
    // The sandbox hands payloads to the sockets in turn.
    for (let n = 0; n < REPLICAS; n++) await slack.as(people.ada).ask('/monitor help');

    const ticks = replicas.map((replica) => replica.tick());
    const running = await Promise.race(replicas.map((replica) => replica.loading.then(() => replica)));
    await aThirdIsAsked.promise;
    await running.kill();
    await Promise.all(ticks);
    const others = replicas.filter((replica) => replica !== running);
    const afterWaiting = async (ms: number) => {
      clock.advance(ms);
      await Promise.all(others.map((replica) => replica.tick()));
    };

    const inFlight = (await store.sources.list())
      .filter(({ leaseRun }) => leaseRun !== null)
      .map(({ spec }) => spec.url);
    const beforeKill = pages().length;
    await afterWaiting(0);
    if (pages().length > beforeKill) faults.push('a replica ran while the lock was still held');
    await afterWaiting(MINUTE + SECOND);
    const takenOver = pages().length - beforeKill;
    // The leases expire, their back-off passes, and a summary falls due.
    for (const wait of [2 * MINUTE, 2 * HOUR, DAY, MINUTE]) await afterWaiting(wait);
    for (const { status, err } of await Promise.all(others.map((replica) => replica.stop()))) {
      if (status !== 0 || err.includes('"level":"error"')) faults.push(`a replica ended with ${status}: ${err}`);
    }

    const asked = groupBy(pages(), ({ url }) => url);
    const timesOf = (url: string) => asked.get(url)?.length ?? 0;
    const summaries = slack.messages().filter(({ text }) => /summary/i.test(text));
    const shown = await auditSlack(slack, store);
    if (takenOver === 0) faults.push('no replica took the run over');
    if (shown.open !== count) faults.push(`${shown.open} of ${count} sources have their first version`);
    if (summaries.length !== 1) faults.push(`${summaries.length} summaries were posted for one day`);
    faults.push(
      ...shown.faults,
      ...sources
        .filter(({ url }) => timesOf(url) !== 1 && !(timesOf(url) === 2 && inFlight.includes(url)))
        .map(({ url }) => `${url} was requested ${timesOf(url)} times`),
      ...site.log.filter(({ alongside }) => alongside > 0).map(({ url }) => `${url} overlapped another request`),
    );
    const twice = sources.filter(({ url }) => timesOf(url) === 2).length;
    return { sources: count, hosts, beforeKill, inFlight: inFlight.length, takenOver, twice, faults };
  } finally {
    await store.close();
  }
}

function withResolver() {
  let resolve!: () => void;
  return { promise: new Promise<void>((done) => (resolve = done)), resolve };
}
