import { beforeAll, describe, expect, test } from 'vitest';
import { storeKinds } from '../../support/stores.js';
import { eventsOf, expectWellFormed } from '../../support/world.js';
import { holdWorker, modes } from './held-worker.js';

describe.each(storeKinds)('after SIGKILL, on %s', (kind) => {
  let held = {};
  beforeAll(async () => {
    held = await holdWorker(['lookup pay', 'sync', 'lookup stream'], { kind, retries: { provider: 0 } });
    await held.first.kill();
    await held.takeOver();
  });

  describe.each(modes)('%s tools', (mode) => {
    test('a running tool is not run again, and the model gets its progress and an unknown outcome', async () => {
      const { run, reportsOf } = held.cases[`${mode} lookup pay`];
      const { status, text } = await run.result();
      expect(status).toBe('completed');
      expect(text).toMatch(/outcome is unknown.*card charged/);
      expect(reportsOf('pay')).toHaveLength(1);
      const events = await eventsOf(run);
      expectWellFormed(events);
      expect(events.filter(({ type }) => type === 'tool_end').map(({ outcome }) => outcome)).toEqual(['ok', 'unknown']);
    });

    test('finished model calls and tools are not repeated', () => {
      const { reportsOf, requests } = held.cases[`${mode} lookup pay`];
      expect(reportsOf('lookup')).toHaveLength(1);
      expect(requests()).toHaveLength(3);
    });

    test('an idempotent tool runs again with the same id and what ctx.once() stored', async () => {
      const { run, reportsOf } = held.cases[`${mode} sync`];
      expect((await run.result()).text).toBe(`synced by ${process.pid} in the sandbox of ${held.first.pid}`);
      const { toolCallId } = (await eventsOf(run)).find(({ type }) => type === 'tool_start');
      expect(reportsOf('sync')).toEqual([toolCallId, toolCallId]);
    });

    test('a stream is withdrawn and requested again, without spending a provider retry', async () => {
      const { run, reportsOf } = held.cases[`${mode} lookup stream`];
      expect(await run.result()).toMatchObject({ status: 'completed', text: 'Fresh', turns: 2 });
      const events = await eventsOf(run);
      expectWellFormed(events);
      const said = events.filter(({ type }) => ['text_delta', 'reset', 'retry'].includes(type));
      expect(said.map(({ type, text }) => text ?? type)).toEqual(['Stale', 'reset', 'Fresh']);
      expect(reportsOf('lookup')).toHaveLength(1);
    });
  });
});
