import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { askUser, sleep } from '../../../src/agent/tools/index.js';
import { connect } from '../../../src/client/index.js';
import { operatorOf } from '../../fixtures/operator.js';
import { callsThenEchoes, startWorld, untilStatus } from '../../support/world.js';
import { named, toolThat } from '../teams/script.js';
import { newKey } from '../tenants/support.js';

const INPUTS = { askUser: { question: 'Where?' }, sleep: { seconds: 3600 } };
const respond = (request) => {
  const name = request.lastUser;
  return name === 'Hello.' ? 'Hello.' : callsThenEchoes({ name, input: INPUTS[name] ?? {} })(request);
};
const tools = {
  askUser: askUser(),
  sleep: sleep(),
  task: toolThat(() => new Promise(() => {}), { background: true }),
  pay: toolThat(() => 'paid', { needsApproval: true }),
};
const world = await startWorld({ shared: true, respond, timing: { abortGrace: 1 } });
const agentsWith = (more) => [named('a', world.server.model(), { tools, ...more })];
const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
afterAll(() => warn.mockRestore());

const start = (reins, input, more) => reins.start({ agent: 'a', input, ...more });
const oldestAdmitted = async () =>
  Math.max(...(await world.store.db.selectFrom('migrations').selectAll().execute()).map(({ version }) => version));

await world.startWorker({ agents: agentsWith() });
const [answered, aborted, parked] = [
  await start(world.reins, 'Hello.'),
  await start(world.reins, 'pay'),
  await start(world.reins, 'pay'),
];
await answered.result();
await aborted.abort();
await aborted.result();
for (const run of [answered, aborted, parked]) await operatorOf(world).untilIdle(run);
await world.workers[0].shutdown();

test('runs that use nothing new leave the store open to the first release', async () => {
  expect(await oldestAdmitted()).toBe(1);
});

/** A process remembers that it has shut them out, so each case gets a new client, and a new worker if it needs one. */
async function withWorker(agent, options) {
  const worker = await world.startWorker({ agents: agentsWith(agent), ...options });
  onTestFinished(() => worker.shutdown());
}
const calling = (name) => async (reins) => {
  await withWorker();
  const run = await start(reins, name);
  onTestFinished(() => run.abort().then(() => run.result()));
};
const navigating = (to) => async (reins) => {
  const thread = await reins.thread(answered.id).fork();
  await thread.navigate(...to((await thread.entries()).items[0].id));
};

test.each(
  Object.entries({
    'a question': calling('askUser'),
    'a sleep': calling('sleep'),
    'a background task': calling('task'),
    'a pause by signal': async () => {
      await withWorker();
      await world.workflow(parked).signal('pause');
      await untilStatus(parked, 'paused');
    },
    'a concurrency': () => withWorker({ concurrency: { limit: 1 } }),
    'a rateLimit': () => withWorker({ rateLimit: { requests: 1 } }),
    'a pauseOn': () => withWorker({ pauseOn: ['provider_quota'] }),
    'a startAt': (reins) => start(reins, 'Hello.', { startAt: '1h' }),
    whenClosed: (reins) => start(reins, 'Hello.', { locks: ['r'], whenClosed: 'continue' }),
    "a run's pause": async (reins) => (await start(reins, 'Hello.')).pause(),
    'an emergency stop': (reins) => reins.pause({ tool: 'other' }),
    'a retry': (reins) => reins.run(aborted.id).retry(),
    'a navigation to null': navigating(() => [null]),
    tellEffects: navigating((entry) => [entry, { tellEffects: true }]),
    encryption: () => withWorker({}, { encryptionKeys: newKey(), taskQueue: crypto.randomUUID() }),
  }),
)('%s shuts it out', async (_, use) => {
  await world.store.transaction(({ db }) => db.deleteFrom('migrations').where('version', '>', 1).execute());
  const reins = await connect(world.options);
  onTestFinished(() => reins.close());
  await use(reins);
  await expect.poll(oldestAdmitted).toBe(2);
});
