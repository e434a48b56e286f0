import { expect, test } from 'vitest';
import { byAgent, finish, ofType, task } from '../../e2e/teams/script.js';
import teamAgents from '../../fixtures/team-agents.js';
import { storeKinds } from '../../support/stores.js';
import { startWorkerProcess } from '../../support/worker-process.js';
import { callsThenEchoes, startWorld } from '../../support/world.js';

const FIXTURE = new URL('../../fixtures/team-agents.ts', import.meta.url);
/** Each root has the `specialist` at another depth. */
const DEPTHS = { worker: 0, manager: 1, director: 2 };

const delegates = (name) => (request) => {
  const inputs = request.lastUser === 'pay twice' && name === 'worker' ? ['pay', 'pay'] : [request.lastUser];
  return callsThenEchoes(...inputs.map((input) => task(name, input)))(request);
};
const respond = byAgent({
  director: delegates('manager'),
  manager: delegates('worker'),
  worker: (request) =>
    callsThenEchoes(...(request.lastUser === 'pay' ? ['pay'] : ['note', 'transfer_to_specialist']))(request),
  specialist: ({ toolResults }) =>
    toolResults.length === 2 ? { calls: [{ name: 'work' }] } : `specialist: ${toolResults}`,
});

test.each([
  ['SIGTERM', storeKinds[0], /^specialist: worked$/],
  ['SIGKILL', storeKinds.at(-1), /^specialist: .*outcome is unknown/],
])('after %s, another worker finishes trees of any depth and repeats nothing (%s)', async (signal, kind, text) => {
  const world = await startWorld({ kind, respond });
  const first = await startWorkerProcess(world, FIXTURE, {
    timing: { heartbeatTimeout: signal === 'SIGKILL' ? '4s' : '30s' },
  });
  const roots = Object.keys(DEPTHS);
  const runs = await Promise.all(roots.map((agent) => world.reins.start({ agent, input: 'work', context: agent })));
  const paying = await world.reins.start({ agent: 'director', input: 'pay twice' });
  for (const root of roots) await first.reported(root);
  await expect.poll(async () => (await paying.status()).approvals.length).toBe(2);

  first.signal(signal);
  if (signal === 'SIGTERM') {
    await expect.poll(() => first.output).toMatch(/STOPPING|DRAINING/);
    for (const root of roots) first.open(root);
  }
  expect(await first.exited).toMatchObject(signal === 'SIGTERM' ? { code: 0 } : { signal });
  const repeated = [];
  const note = async (name) => repeated.push(name);
  await world.startWorker({ agents: teamAgents({ model: world.server.model(), report: note, held: note }) });

  for (const [index, run] of runs.entries()) {
    const depth = DEPTHS[roots[index]];
    const { events, ...result } = await finish(run);
    expect(result).toMatchObject({ status: 'completed', text: expect.stringMatching(text) });
    expect(result.usage.requests).toBe(3 + 2 * depth);
    expect(ofType(events, 'run_start')).toHaveLength(1 + depth);
    const [handoff, ...more] = ofType(events, 'handoff');
    expect(more).toEqual([]);
    expect(await world.reins.run(handoff.runId).result()).toMatchObject({ agent: 'specialist', turns: 3 });
  }
  expect(repeated).toEqual([]);
  expect(first.reports.filter(({ name }) => name === 'note')).toHaveLength(3);
  expect(world.server.requests.filter(({ lastUser }) => lastUser === 'work')).toHaveLength(3 + 5 + 7);

  // Two grandchildren have waited for approval all along.
  const { status, approvals } = await paying.status();
  expect(status).toBe('awaiting_approval');
  expect(approvals).toMatchObject(['a1', 'a2'].map((id) => ({ id, runId: paying.id, agent: 'worker', tool: 'pay' })));
  expect((await world.reins.approvals.list()).items).toEqual(approvals);
  // The worker may have died between storing a request and telling the root of it. That is the sweeper's to resend.
  await world.sweep();
  const shown = async () => (await world.workflow(paying).query('status')).approvals;
  await expect.poll(shown).toMatchObject([{ id: 'a1' }, { id: 'a2' }]);
  await world.workflow(paying).signal('approve', 'a2');
  await paying.approve('a1');
  const paid = (await finish(paying)).text.split(' | ');
  expect(paid.sort()).toEqual(approvals.map(({ askedBy }) => `paid by ${askedBy}`).sort());
});
