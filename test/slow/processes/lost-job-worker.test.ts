import { expect, test } from 'vitest';
import { jobOutcomes, warningsOf } from '../../e2e/jobs/job-outcomes.js';
import jobAgents from '../../fixtures/job-agents.js';
import { startWorkerProcess } from '../../support/worker-process.js';
import { callsThenEchoes, eventsOf, expectWellFormed, startWorld } from '../../support/world.js';

const FIXTURE = new URL('../../fixtures/job-agents.ts', import.meta.url);

/** Holds one run of each agent between its job's intent and its handle, in a worker process. */
async function submitting(names) {
  const world = await startWorld({ respond: callsThenEchoes('build') });
  const first = await startWorkerProcess(world, FIXTURE, { data: { worker: 'first' } });
  const runs = await Promise.all(names.map((agent) => world.reins.start({ agent, input: 'Go.' })));
  await Promise.all(names.map((name) => first.reported(name)));
  const submitted = [];
  const held = (what) => {
    submitted.push(what);
    if (what === 'idempotent') throw new Error('The service is down.');
  };
  const takeOver = () =>
    world.startWorker({ agents: jobAgents({ model: world.server.model(), held, report() {}, worker: 'second' }) });
  return { world, first, runs, submitted, takeOver };
}

test('a worker killed between intent and handle leaves a possible orphan, and the run goes on', async () => {
  const { first, runs, submitted, takeOver } = await submitting(['tool', 'model']);
  await first.kill();
  await takeOver();
  const [tool, model] = runs;
  expect((await tool.result()).text).toContain('outcome is unknown');
  expect((await model.result()).text).toBe('model by second');
  expect(submitted).toEqual(['model']);
  expect(await Promise.all(runs.map(jobOutcomes))).toEqual([['unknown'], ['unknown', 'done']]);
  for (const run of runs) {
    expect(await warningsOf(run)).toEqual(['possible_orphan']);
    expectWellFormed(await eventsOf(run));
  }
});

test("a frozen worker's late handles are cancelled, and change nothing else", async () => {
  const names = ['idempotent', 'model', 'tool'];
  const { world, first, runs, takeOver } = await submitting(names);
  // With the write lock held here, it cannot freeze inside a transaction.
  await world.store.transaction(async () => first.signal('SIGSTOP'));
  await takeOver();
  const record = () => Promise.all(runs.map(async (run) => [await run.result(), await eventsOf(run)]));
  const before = await record();

  first.signal('SIGCONT');
  for (const name of names) first.open(name);
  const stages = async () => (await world.store.db.selectFrom('jobs').select('stage').execute()).map((it) => it.stage);
  await expect.poll(async () => (await stages()).sort()).toEqual(['cancelled', 'cancelled', 'cancelled', 'done']);
  const cancels = () => first.reports.flatMap(({ name, value }) => (name === 'cancel' ? value : [])).sort();
  await expect.poll(cancels).toEqual(names.map((name) => `${name} by first`));
  expect(await record()).toEqual(before);
});
