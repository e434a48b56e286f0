import { configDefaults, defineConfig } from 'vitest/config';
import { sourceAliases } from './test/support/aliases.js';

const alias = sourceAliases.map(([name, replacement]) => ({ find: new RegExp(`^${name}$`), replacement }));

export default defineConfig({
  resolve: { alias },
  test: {
    include: ['test/**/*.test.ts'],
    exclude: [...configDefaults.exclude, 'test/slow/**'],
    globalSetup: 'test/support/global-setup.ts',
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000, interval: 20 } },
    // More than the cores of a small machine, because most tests wait rather than compute.
    maxWorkers: 3,
    retry: 0,
  },
});
