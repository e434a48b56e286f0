import { expect, test } from 'vitest';
import { defineAgent, defineExternalAgent } from '../../../src/index.js';
import { gate } from '../../../src/testing/index.js';
import { eventOf, startWorld } from '../../support/world.js';
import { finish } from '../teams/script.js';
import { untilWaitingFor } from '../waits/scripted-runs.js';

async function startExternal() {
  const [log, opening, writing] = [[], gate(), gate()];
  async function open(host) {
    await opening.wait();
    return {
      async prompt() {
        log.push('prompt');
        host.onUpdate({ kind: 'tool_start', id: '1', tool: 'write', input: { path: 'a' } });
        log.push(await host.requestPermission({ id: '1', tool: 'write', input: { path: 'a' } }));
        await writing.wait();
        host.onUpdate({ kind: 'tool_end', id: '1', isError: false, output: 'Written.' });
        return { stopReason: 'end_turn' };
      },
      close: async () => {},
    };
  }
  const { reins } = await startWorld({ agents: () => [defineExternalAgent({ name: 'a', driver: { open } })] });
  const run = await reins.start({ agent: 'a', input: 'Go.' });
  await opening.reached;
  return { reins, run, log, opening, writing };
}

test('an external agent is held before its prompt and before a permitted action, and its calls are in the record', async () => {
  const { reins, run, log, opening, writing } = await startExternal();
  await run.pause();
  opening.open();
  await untilWaitingFor(run, `pause:run:${run.id}`);
  expect(log).toEqual([]);
  await reins.pause({ tool: 'write' });
  await run.resume();
  await eventOf(run, 'approval_requested');
  await run.approve('a1', { by: 'ada' });
  await untilWaitingFor(run, 'pause:tool:write');
  expect(log).toEqual(['prompt']);
  await reins.resume({ tool: 'write' });
  await writing.reached;
  const { id } = await reins.pause({ tool: 'write' });
  writing.open();
  expect([(await finish(run)).status, log]).toEqual(['completed', ['prompt', 'approved']]);
  expect((await run.result()).usage).toMatchObject({ totalTokens: 0, costUsd: 0 });
  await expect(run.request(1)).rejects.toMatchObject({ code: 'request_not_found' });
  expect((await reins.pauses.get(id)).inFlight).toMatchObject([{ tool: 'write', outcome: 'ok' }]);
  expect(await run.effects()).toMatchObject([
    { turn: 1, tool: 'write', approval: { by: 'ada' }, attempts: 1, outcome: 'ok' },
  ]);
});

test('a paused external agent can be aborted, and is not retried', async () => {
  const { run, log, opening } = await startExternal();
  await run.pause();
  opening.open();
  await untilWaitingFor(run, `pause:run:${run.id}`);
  await run.abort();
  expect([(await finish(run)).status, log]).toEqual(['aborted', []]);
  await expect(run.retry()).rejects.toMatchObject({
    code: 'retry_refused',
    message: expect.stringContaining('external'),
  });
});

test('a deferred request is not submitted under a pause, and one that was is in the receipt', async () => {
  const [submitted, preparing] = [[], gate()];
  const deferred = {
    submit: async () => submitted.push(1),
    poll: async () => ({ state: 'pending' }),
    cancel: async () => {},
  };
  const hooks = { prepareStep: () => preparing.wait() };
  const { reins } = await startWorld({ agents: (model) => [defineAgent({ name: 'a', model, deferred, hooks })] });
  const run = await reins.start({ agent: 'a', input: 'Go.' });
  await preparing.reached;
  await reins.pause();
  preparing.open();
  await untilWaitingFor(run, 'pause:tenant');
  expect(submitted).toEqual([]);
  await reins.resume();
  await expect.poll(async () => (await run.status()).status).toBe('awaiting_job');
  const { id, inFlight } = await reins.pause();
  expect(inFlight).toEqual([{ kind: 'request', runId: run.id, agent: 'a', outcome: undefined }]);
  await run.abort();
  await run.result();
  expect((await reins.pauses.get(id)).inFlight).toMatchObject([{ outcome: 'cancelled' }]);
});
