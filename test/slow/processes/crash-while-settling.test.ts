import { expect, test } from 'vitest';
import { closedAs, ended } from '../../e2e/abort/held-run.js';
import agentsOf from '../../fixtures/settling-agents.js';
import { storeKinds } from '../../support/stores.js';
import { startWorkerProcess } from '../../support/worker-process.js';
import { callsThenEchoes, startWorld } from '../../support/world.js';

const FIXTURE = new URL('../../fixtures/settling-agents.ts', import.meta.url);

/** Does at once what the heartbeat timeout would. A timeout short enough to wait for could also hit a slow worker. */
async function giveUpOnActivities(world, run) {
  const { pendingActivities } = (await world.workflow(run).describe()).raw;
  for (const { activityId } of pendingActivities) {
    await world.temporal.activity.fail({ workflowId: run.id, activityId }, new Error('The worker is gone.'));
  }
}

test.each(storeKinds)(
  'a worker killed halfway through settling skips nothing and records nothing twice (%s)',
  async (kind) => {
    const world = await startWorld({ kind, respond: callsThenEchoes('render', 'pay') });
    const timing = { heartbeatTimeout: '20s', jobCancelTimeout: '1h' };
    const first = await startWorkerProcess(world, FIXTURE, { data: { holds: ['a cancel', 'b second'] }, timing });
    const runs = await Promise.all(
      ['a', 'b'].map((context) => world.reins.start({ agent: 'main', input: 'Go.', context })),
    );
    for (const run of runs) {
      const jobs = world.store.db.selectFrom('jobs').select('stage').where('runId', '=', run.id);
      await expect.poll(() => jobs.execute()).toEqual([{ stage: 'running' }]);
      await run.steer('steer');
    }
    await runs[0].abort();
    await world.workflow(runs[1]).cancel();
    await Promise.all([first.reported('a cancel'), first.reported('b second')]);
    await first.kill();
    await Promise.all(runs.map((run) => giveUpOnActivities(world, run)));

    const second = { reports: [] };
    const report = (name) => second.reports.push({ name });
    await world.startWorker({ agents: agentsOf({ model: world.server.model(), report, holds: [] }) });
    for (const run of runs) {
      const { result, ofType } = await ended(run);
      expect(result).toMatchObject({ status: 'aborted', returned: [{ text: 'steer' }], warnings: [] });
      const types = ['abort', 'approval_closed', 'job_end', 'tool_end', 'run_end'];
      expect(types.map((type) => ofType(type).length)).toEqual([1, 1, 1, 2, 1]);
      const messages = await world.reins.thread(result.thread).messages();
      expect(messages.map(({ role }) => role)).toEqual(['user', 'assistant', 'tool']);
      await expect.poll(() => second.reports).toContainEqual({ name: `ended ${run.id}` });
    }
    expect([await closedAs(world, runs[0]), await closedAs(world, runs[1])]).toEqual(['COMPLETED', 'CANCELLED']);

    const passed = ({ reports }, run) => reports.map(({ name }) => name).filter((name) => name.startsWith(`${run} `));
    expect(passed(first, 'a')).toEqual(['a cancel']);
    expect(passed(second, 'a')).toEqual(['a cancel', 'a third', 'a second', 'a first']);
    expect(passed(first, 'b')).toEqual(['b cancel', 'b third', 'b second']);
    expect(passed(second, 'b')).toEqual(['b second', 'b first']);
  },
);
