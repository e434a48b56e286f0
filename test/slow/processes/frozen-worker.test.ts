import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { holdWorker, modes } from '../../e2e/crashes/held-worker.js';
import { ticketsIn } from '../../e2e/tenants/support.js';
import { agentsWith } from '../../fixtures/blocking-agents.js';
import { findNode24 } from '../../support/node-24.js';
import { storeKinds } from '../../support/stores.js';
import { tempFolder } from '../../support/temp.js';
import { startWorkerProcess } from '../../support/worker-process.js';
import { callsThenEchoes, eventsOf, startWorld } from '../../support/world.js';

// The stores wait side by side: a frozen worker's open polls swallow a workflow task, which takes 10 s to time out.
describe.concurrent.each(storeKinds)('a frozen worker that wakes after another has finished, on %s', (kind) => {
  let held = {};
  let before = new Map();

  const snapshot = async ({ id }) => {
    const { reins, store } = held.world;
    const run = reins.run(id);
    const result = await run.result();
    return {
      result,
      events: await eventsOf(run),
      cursor: (await run.status()).cursor,
      messages: await reins.thread(result.thread).messages(),
      calls: await store.db.selectFrom('calls').selectAll().where('runId', '=', id).orderBy('id').execute(),
      locks: await store.db.selectFrom('locks').selectAll().execute(),
    };
  };

  beforeAll(async () => {
    held = await holdWorker(['pay', 'sync', 'stream'], { kind });
    const { first, runs, stream, world } = held;
    // A process that freezes inside a SQLite transaction stops every writer, so this one is made to freeze outside.
    await world.store.transaction(async () => first.signal('SIGSTOP'));
    await held.takeOver();
    before = new Map(await Promise.all(runs.map(async (run) => [run, await snapshot(run)])));

    stream.open();
    for (const run of runs) first.open(`held ${run.id}`);
    first.signal('SIGCONT');
    for (const mode of modes) await first.reported(`released ${held.cases[`${mode} pay`].run.id}`);
    // It exits only when each of its activities has done all that it was going to do.
    first.signal('SIGTERM');
    expect(await first.exited, first.output).toEqual({ code: 0, signal: null });
  });

  describe.each(modes)('%s tools', (mode) => {
    test.each([
      ['pay', /outcome is unknown/],
      ['sync', new RegExp(`^synced by ${process.pid} `)],
      ['stream', /^Fresh$/],
    ])('changes nothing of a run that it held in %s', async (script, text) => {
      const { run, requests } = held.cases[`${mode} ${script}`];
      expect(before.get(run).result.text).toMatch(text);
      expect(await snapshot(run)).toEqual(before.get(run));
      expect(requests()).toHaveLength(2);
    });

    test('still runs a cleanup that it registers late', () => {
      expect(held.cases[`${mode} pay`].reportsOf('released')).toEqual(['hold-1']);
    });
  });
});

test('a tool that blocks the event loop is taken for dead, and is still at work when the next has its place', async () => {
  const [toolQueue, release] = [`tools-${crypto.randomUUID()}`, join(tempFolder(), 'release')];
  const agents = (model) => agentsWith(model, toolQueue, () => 'crunched');
  const world = await startWorld({ agents, respond: callsThenEchoes('crunch'), timing: { heartbeatTimeout: '2s' } });
  const blocked = await startWorkerProcess(world, new URL('../../fixtures/blocking-agents.ts', import.meta.url), {
    data: { toolQueue, release },
    taskQueue: toolQueue,
    // With no slot left it has no open poll, which would swallow the next attempt.
    temporal: { maxConcurrentActivityTaskExecutions: 1 },
  });
  const start = () => world.reins.start({ agent: 'a', input: 'Go.' });
  const first = await start();
  await blocked.reported('begun');
  // It must not block inside a SQLite transaction, which would stop every writer.
  await world.store.transaction(async () => {
    blocked.open('begun');
    await blocked.reported('blocking');
  });
  expect(await ticketsIn(world)).toMatchObject([{ runId: first.id, stage: 'held' }]);

  const next = await start();
  await world.startWorker({ taskQueue: toolQueue, timing: { heartbeatTimeout: '1m' } });
  await expect.poll(() => next.status()).toMatchObject({ status: 'completed' });
  expect([(await first.result()).text, (await next.result()).text]).toEqual([
    expect.stringContaining('outcome is unknown'),
    'crunched',
  ]);
  writeFileSync(release, '');
  await blocked.reported('finished');
});

describe('a worker that freezes for over 5 s in workflow code', () => {
  /** `afterWake` sees what has become of the worker. Another one then has to finish its run. */
  async function freezeOn(node, afterWake) {
    const world = await startWorld({ respond: callsThenEchoes('crunch'), timing: { heartbeatTimeout: '2s' } });
    const { taskQueue } = world.options;
    const workflowModules = [fileURLToPath(new URL('../../fixtures/freeze-before-tools.ts', import.meta.url))];
    const worker = await startWorkerProcess(world, new URL('../../fixtures/blocking-agents.ts', import.meta.url), {
      node,
      data: { toolQueue: taskQueue },
      temporal: { interceptors: { workflowModules } },
    });
    const run = await world.reins.start({ agent: 'a', input: 'Go.' });
    const untilFrozen = () =>
      expect.poll(() => readFileSync(`/proc/${worker.pid}/status`, 'utf8')).toContain('(stopped)');
    await untilFrozen();
    await sleep(5500);
    worker.signal('SIGCONT');
    await afterWake(worker, untilFrozen);

    await worker.kill();
    await world.startWorker({ agents: agentsWith(world.server.model(), taskQueue, () => 'crunched') });
    expect(await run.result()).toMatchObject({ status: 'completed', text: 'crunched' });
  }

  test.runIf(process.version.startsWith('v20.'))('dies as it wakes, on Node 20', () =>
    freezeOn(process.execPath, async (worker) => {
      await expect.poll(() => worker.output).toContain('async hook stack has become corrupted');
      expect(await worker.exited).not.toEqual({ code: 0, signal: null });
    }),
  );

  test('only fails the workflow task, on Node 24', async () =>
    freezeOn(await findNode24(), async (worker, untilFrozen) => {
      await expect.poll(() => worker.output).toContain('TMPRL1101');
      // It has lived to try the task again.
      await untilFrozen();
    }));
});
