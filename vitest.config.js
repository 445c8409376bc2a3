import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

// Real pages, Chromium, child processes and long histories.
const LONG = 'test/**/*.long.test.ts';
// It counts calls into node:fs, so it needs modules of its own. The others save seconds each by sharing theirs.
const MOCKING = 'test/operation/fsync.test.ts';

const project = (name, options) => ({
  test: {
    name,
    isolate: false,
    unstubEnvs: true,
    experimental: { fsModuleCache: true },
    // Generous, since tests start real databases and browsers. No test asserts on speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    ...options,
  },
});

export default defineConfig({
  test: {
    globalSetup: 'test/support/global-setup.ts',
    maxWorkers: Math.min(availableParallelism(), 4),
    projects: [
      project('quick', { include: ['test/**/*.test.ts'], exclude: [LONG, MOCKING] }),
      project('isolated', { include: [MOCKING], isolate: true }),
      project('long', { include: [LONG] }),
    ],
  },
});
