import { expect, test } from 'vitest';
import { backoff } from '../../src/activities/runtime/backoff.js';
import { settingsOf } from '../../src/worker/options.js';

const settings = settingsOf({ agents: [] });

test("a worker's defaults for requests, tools, jobs and threads are those of the manual", () => {
  expect(settings).toMatchObject({
    providerRetries: 3,
    toolRetries: 3,
    toolTimeout: undefined,
    streamIdleTimeout: 5 * 60_000,
    heartbeatTimeout: 10_000,
    shutdownGrace: 25_000,
    jobPollInterval: 1000,
    maxJobPollInterval: 60_000,
    jobTimeout: 25 * 3_600_000,
    jobCancelTimeout: 10_000,
    rolloverEvents: 2000,
    retention: { deltas: undefined, runs: undefined },
    limits: { queuedItems: 1000 },
  });
});

test('retries are about 1, 2 and 4 seconds apart', () => {
  expect([1, 2, 3].map((failures) => 2 ** Math.ceil(Math.log2(backoff(failures, settings) / 1000)))).toEqual([1, 2, 4]);
});
