import { describe, expect, test } from 'vitest';
import { gate } from '../../../src/testing/index.js';
import agentsOf from '../../fixtures/waiting-agents.js';
import { executionsOf } from '../../support/executions.js';
import { storeKindsOfPass } from '../../support/stores.js';
import { startWorkerProcess } from '../../support/worker-process.js';
import { startWorld, untilStatus } from '../../support/world.js';
import { finish } from '../teams/script.js';
import { calls, taskResultsIn, untilWaitingFor } from '../waits/scripted-runs.js';

const FIXTURE = new URL('../../fixtures/waiting-agents.ts', import.meta.url);
const INPUTS = { askUser: { question: 'Which?' }, sleep: { seconds: 3600 } };

/** The input names a tool to call. Each answer repeats all results so far. */
function respond(request) {
  const [{ content: name }, ...rest] = request.messages;
  if (rest.length === 0) return calls([name, INPUTS[name]]);
  return taskResultsIn(request).join() || rest.find(({ role }) => role === 'tool').content;
}

async function parkAll(world) {
  const runs = await Promise.all(
    ['askUser', 'sleep', 'pay', 'sync'].map((input) => world.reins.start({ agent: 'a', input })),
  );
  await untilStatus(runs[0], 'awaiting_answer');
  await untilStatus(runs[1], 'sleeping');
  for (const run of runs.slice(2)) await untilWaitingFor(run, 'task:t1');
  return runs;
}

async function textsOnceWoken(runs) {
  await Promise.all([runs[0].answer('q1', 'That.'), runs[1].steer('Wake up.')]);
  return Promise.all(runs.map(async (run) => (await finish(run)).text));
}

const EARLY = expect.stringContaining('ended the sleep early');

describe.each(storeKindsOfPass)('a question, a sleep and two tasks on %s', (kind) => {
  test.each([
    ['a killed worker', 'SIGKILL', expect.stringMatching(/^t1 unknown: .*outcome is unknown[^,]*/)],
    ['a deploy', 'SIGTERM', 't1 ok: pay done'],
  ])('survive %s, and only an idempotent task runs again', async (_, signal, paid) => {
    const world = await startWorld({ kind, respond });
    const first = await startWorkerProcess(world, FIXTURE);
    const runs = await parkAll(world);
    for (const { id } of runs.slice(2)) await first.reported(`held ${id}`);
    first.signal(signal);
    if (signal === 'SIGTERM') for (const { id } of runs.slice(2)) first.open(`held ${id}`);
    await first.exited;

    const repeated = [];
    const report = (name) => repeated.push(name);
    await world.startWorker({ agents: agentsOf({ model: world.server.model(), report, held() {} }) });
    expect(await textsOnceWoken(runs)).toEqual(['That.', EARLY, paid, 't1 ok: sync done']);
    expect(repeated).toEqual(signal === 'SIGKILL' ? [`sync ${runs[3].id}`] : []);
  });

  test('survive a rollover', async () => {
    const [held, begun] = [gate(), []];
    const agents = (model) => agentsOf({ model, report: (name) => begun.push(name), held: () => held.wait() });
    const world = await startWorld({ kind, respond, agents, rolloverEvents: 1 });
    const runs = await parkAll(world);
    for (const run of runs) {
      const count = async () => (await executionsOf(world.temporal, run.id)).length;
      const before = await count();
      await world.workflow(run).signal('wake');
      await expect.poll(count).toBeGreaterThan(before);
    }
    // An execution is not told what becomes of an earlier one's child, so it looks again.
    const timers = async () =>
      (await world.history(runs[2])).events.flatMap((it) => it.timerStartedEventAttributes ?? []);
    await expect
      .poll(async () => (await timers()).map((it) => Number(it.startToFireTimeout.seconds)))
      .toContain(15 * 60);
    held.open();
    expect(await textsOnceWoken(runs)).toEqual(['That.', EARLY, 't1 ok: pay done', 't1 ok: sync done']);
    expect(begun).toHaveLength(2);
  });
});
