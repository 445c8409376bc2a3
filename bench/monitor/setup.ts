import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import postgres from 'postgres';
import type { Page } from './pages.js';
import { say } from './report.js';
import { startSites } from './sites.js';
import { Smallprint } from './smallprint.js';
import { prepareUrlwatch, urlwatchVersion } from './urlwatch.js';

/** On a slow machine, the default budget would cut the largest run short. */
const BUDGET = { SMALLPRINT_RUN_BUDGET_S: '3600' };

export interface Options {
  /** The folder of the built program. */
  program: string;
  runs: number;
  sources: number;
  pagesAHost: number;
}

function whenNeeded<Result>(name: string, prepare: () => Promise<Result>) {
  let prepared: Promise<Result> | undefined;
  return () => {
    if (!prepared) say(`Preparing ${name}`);
    return (prepared ??= prepare());
  };
}

/** The sites and the monitors, whose data all lie in one temporary folder. */
export async function prepare(pages: Page[], options: Options) {
  const { program, sources, pagesAHost } = options;
  const folder = mkdtempSync(join(tmpdir(), 'smallprint-bench-'));
  const sites = await startSites(pages, 10 * sources, pagesAHost);
  const install = (name: string, count: number, settings = {}) =>
    new Smallprint(program, sites, count, {
      SMALLPRINT_DATA_DIR: join(folder, name),
      ...BUDGET,
      ...settings,
    }).prepare();

  const serverUrl = process.env.TEST_DATABASE_URL;
  const admin = serverUrl ? postgres(serverUrl, { max: 1, onnotice: false }) : null;
  const database = `bench_${randomUUID().replaceAll('-', '')}`;

  return {
    ...options,
    another: (changes: Partial<Options>) => prepare(pages, { ...options, ...changes }),
    small: whenNeeded('Smallprint', () => install('small', sources)),
    large: whenNeeded('Smallprint with ten times the sources', () => install('large', 10 * sources)),
    onServer: whenNeeded('Smallprint on PostgreSQL', async () => {
      if (!admin) return null;
      await admin.unsafe(`create database ${database}`);
      return install('server', sources, {
        DATABASE_URL: Object.assign(new URL(serverUrl!), { pathname: database }).href,
      });
    }),
    urlwatch: whenNeeded('urlwatch', async () =>
      urlwatchVersion() ? prepareUrlwatch(sites, sources, join(folder, 'urlwatch')) : null,
    ),
    async close() {
      sites.close();
      rmSync(folder, { recursive: true, force: true });
      await admin?.unsafe(`drop database if exists ${database} with (force)`).finally(() => admin.end());
    },
  };
}

export type Setup = Awaited<ReturnType<typeof prepare>>;
