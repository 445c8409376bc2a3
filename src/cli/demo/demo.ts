import { randomBytes } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Bot, startBot } from '../../app.js';
import { configFrom } from '../../config.js';
import { runWhenFree } from '../../flows/run.js';
import { findClaim } from '../../flows/views/claims.js';
import { watchedSources } from '../../flows/views/sources.js';
import { ShiftedClock, SkippingClock } from '../../sandbox/clock.js';
import { LOOPBACK } from '../../sandbox/loopback.js';
import type { BotState } from '../../sandbox/page/demo.js';
import { startDemoPage } from '../../sandbox/page/index.js';
import { publishSamples } from '../../sandbox/samples/index.js';
import { startSite } from '../../sandbox/site/server.js';
import { type Slack, startSlack } from '../../sandbox/slack/index.js';
import { OUR_CLAIM, seed } from './seed.js';

export interface Demo {
  url: string;
  slack: Slack;
  /** Removed when the demo ends. */
  dataFolder: string;
  close(): Promise<void>;
}

/** The real bot between the stand-in Slack and the sample sites. It reads no setting, so it can touch nothing real. */
export async function startDemo(
  port: number | undefined,
  writeLog: (line: string) => void,
  searchPath?: string,
): Promise<Demo> {
  const opened: (() => Promise<void>)[] = [];
  const close = async (): Promise<void> => {
    for (const closeOne of opened.splice(0).reverse()) await closeOne();
  };
  const kept = <Part extends { close(): Promise<void> }>(part: Part): Part => {
    opened.push(() => part.close());
    return part;
  };

  try {
    const dataFolder = await mkdtemp(join(tmpdir(), 'smallprint-demo-'));
    opened.push(() => rm(dataFolder, { recursive: true, force: true }));
    const clock = new ShiftedClock();
    // A visitor need not wait for the gaps that Slack wants between posts.
    const paceClock = new SkippingClock(0);
    const site = kept(await startSite());
    const slack = kept(await startSlack({ clock }));
    const token = randomBytes(16).toString('hex');
    const config = configFrom({
      ...slack.env(),
      // To find Chromium, which reaches only what the sample sites' network does.
      PATH: searchPath,
      PORT: '0',
      SMALLPRINT_DATA_DIR: dataFolder,
      SMALLPRINT_API_TOKEN: token,
      SMALLPRINT_HOST_GAP_MS: '0',
    });
    const bot = kept(
      await startBot(config, {
        clock,
        paceClock,
        network: site.network,
        listenOn: LOOPBACK,
        writeLog,
        logLevel: 'error',
      }),
    );
    await bot.connected;
    await seed(bot, publishSamples(site));

    const moveClock = (ms: number): Promise<void> => {
      clock.advance(ms);
      return bot.tick();
    };
    const portal = { apiUrl: `http://${LOOPBACK}:${bot.port}`, token };
    const page = kept(
      await startDemoPage({
        slack,
        site,
        clock,
        port,
        botState: () => stateOf(bot),
        checkNow: () => loadAll(bot),
        moveClock,
        portal,
      }),
    );
    return { url: page.url, slack, dataFolder, close };
  } catch (error) {
    await close();
    throw error;
  }
}

async function stateOf({ context }: Bot): Promise<BotState> {
  const [sources, claim] = await Promise.all([watchedSources(context), findClaim(context, OUR_CLAIM)]);
  return {
    watched: sources.flatMap(({ spec, response }) => [spec.url, ...(response?.documents ?? []).map(({ url }) => url)]),
    hasBrowser: context.browser.capacity > 0,
    claim: claim
      ? { reason: claim.reason, isOutdated: claim.outdated.length > 0, isChecked: claim.lastChecked !== null }
      : null,
  };
}

async function loadAll(bot: Bot): Promise<void> {
  await runWhenFree(bot.context, { force: true });
  await bot.tick();
}
