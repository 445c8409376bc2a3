// The built bot as a process of its own, on the sandbox's network and on a clock that its parent moves.
// With arguments it runs that command line instead. `harness.ts` starts it.
import { pathToFileURL } from 'node:url';

const { code, site, offset, sources = [] } = JSON.parse(process.env.HARNESS);
const built = (path) => import(pathToFileURL(`${code}/${path}.js`).href);
const [{ ShiftedClock, SkippingClock }, { networkFor }] = await Promise.all([
  built('sandbox/clock'),
  built('sandbox/site/network'),
]);

const clock = new ShiftedClock(offset);
const network = networkFor(site);
const overrides = { paceClock: new SkippingClock(0), clock, network, listenOn: '127.0.0.1' };
const argv = process.argv.slice(2);

async function runCommand() {
  const { runProgram } = await built('cli/program');
  const terminal = { out: (text) => process.stdout.write(text), err: (text) => process.stderr.write(text) };
  process.channel.unref();
  process.exitCode = await runProgram(argv, terminal, overrides);
}

async function runBot() {
  const [{ startBot }, { configFrom }, { putSources }, { validateSource }] = await Promise.all(
    ['app', 'config', 'flows/sources', 'flows/validate-source'].map(built),
  );
  const { resolve } = network;
  network.resolve = (host) => {
    network.resolve = resolve;
    process.send('loading');
    return resolve(host);
  };
  const bot = await startBot(configFrom(process.env), { ...overrides, manualTicks: true });
  const { context } = bot;
  if ((await context.store.sources.list({ limit: 1 })).length === 0) {
    const specs = await Promise.all(sources.map((source) => validateSource(source)));
    await context.store.write((tx) => putSources(context, tx, specs, { via: 'cli', name: 'Bench', user: 'bench' }));
  }
  await bot.connected;

  process.on('message', async (message) => {
    if (message === 'stop') return bot.close().then(() => process.exit(0));
    clock.offset = message.offset;
    await bot.tick();
    await bot.deliver();
    process.send('ticked');
  });
  process.send('ready');
}

process.on('disconnect', () => process.exit(1));
await (argv.length > 0 ? runCommand() : runBot());
