import { defineConfig } from 'vitest/config';
import { common, globalSetup } from './vitest.config.js';

// Checks that install, build or play a campaign. `.ci/run` runs them, so that `npm test` stays short.
export default defineConfig({
  ...common,
  test: {
    ...common.test,
    globalSetup,
    include: ['test/slow/**/*.test.ts'],
    testTimeout: 600_000,
    hookTimeout: 600_000,
    // These compute rather than wait.
    maxWorkers: 2,
  },
});
