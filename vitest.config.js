import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/global-setup.ts',
    // Generous, since tests start real databases and browsers. No test asserts on speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
