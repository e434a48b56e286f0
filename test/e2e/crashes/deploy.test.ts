import { Worker } from '@temporalio/worker';
import { expect, test, vi } from 'vitest';
import { z } from 'zod';
import { defineAgent } from '../../../src/index.js';
import { workflowBundle } from '../../../src/worker/bundle.js';
import { callsThenEchoes, startWorld } from '../../support/world.js';
import { toolOf } from '../turn/harness.js';

test('after a deploy a removed tool and a changed schema give error results, a removed agent fails its run, and the history replays', async () => {
  const execute = vi.fn(() => 'ran');
  const gated = (shape) => toolOf(execute, { inputSchema: z.object(shape), needsApproval: true });
  const before = { removed: gated({}), changed: gated({}), kept: gated({}) };
  const after = { changed: gated({ reason: z.string() }), kept: gated({}) };
  const world = await startWorld({
    agents: (model) =>
      ['agent', 'retired'].map((name) => defineAgent({ name, model, instructions: 'Old.', tools: before })),
    respond: callsThenEchoes(...Object.keys(before)),
  });
  const run = await world.reins.start({ agent: 'agent', input: 'Go' });
  const retired = await world.reins.start({ agent: 'retired', input: 'Go' });
  for (const it of [run, retired]) await expect.poll(async () => (await it.status()).approvals).toHaveLength(3);

  await world.workers[0].shutdown();
  const model = world.server.model('newer');
  await world.startWorker({ agents: [defineAgent({ name: 'agent', model, instructions: 'New.', tools: after })] });
  for (const id of ['a1', 'a2', 'a3']) await run.approve(id);
  await world.workflow(run).result();

  expect(world.server.requests.at(-1)).toMatchObject({
    model: 'newer',
    system: 'New.',
    toolResults: [
      'There is no tool "removed". Available tools: changed, kept.',
      expect.stringMatching(/do not fit tool "changed".*reason:/),
      'ran',
    ],
  });
  await retired.approve('a3');
  expect((await retired.result()).error.code).toBe('unknown_agent');
  expect(execute).toHaveBeenCalledOnce();
  await Worker.runReplayHistory({ workflowBundle: await workflowBundle({}) }, await world.history(run), run.id);
});
