import { afterAll, vi } from 'vitest';
import { releaseAfterFile } from './after-file.js';
import { logs } from './runtime.js';

// Test files take turns in one process, and each leaves it as it found it.
afterAll(async () => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
  await releaseAfterFile().finally(() => logs.splice(0));
});
