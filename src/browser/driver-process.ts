import { type ChildProcess, fork } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { causeOf } from '../core/errors.js';
import type { Failure } from '../core/outcome.js';
import { SECOND } from '../core/time.js';
import { workerScript } from '../core/worker-script.js';
import { abortable } from '../fetch/abortable.js';
import { failures } from './failures.js';
import type { FromDriver, Job, JobResult, PageRequest, PageResponse, ToDriver } from './protocol.js';

const HEAP_LIMIT_MB = 1024;
const GRACE = 5 * SECOND;
/** All that the driver and the browser learn of our environment. */
const HARMLESS_VARIABLES = ['PATH', 'LANG', 'LD_LIBRARY_PATH', 'FONTCONFIG_PATH', 'SystemRoot'];

/**
 * A child process that drives one Chromium. Whatever a page floods the driver with, it is not the bot's memory or event
 * loop, and ending the driver ends its Chromium.
 */
export class DriverProcess {
  jobsDone = 0;
  private readonly child: ChildProcess;
  private readonly ended: Promise<void>;
  private onMessage: ((message: FromDriver) => void) | null = null;

  constructor() {
    const home = mkdtempSync(join(tmpdir(), 'smallprint-browser-'));
    const { url, execArgv } = workerScript('driver/main', import.meta.url);
    const inherited = Object.fromEntries(HARMLESS_VARIABLES.map((name) => [name, process.env[name]]));
    this.child = fork(url, {
      execArgv: [...execArgv, `--max-old-space-size=${HEAP_LIMIT_MB}`],
      env: { ...inherited, HOME: home, TMPDIR: home },
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      // Or Ctrl+C would reach it first, and look like a crash.
      detached: true,
    });
    this.child.on('message', (message: FromDriver) => this.onMessage?.(message));
    this.ended = new Promise<Failure>((resolve) => {
      this.child.on('exit', () => resolve(failures.crashed()));
      this.child.on('error', (error) => resolve(failures.cannotStart(causeOf(error))));
    }).then(async (failure) => {
      this.onMessage?.({ kind: 'failure', failure });
      await rm(home, { recursive: true, force: true, maxRetries: 5 }).catch(() => undefined);
    });
  }

  get isRunning(): boolean {
    return this.child.connected;
  }

  /** Rejects if the signal aborts or `answer` rejects. After that, or a failure, the driver must be stopped. */
  async run(
    job: Job,
    answer: (request: PageRequest) => Promise<PageResponse | null>,
    signal: AbortSignal,
  ): Promise<JobResult> {
    const { startMs, settleMs, captureMs } = job.limits;
    let watchdog: NodeJS.Timeout | undefined;
    const result = new Promise<JobResult>((resolve, reject) => {
      watchdog = setTimeout(resolve, startMs + settleMs + captureMs, { kind: 'failure', failure: failures.busy() });
      this.onMessage = (message) => {
        if (message.kind !== 'request') resolve(message);
        else
          answer(message.request).then((response) => this.send({ kind: 'response', id: message.id, response }), reject);
      };
    });
    this.send({ kind: 'job', job });
    try {
      return await abortable(result, signal);
    } finally {
      this.jobsDone++;
      clearTimeout(watchdog);
      this.onMessage = null;
    }
  }

  async stop(): Promise<void> {
    this.child.kill('SIGTERM');
    const insist = setTimeout(() => this.child.kill('SIGKILL'), GRACE);
    await this.ended;
    clearTimeout(insist);
  }

  private send(message: ToDriver): void {
    // If it cannot be sent, the driver has ended, and `ended` says so.
    this.child.send(message, () => undefined);
  }
}
