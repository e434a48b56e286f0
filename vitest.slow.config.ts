import { configDefaults, defineConfig } from 'vitest/config';
import quick from './vitest.config.js';

// Checks that install, build or play a campaign. `.ci/run` runs them, so that `npm test` stays short.
export default defineConfig({
  ...quick,
  test: {
    ...quick.test,
    include: ['test/slow/**/*.test.ts'],
    exclude: configDefaults.exclude,
    testTimeout: 600_000,
    hookTimeout: 600_000,
    // These compute rather than wait.
    maxWorkers: 2,
  },
});
