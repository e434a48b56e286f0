import { beforeAll, describe, expect, test } from 'vitest';
import { holdWorker, modes } from '../../e2e/crashes/held-worker.js';
import { eventsOf, expectWellFormed } from '../../support/world.js';

// With this heartbeat timeout, a run that waited it out would fail the test.
const options = (shutdownGrace) => ({ timing: { heartbeatTimeout: '1h', shutdownGrace }, retries: { provider: 0 } });

async function terminate(held, signal = 'SIGTERM') {
  held.first.signal(signal);
  const exit = await held.first.exited;
  const statuses = await Promise.all(held.runs.map(async (run) => (await run.status()).status));
  await held.takeOver();
  return { ...held, exit, statuses };
}

describe('SIGINT, with tools that finish in the grace time', () => {
  let held = {};
  beforeAll(async () => {
    held = await terminate(await holdWorker(['drain'], options('1h')), 'SIGINT');
  });

  test('the worker exits 0, aborts no run and takes no more work', () => {
    expect(held.exit, held.first.output).toEqual({ code: 0, signal: null });
    expect(held.statuses).toEqual(['running', 'running']);
  });

  test.each(modes)('a %s tool is told and finishes, and another worker completes the run', async (mode) => {
    const { run, reportsOf } = held.cases[`${mode} drain`];
    const text = 'shuttingDown went from false to true, aborted is false';
    expect(await run.result()).toMatchObject({ status: 'completed', text });
    expect(reportsOf('drain')).toHaveLength(1);
  });
});

describe('SIGTERM, with work that outlasts the grace time', () => {
  let held = {};
  beforeAll(async () => {
    held = await terminate(await holdWorker(['ignore', 'sync', 'lookup stream'], options(200)));
  });

  test('the worker exits 0 although a tool ignores its signal', () => {
    expect(held.exit, held.first.output).toEqual({ code: 0, signal: null });
  });

  describe.each(modes)('%s tools', (mode) => {
    test('a slow tool counts as crashed', async () => {
      const { run, reportsOf } = held.cases[`${mode} ignore`];
      expect((await run.result()).text).toMatch(/worker that ran this tool was lost.*outcome is unknown/);
      expect(reportsOf('ignore')).toHaveLength(1);
      expectWellFormed(await eventsOf(run));
    });

    test('a slow idempotent tool runs again elsewhere', async () => {
      const { run, reportsOf } = held.cases[`${mode} sync`];
      expect((await run.result()).text).toContain(`synced by ${process.pid} `);
      expect(new Set(reportsOf('sync')).size).toBe(1);
    });

    test('a stream is requested again elsewhere, without spending a provider retry', async () => {
      const { run } = held.cases[`${mode} lookup stream`];
      expect(await run.result()).toMatchObject({ status: 'completed', text: 'Fresh' });
      const types = (await eventsOf(run)).map(({ type }) => type);
      expect(types).toContain('reset');
      expect(types).not.toContain('retry');
    });
  });
});
