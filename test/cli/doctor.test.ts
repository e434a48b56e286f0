import { expect, onTestFinished, test, vi } from 'vitest';
import { startWorld } from '../support/world.js';
import { cli, flagsOf } from './harness.js';

test('doctor counts a worker for 90 s after its last poll', async () => {
  const world = await startWorld();
  const { connection, workflowService } = world.temporal;
  const queue = { namespace: 'default', taskQueue: { name: world.options.taskQueue }, identity: 'dead' };
  const pollers = async () => (await workflowService.describeTaskQueue(queue)).pollers;
  const death = new AbortController();
  const poll = () => connection.withDeadline(Date.now() + 60_000, () => workflowService.pollWorkflowTaskQueue(queue));
  const polling = connection.withAbortSignal(death.signal, poll);
  await expect.poll(pollers).toHaveLength(1);
  death.abort();
  await polling.catch(() => {});

  const lastPoll = Number((await pollers())[0].lastAccessTime.seconds) * 1000;
  const now = vi.spyOn(Date, 'now');
  onTestFinished(() => now.mockRestore());
  async function statusAfter(ms) {
    now.mockReturnValue(lastPoll + ms);
    const { json } = await cli([...flagsOf(world), 'doctor', '--json']);
    return json.checks.find(({ name }) => name === 'workers').status;
  }
  expect([await statusAfter(85_000), await statusAfter(95_000)]).toEqual(['ok', 'failed']);
});
