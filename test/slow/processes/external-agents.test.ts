import { existsSync, readdirSync, statSync, watch, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { finish, ofType, play, task, type World } from '../../e2e/teams/script.js';
import externalAgents from '../../fixtures/acp/agents.js';
import { processLog } from '../../fixtures/acp/observe.js';
import { storeKinds } from '../../support/stores.js';
import { tempFolder } from '../../support/temp.js';
import { startWorkerProcess } from '../../support/worker-process.js';
import { approvalOf, callsThenEchoes, eventOf, startWorld } from '../../support/world.js';

const FIXTURE = new URL('../../fixtures/acp/agents.ts', import.meta.url);
const agents = (model) => externalAgents({ model });

/** Starts a run in a folder of its own, which is also the resource that it locks. */
async function start(world, input, { agent = 'coder', ...more } = {}) {
  const dir = tempFolder();
  const touched = new Set();
  const watcher = watch(dir, (_, name) => touched.add(name));
  onTestFinished(() => watcher.close());
  const run = await world.reins.start({ agent, input, context: { dir }, locks: [dir], ...more });
  const log = processLog(join(dir, 'log'));
  return {
    run,
    dir,
    log,
    said: (text) => eventOf(run, (event) => event.type === 'text_delta' && event.text === text, { children: true }),
    asked: (id = 'a1') => approvalOf(run, id),
    release: (name = 'go') => writeFileSync(join(dir, name), ''),
    wasEverWritten: (name) => touched.has(name) || readdirSync(dir).includes(name),
    async expectEnd(expected, { blocked = false } = {}) {
      const result = await finish(run);
      expect(result).toMatchObject(expected);
      // A killed worker's supervisor ends the group in its own time.
      if (blocked) await expect.poll(log.survivors).toEqual([]);
      expect(log.survivors()).toEqual([]);
      const resource = await world.reins.resource(dir).status();
      expect({ holder: resource.holder, blocked: Boolean(resource.blocked) }).toEqual({ holder: undefined, blocked });
      return result;
    },
  };
}

const closings = (events) => ofType(events, 'approval_closed').map(({ approval }) => [approval.id, approval.status]);

async function expectNextRunValid(world, thread) {
  const next = await play(world, 'reviewer', () => 'Reviewed.', { thread });
  expect(next).toMatchObject({ status: 'completed', text: 'Reviewed.' });
  return next.requests[0].messages;
}

/**
 * Loses the agent by `lose` while a request is pending, and checks all that is promised then. With `approvesSecond`
 * there are two, and `lose` approves the second.
 */
async function expectLoss(world, lose, { approvesSecond = false } = {}) {
  const it = await start(world, approvesSecond ? 'spawn\nask out\nwrite out' : 'spawn\nwrite out');
  await it.asked(approvesSecond ? 'a2' : 'a1');
  expect(it.log.survivors()).toHaveLength(2);
  const waiter = await world.reins.start({ agent: 'reviewer', input: 'Next.', locks: [it.dir] });
  await lose(it);

  const result = await it.expectEnd({ status: 'failed', error: { code: 'provider_lost' } }, { blocked: true });
  expect(closings(result.events)).toEqual([...(approvesSecond ? [['a2', 'approved']] : []), ['a1', 'cancelled']]);
  await expect(it.run.approve('a1')).rejects.toMatchObject({ code: 'approval_closed' });
  await expect(world.workflow(it.run).result()).rejects.toMatchObject({ cause: { type: 'provider_lost' } });
  await expectNextRunValid(world, result.thread);

  expect(await waiter.status()).toMatchObject({ status: 'queued' });
  await world.reins.resource(it.dir).unblock();
  expect(await waiter.result()).toMatchObject({ status: 'completed' });
  expect(it.log.of('start')).toHaveLength(1);
  expect(it.wasEverWritten('out')).toBe(false);
  return result;
}

describe.each(storeKinds)('an external agent on %s', (kind) => {
  test('fails provider_lost when its process is killed with a request pending', async () => {
    const world = await startWorld({ kind, agents });
    const { error, events } = await expectLoss(world, ({ log }) => process.kill(log.of('start')[0].pid, 'SIGKILL'));
    expect(error.message).toContain('killed by SIGKILL');
    expect(ofType(events, 'tool_end')).toMatchObject([{ outcome: 'unknown' }]);
  });
});

describe('an external agent', () => {
  let world: World;
  beforeAll(async () => {
    world = await startWorld({ agents, shared: true, timing: { heartbeatTimeout: '6s' } });
  });

  test('acts once approved and not when denied, and both enter the events and the transcript', async () => {
    const it = await start(world, 'think hard\nwrite yes\nwrite no');
    const { approval } = await it.asked();
    expect(approval).toMatchObject({ agent: 'coder', tool: 'write_file', input: { path: 'yes' } });
    expect(await it.run.status()).toMatchObject({ status: 'awaiting_approval', approvals: [{ id: 'a1' }] });
    await expect(it.run.approve('a1', { input: { path: 'other' } })).rejects.toMatchObject({ code: 'invalid_input' });
    expect(it.wasEverWritten('yes')).toBe(false);
    await it.run.approve('a1');
    await it.asked('a2');
    await world.workflow(it.run).signal('deny', 'a2');

    const { events, thread } = await it.expectEnd({ status: 'completed', text: 'not written', turns: 1 });
    expect([it.wasEverWritten('yes'), it.wasEverWritten('no')]).toEqual([true, false]);
    expect(ofType(events, 'reasoning_delta')).toMatchObject([{ text: 'hard' }]);
    expect(ofType(events, 'tool_end')).toMatchObject([
      { toolCallId: approval.toolCallId, outcome: 'ok', output: { value: 'written' } },
      { outcome: 'denied' },
    ]);
    const roles = (await expectNextRunValid(world, thread)).map(({ role }) => role);
    expect(roles).toEqual(['system', 'user', 'assistant', 'tool', 'assistant', 'tool', 'assistant', 'user']);
  });

  test("is in no sandbox: it can write outside its folder without asking, as the worker's user", async () => {
    const elsewhere = join(tempFolder(), 'unasked');
    const it = await start(world, `touch ${elsewhere}`);
    const { events } = await it.expectEnd({ status: 'completed' });
    expect([ofType(events, 'approval_requested'), statSync(elsewhere).uid]).toEqual([[], process.getuid()]);
  });

  test('gets a steer and then a follow-up as its next prompts, and only the listed environment', async () => {
    const it = await start(world, 'wait go');
    await it.said('waiting');
    await it.run.followUp('env');
    await it.run.steer('turn left');
    it.release();
    const { text } = await it.expectEnd({ status: 'completed', turns: 3 });
    expect(it.log.of('prompt').map(({ text }) => text)).toEqual(['wait go', 'turn left', 'env']);
    expect(it.log.of('start')).toHaveLength(1);
    expect(Object.keys(JSON.parse(text)).filter((name) => !name.startsWith('__CF'))).toEqual(['ACP_LOG']);
  });

  test('is asked only once for a tool whose approval is remembered', async () => {
    const it = await start(world, 'write one\nwrite two');
    await it.asked();
    await it.run.approve('a1', { remember: true });
    const { events } = await it.expectEnd({ status: 'completed' });
    expect(closings(events)).toEqual([['a1', 'approved']]);
    expect(existsSync(join(it.dir, 'two'))).toBe(true);
  });

  test('is refused when its request expires', async () => {
    const it = await start(world, 'write out', { agent: 'impatient' });
    const { events } = await it.expectEnd({ status: 'completed', text: 'not written' });
    expect(closings(events)).toEqual([['a1', 'expired']]);
    expect(it.log.of('permission')).toMatchObject([{ choice: 'reject_once' }]);
  });

  test('does not act on an approval when beforeRun then refuses', async () => {
    const it = await start(world, 'write out', { agent: 'revoked' });
    await it.asked();
    await it.run.approve('a1');
    await it.expectEnd({ status: 'failed', error: { code: 'hook_failed' } });
    expect(it.wasEverWritten('out')).toBe(false);
  });

  test('has a request cancelled when it withdraws it, and another when it finishes its prompt', async () => {
    const it = await start(world, 'ask one\nask two\nwait go\nwithdraw\nwait on');
    await it.asked('a2');
    await it.run.followUp('hang');
    it.release();
    await eventOf(it.run, 'approval_closed');
    await expect(it.run.approve('a1')).rejects.toMatchObject({ code: 'approval_closed' });
    expect((await it.run.status()).approvals).toMatchObject([{ id: 'a2' }]);

    it.release('on');
    await it.said('hanging');
    expect(await it.run.status()).toMatchObject({ status: 'running', approvals: [] });
    expect(await it.log.first('permission')).toMatchObject({ choice: 'cancelled' });
    await it.run.abort();
    const { thread } = await it.expectEnd({ status: 'aborted' });
    expect([it.wasEverWritten('one'), it.wasEverWritten('two')]).toEqual([false, false]);
    await expectNextRunValid(world, thread);
  });

  test('is aborted by the protocol first, and its group is ended even if it ignores that', async () => {
    const it = await start(world, 'spawn\nstubborn', { agent: 'patient' });
    await it.said('hanging');
    await it.run.steer('Too late.');
    await it.run.abort();
    await it.expectEnd({ status: 'aborted', text: 'hanging', returned: [{ text: 'Too late.' }] });
    expect(it.log.all().slice(-2)).toMatchObject([{ event: 'cancel' }, { event: 'sigterm' }]);
  });

  test.each([
    ['a cancel request', 'aborted', (run) => world.workflow(run).cancel()],
    ['a terminate', 'orphaned', (run) => world.workflow(run).terminate()],
    ['a terminate and a sweep', 'orphaned', (run) => world.workflow(run).terminate().then(world.sweep)],
  ])('is ended in order by %s, and blocks nothing', async (_, status, stop) => {
    const it = await start(world, 'write out');
    await it.asked();
    await stop(it.run);
    const { events, thread } = await it.expectEnd({ status });
    expect(closings(events)).toEqual([['a1', 'cancelled']]);
    expect(it.wasEverWritten('out')).toBe(false);
    await expectNextRunValid(world, thread);
  });

  test('is aborted while it starts', async () => {
    const it = await start(world, 'hello', { agent: 'sleepy' });
    await it.log.first('initialize');
    await it.run.abort();
    await it.expectEnd({ status: 'aborted' });
  });

  test.each([
    ['answers with an error', 'provider_rejected', 'Quota used up', {}],
    ['cannot start', 'provider_unavailable', 'was not found', { agent: 'missing' }],
    ['is given a budget in dollars', 'price_unknown', 'external agent "coder"', { budget: { usd: 1 } }],
  ])('fails and blocks nothing when it %s', async (_, code, message, request) => {
    const it = await start(world, 'fail', request);
    await it.expectEnd({ status: 'failed', error: { code, message: expect.stringContaining(message) } });
  });

  test("asks at the root when it is a sub-agent, and its loss blocks the root's resources", async () => {
    world.server.respond = callsThenEchoes(task('coder', 'write out\ncrash 3'));
    const it = await start(world, 'Delegate.', { agent: 'reviewer' });
    await it.asked();
    await it.run.approve('a1');
    await it.expectEnd(
      { status: 'completed', text: expect.stringMatching(/provider_lost.*code 3/s) },
      { blocked: true },
    );
    expect(it.wasEverWritten('out')).toBe(true);
  });
});

test.each([
  ['SIGKILL', { code: null, signal: 'SIGKILL' }],
  ['SIGTERM', { code: 0, signal: null }],
])('an external agent fails provider_lost when its worker gets %s with a request pending', async (signal, exit) => {
  const world = await startWorld();
  const timing = { shutdownGrace: 100, heartbeatTimeout: signal === 'SIGKILL' ? '4s' : '30s' };
  const worker = await startWorkerProcess(world, FIXTURE, { timing });
  const approvesSecond = signal === 'SIGKILL';
  const lose = async ({ run }) => {
    worker.signal(signal);
    expect(await worker.exited).toEqual(exit);
    // No worker is there to notice the loss yet. The approval is recorded, and nothing is written.
    if (approvesSecond) await run.approve('a2');
    await world.startWorker({ agents: agents(world.server.model()) });
  };
  await expectLoss(world, lose, { approvesSecond });
});
