import { Worker } from '@temporalio/worker';
import { expect, test, vi } from 'vitest';
import { z } from 'zod';
import { defineAgent } from '../../../src/index.js';
import { workflowBundle } from '../../../src/worker/bundle.js';
import { callsThenEchoes, startWorld } from '../../support/world.js';
import { toolOf } from '../turn/harness.js';

test('after a deploy a removed tool and a changed schema give error results, and the history replays', async () => {
  const execute = vi.fn(() => 'ran');
  const gated = (shape) => toolOf(execute, { inputSchema: z.object(shape), needsApproval: true });
  const before = { removed: gated({}), changed: gated({}), kept: gated({}) };
  const after = { changed: gated({ reason: z.string() }), kept: gated({}) };
  const world = await startWorld({
    agents: (model) => [defineAgent({ name: 'agent', model, instructions: 'Old.', tools: before })],
    respond: callsThenEchoes(...Object.keys(before)),
  });
  const run = await world.reins.start({ agent: 'agent', input: 'Go' });
  await expect.poll(async () => (await run.status()).approvals).toHaveLength(3);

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
  expect(execute).toHaveBeenCalledOnce();
  await Worker.runReplayHistory({ workflowBundle: await workflowBundle({}) }, await world.history(run), run.id);
});
