// Runs the built program with the sandbox's network and a shifted clock, which no setting can give it.
// With arguments it is the command line. Without, it is a bot that makes a run whenever its parent asks.
import { readFileSync, writeSync } from 'node:fs';

const { program, port, ca, offset } = JSON.parse(process.env.BENCH);
const [{ ShiftedClock, SkippingClock }, { networkFor }] = await Promise.all([
  import(`${program}/sandbox/clock.js`),
  import(`${program}/sandbox/site/network.js`),
]);
const overrides = {
  paceClock: new SkippingClock(0),
  clock: new ShiftedClock(offset),
  network: networkFor({ port, ca }),
};

function usage() {
  const { user, system } = process.cpuUsage();
  // Not getrusage, whose peak starts at the size of the parent process.
  const status = readFileSync('/proc/self/status', 'utf8');
  const megabytes = (name) => Number(new RegExp(`${name}:\\s*(\\d+)`).exec(status)[1]) / 1024;
  return { cpu: (user + system) / 1e6, peak: megabytes('VmHWM'), resident: megabytes('VmRSS') };
}

if (process.argv.length > 2) {
  const { runProgram } = await import(`${program}/cli/program.js`);
  const terminal = { out: (text) => process.stdout.write(text), err: (text) => process.stderr.write(text) };
  process.on('exit', () => writeSync(3, JSON.stringify(usage())));
  process.exitCode = await runProgram(process.argv.slice(2), terminal, overrides);
} else {
  const [{ startBot }, { configFrom }] = await Promise.all([
    import(`${program}/app.js`),
    import(`${program}/config.js`),
  ]);
  const quiet = { manualTicks: true, listenOn: '127.0.0.1', logLevel: 'error' };
  const bot = await startBot(configFrom(process.env), { ...overrides, ...quiet });
  await bot.connected;
  process.on('message', async ({ tickAt, tally }) => {
    if (tickAt !== undefined) {
      overrides.clock.offset = tickAt;
      await bot.tick();
    }
    process.send({
      ...usage(),
      port: bot.port,
      tally: tally && (await bot.context.store.sources.tally(overrides.clock.now())),
    });
  });
  process.on('disconnect', () => bot.close());
}
