import { homedir } from 'node:os';
import { afterEach, expect, test, vi } from 'vitest';
import { backoff } from '../../src/activities/runtime/backoff.js';
import { parseDuration } from '../../src/protocol/duration.js';
import { connectionOptionsOf, namespaceOf, taskQueueOf } from '../../src/temporal/settings.js';
import { cacheFolder } from '../../src/worker/cache-folder.js';
import { settingsOf } from '../../src/worker/options.js';

const [SECOND, MINUTE, HOUR] = [1000, 60_000, 3_600_000];

afterEach(() => void vi.unstubAllEnvs());

test("a worker's options have the defaults that the manual gives", () => {
  expect(settingsOf({ agents: [] })).toMatchObject({
    previews: true,
    providerRetries: 3,
    toolRetries: 3,
    rolloverEvents: 2000,
    retention: { deltas: undefined, runs: undefined },
    heartbeatTimeout: 10 * SECOND,
    abortGrace: 30 * SECOND,
    deployGrace: MINUTE,
    shutdownGrace: 25 * SECOND,
    streamIdleTimeout: 5 * MINUTE,
    retryDelay: SECOND,
    maxRetryDelay: MINUTE,
    toolTimeout: undefined,
    jobTimeout: 25 * HOUR,
    jobPollInterval: SECOND,
    maxJobPollInterval: MINUTE,
    jobCancelTimeout: 10 * SECOND,
    cleanupTimeout: 5 * MINUTE,
    lockCheckInterval: 5 * SECOND,
    limits: { queuedItems: 1000 },
  });
});

test('retries are about 1, 2 and 4 seconds apart', () => {
  const secondsAfter = (failures) => backoff(failures, settingsOf({ agents: [] })) / SECOND;
  expect([1, 2, 3].map((failures) => 2 ** Math.ceil(Math.log2(secondsAfter(failures))))).toEqual([1, 2, 4]);
});

test.each([
  ['address', 'TEMPORAL_ADDRESS', 'localhost:7233', (options) => connectionOptionsOf(options).address],
  ['namespace', 'TEMPORAL_NAMESPACE', 'default', namespaceOf],
  ['taskQueue', 'REINS_TASK_QUEUE', 'reins', taskQueueOf],
  ['consoleUrl', 'REINS_CONSOLE_URL', undefined, (options) => settingsOf(options).consoleUrl],
])('%s comes before %s, and that before %s', (option, variable, fallback, read) => {
  vi.stubEnv(variable, '');
  expect(read({})).toBe(fallback);
  vi.stubEnv(variable, 'https://variable.test');
  expect([read({}), read({ [option]: 'https://option.test' })]).toEqual([
    'https://variable.test',
    'https://option.test',
  ]);
});

test('a duration is milliseconds, or text with a unit', () => {
  expect([7, '250ms', '30s', '5m', '2h', '7d'].map(parseDuration)).toEqual([
    7,
    250,
    30 * SECOND,
    5 * MINUTE,
    2 * HOUR,
    168 * HOUR,
  ]);
});

test('the cache is in REINS_CACHE_DIR, or else under XDG_CACHE_HOME or ~/.cache', () => {
  const XDG_CACHE_HOME = '/xdg';
  expect([{ REINS_CACHE_DIR: '/own', XDG_CACHE_HOME }, { XDG_CACHE_HOME }, {}].map(cacheFolder)).toEqual([
    '/own',
    '/xdg/agent-reins',
    `${homedir()}/.cache/agent-reins`,
  ]);
});
