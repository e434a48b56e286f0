import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { findOnPath } from '../../src/dev/programs.js';
import { skipLoudly } from '../support/skip.js';
import { startWorkerProcess } from '../support/worker-process.js';
import { callsThenEchoes, startWorld } from '../support/world.js';

const prlimit = findOnPath('prlimit', process.env);
if (!prlimit) skipLoudly('The test of a full disk', 'It needs prlimit, from util-linux.');

test.runIf(prlimit)("five seconds of a full disk under SQLite do not lose a tool's result", async () => {
  const world = await startWorld({ respond: callsThenEchoes('sync') });
  const worker = await startWorkerProcess(world, new URL('../fixtures/crash-agents.ts', import.meta.url));
  const run = await world.reins.start({ agent: 'default', input: 'Go' });
  await worker.reported(`held ${run.id}`);

  // The kernel then refuses the worker's writes to any file, which needs no right to mount a small disk.
  const limitFiles = (bytes) => execFileSync(prlimit, [`--pid=${worker.pid}`, `--fsize=${bytes}:`]);
  limitFiles(0);
  worker.open(`held ${run.id}`);
  await sleep(5000);
  expect(world.server.requests).toHaveLength(1);
  limitFiles('unlimited');

  expect(await run.result()).toMatchObject({ status: 'completed', text: expect.stringContaining('synced') });
  // The tool is idempotent, so it would have run again if its result had been lost.
  expect(worker.reports.filter(({ name }) => name === `sync ${run.id}`)).toHaveLength(1);
});
