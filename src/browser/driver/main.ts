// The entry of the driver process. It has no network and no secret: it asks its parent for every answer.
import type { Browser } from 'playwright-core';
import { failures, RenderingFailed } from '../failures.js';
import type { FromDriver, Job, JobResult, PageRequest, PageResponse, ToDriver } from '../protocol.js';
import { openChromium } from './chromium.js';
import { visit } from './visit.js';

const awaited = new Map<number, (response: PageResponse | null) => void>();
let lastId = 0;
let chromium: Browser | undefined;

function send(message: FromDriver): void {
  process.send?.(message);
}

function ask(request: PageRequest): Promise<PageResponse | null> {
  return new Promise((resolve) => {
    awaited.set(++lastId, resolve);
    send({ kind: 'request', id: lastId, request });
  });
}

async function run(job: Job): Promise<JobResult> {
  try {
    if (!chromium?.isConnected()) chromium = await openChromium(job.program, job.limits);
    return await visit(chromium, job, ask);
  } catch (error) {
    return { kind: 'failure', failure: error instanceof RenderingFailed ? error.failure : failures.crashed() };
  } finally {
    awaited.clear();
  }
}

process.on('message', (message: ToDriver) => {
  if (message.kind === 'job') void run(message.job).then(send);
  else awaited.get(message.id)?.(message.response);
});

// On exit, playwright-core kills every process of a Chromium that it started.
for (const event of ['disconnect', 'SIGTERM']) process.on(event, () => process.exit());
