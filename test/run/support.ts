import type { Load } from '../../src/core/load.js';
import type { Context } from '../../src/flows/context.js';
import { run, type RunOptions } from '../../src/flows/run.js';
import { type Handler, type Page, sendPage } from '../../src/sandbox/site/server.js';
import { startWorld, type World, type WorldOptions } from '../support/world.js';

/** A bot without Slack, and what tests of runs ask of it. */
export async function startRuns(options: WorldOptions = {}) {
  const world = await startWorld({ mode: null, ...options });
  return Object.assign(world, {
    /** The requests for pages, without those for robots.txt. */
    requests: (path?: string) =>
      world.site.log.filter((request) => (path ? request.path === path : request.path !== '/robots.txt')),
    source: async (id: string) => (await world.context.store.sources.byId(id))!,
    loads: (id: string) => world.context.store.loads.ofSource(id),
    run: (options: RunOptions = {}, changes: Partial<Context> = {}) => runOf(world, options, changes),
  });
}

async function runOf({ context }: World, options: RunOptions, changes: Partial<Context>) {
  const loads: Load[] = [];
  const report = await run({ ...context, ...changes }, { ...options, onLoad: (load) => loads.push(load) });
  return { report, loads };
}

/** A page whose first answer waits until the test lets it go. */
export function heldPage(page: Page) {
  let arrived!: () => void;
  let release!: () => void;
  const requested = new Promise<void>((resolve) => (arrived = resolve));
  const released = new Promise<void>((resolve) => (release = resolve));
  let held = false;
  const handler: Handler = async (request, response) => {
    if (!held) {
      held = true;
      arrived();
      await released;
    }
    sendPage(page, request, response);
  };
  return { handler, requested, release };
}

export const onHost = (name: string, path = name) => ({ url: `https://${name}.sites.example/${path}` });
