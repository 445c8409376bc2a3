import { readFile } from 'node:fs/promises';
import { setTimeout } from 'node:timers/promises';
import { type Browser, type CDPSession, chromium } from 'playwright-core';
import { causeOf } from '../../core/errors.js';
import { MB } from '../../core/size.js';
import { failures, RenderingFailed } from '../failures.js';
import { LEAN_FLAGS } from '../flags.js';
import type { Limits } from '../limits.js';
import type { Program } from '../program.js';
import { lacksSandbox, missingFromSeal, SEAL } from '../seal.js';

const MEMORY_POLL_MS = 250;
/** Chromium refuses to start with its sandbox as root. */
const CAN_SANDBOX = process.getuid?.() !== 0;

/** Starts Chromium, or connects to it. Either way it must show the seal: a wrapper script can change flags. */
export async function openChromium(program: Program, limits: Limits): Promise<Browser> {
  const opening =
    'path' in program
      ? launch(program.path, limits)
      : chromium.connectOverCDP(program.address, { timeout: limits.startMs });
  const browser = await opening.catch((error: unknown) => {
    throw new RenderingFailed(failures.cannotStart(whyNotOpened(program, causeOf(error))));
  });

  const session = await browser.newBrowserCDPSession();
  const shown = await session.send('Browser.getBrowserCommandLine').catch(() => ({ arguments: [] }));
  const missing = missingFromSeal(shown.arguments);
  if (missing.length > 0) throw new RenderingFailed(failures.unsealed(missing));
  if ('path' in program && CAN_SANDBOX && lacksSandbox(shown.arguments))
    throw new RenderingFailed(failures.cannotStart(`${program.path} turns its sandbox off`));
  await session.detach();
  return browser;
}

function launch(executablePath: string, { startMs, memoryBytes }: Limits): Promise<Browser> {
  return chromium.launch({
    executablePath,
    args: [...SEAL, ...LEAN_FLAGS, `--js-flags=--max-old-space-size=${Math.round(memoryBytes / MB)}`],
    chromiumSandbox: CAN_SANDBOX,
    timeout: startMs,
    handleSIGTERM: false,
  });
}

/** In our own words: the library's are pages long, and hold the address, which may hold a token. */
function whyNotOpened(program: Program, log: string): string {
  if ('address' in program) return 'no Chromium answers at the address in SMALLPRINT_BROWSER';
  if (log.includes("executable doesn't exist")) return `there is no program at ${program.path}`;
  if (/sandboxing failed|no usable sandbox|new namespace|SUID sandbox/i.test(log))
    return 'this system does not let it set up its sandbox';
  return /Timeout \d+ms exceeded/.test(log) ? 'it took too long' : `${program.path} ended at once`;
}

/** Rejects once the pages take more than the limit. It can see that only on Linux, of a browser on this machine. */
export async function watchMemory(session: CDPSession, limit: number, signal: AbortSignal): Promise<never> {
  for (;;) {
    await setTimeout(MEMORY_POLL_MS, undefined, { signal });
    const { processInfo } = await session.send('SystemInfo.getProcessInfo');
    const sizes = await Promise.all(processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => sizeOf(id)));
    if (sizes.reduce((sum, size) => sum + size, 0) > limit) throw new RenderingFailed(failures.outOfMemory(limit));
  }
}

async function sizeOf(pid: number): Promise<number> {
  const status = await readFile(`/proc/${pid}/status`, 'utf8').catch(() => '');
  return Number(/^RssAnon:\s*(\d+) kB/m.exec(status)?.[1] ?? 0) * 1024;
}
