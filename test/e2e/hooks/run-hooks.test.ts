import { describe, expect, test } from 'vitest';
import { gate } from '../../../src/testing/index.js';
import { callsThenEchoes, startWorld, untilStatus } from '../../support/world.js';
import { named, toolThat } from '../teams/script.js';
import { ended, entriesOf, textIn, threadWith } from '../threads/thread-history.js';
import { inTurn } from '../turn/harness.js';
import { pay, throwing, useHookedAgent } from './hooked.js';

const world = useHookedAgent();
const refuseOnResume = ({ resumed }) => resumed && throwing('Access was revoked.')();

describe('beforeRun', () => {
  test("runs once in a run that never waits, with the run's context", async () => {
    world.hooks.beforeRun = (event, { context }) => world.log.push({ ...event, context });
    world.server.respond = callsThenEchoes(pay(1));
    await ended(world.start({ context: { user: 'Ada' } }));
    expect(world.log).toEqual([{ resumed: false, context: { user: 'Ada' } }, 'paid 1']);
  });

  test('shares a value of ctx.once() with other hooks, and with itself after a wait', async () => {
    let computed = 0;
    const note = async (_, ctx) => void world.log.push(await ctx.once('key', () => ++computed));
    Object.assign(world.hooks, { beforeRun: note, afterTool: note });
    world.server.respond = callsThenEchoes(pay(500));
    const run = await world.start();
    await untilStatus(run, 'awaiting_approval');
    await run.approve('a1');
    await ended(run);
    expect(world.log.filter((line) => line !== 'paid 500')).toEqual([1, 1, 1]);
  });

  test('fails the run by a throw, with the transcript and the inbox untouched', async () => {
    const thread = await threadWith(world, 'a', 'Hello');
    const before = await entriesOf(thread);
    await thread.enqueue('nextRun', 'A note');
    world.hooks.beforeRun = throwing('No access.');
    const { error } = await ended(thread.send('More'), 'failed');
    expect(error).toEqual({ code: 'hook_failed', message: 'The beforeRun hook of agent "a" threw: No access.' });
    expect(await entriesOf(thread)).toEqual(before);
    expect(await thread.inbox()).toHaveLength(1);
  });

  test('runs after the wait for a lock, not before it', async () => {
    const held = gate();
    world.server.respond = () => ({ text: 'Done.', hold: held.wait() });
    await world.start({ locks: ['desk'] });
    await held.reached;
    const waiter = await world.start({ locks: ['desk'] });
    await expect.poll(() => world.workflow(waiter).query('status')).toMatchObject({ status: 'queued' });
    world.hooks.beforeRun = throwing('Access was revoked.');
    held.open();
    expect((await ended(waiter, 'failed')).error.code).toBe('hook_failed');
  });

  test('stops the run after the wait for an answer', async () => {
    world.hooks.beforeRun = refuseOnResume;
    world.server.respond = callsThenEchoes('ask');
    const run = await world.start({ agent: 'b' });
    await untilStatus(run, 'awaiting_answer');
    await run.answer('q1', 'Yes.');
    expect((await ended(run, 'failed')).error.code).toBe('hook_failed');
  });

  test('guards a compaction and a navigation', async () => {
    const thread = await threadWith(world, 'a', 'Hello');
    const before = await entriesOf(thread);
    world.hooks.beforeRun = throwing('No access.');
    for (const operate of [() => thread.compact(), () => thread.navigate(before[0].id)]) {
      expect((await ended(operate(), 'failed')).error.code).toBe('hook_failed');
    }
    expect(await entriesOf(thread)).toEqual(before);
  });

  test("runs beside the active agent's after a handoff, where the first agent's tool hooks do not", async () => {
    world.hooks.beforeRun = ({ resumed }) => world.log.push(`first ${resumed}`);
    for (const name of ['beforeTool', 'afterTool'])
      world.hooks[name] = ({ tool }) => tool === 'pay' && throwing('No.')();
    world.server.respond = inTurn({ calls: [{ name: 'transfer_to_next' }] }, { calls: [pay(500)] }, 'Done.');
    const run = await world.start({ agent: 'b' });
    await untilStatus(run, 'awaiting_approval');
    await run.approve('a1');
    await ended(run);
    expect(world.log).toEqual(['first false', 'next true', 'first true', 'paid 500']);
    expect(world.server.requests.at(-1).toolResults).toEqual(['paid 500']);
  });

  test("does not run for the agent's sub-agents", async () => {
    world.hooks.beforeRun = (_, { runId }) => world.log.push(runId);
    const parent = callsThenEchoes({ name: 'child', input: { input: 'Help' } });
    world.server.respond = (request) => (request.system === 'child' ? 'Helped.' : parent(request));
    const { id } = await ended(world.start());
    expect(world.log).toEqual([id, id]);
  });

  test('runs again before an approved tool does', async () => {
    world.hooks.beforeRun = ({ resumed }) => world.log.push(resumed);
    world.server.respond = callsThenEchoes(pay(500));
    const run = await world.start();
    await untilStatus(run, 'awaiting_approval');
    await run.approve('a1');
    await ended(run);
    expect(world.log).toEqual([false, true, 'paid 500']);
  });

  test.each([
    ['an approval', callsThenEchoes(pay(500)), 'approve'],
    ['a denial', callsThenEchoes(pay(500)), 'deny'],
    ['a job', callsThenEchoes('job')],
    ['a sub-agent', callsThenEchoes({ name: 'child', input: { input: 'Help' } })],
    ['a retry', () => ({ status: 503 })],
  ])('stops the run after the wait for %s, before any tool or request', async (_, respond, decision) => {
    world.hooks.beforeRun = refuseOnResume;
    world.server.respond = (request) => (request.system === 'child' ? 'Helped.' : respond(request));
    const run = await world.start();
    if (decision) await untilStatus(run, 'awaiting_approval').then(() => run[decision]('a1'));
    expect((await ended(run, 'failed')).error.code).toBe('hook_failed');
    expect(world.log).toEqual([]);
    expect(world.server.requests.filter(({ system }) => system !== 'child')).toHaveLength(1);
  });
});

describe('prepareStep', () => {
  test("changes one request's model, instructions, tools and messages, and not the transcript", async () => {
    world.hooks.prepareStep = ({ turn, messages }) => {
      if (turn > 1) return;
      const more = [...messages, { role: 'user', content: 'A reminder' }];
      return { model: world.server.model('cheap'), instructions: 'Only look.', activeTools: ['fail'], messages: more };
    };
    world.server.respond = callsThenEchoes(pay(1));
    await ended(world.start());
    const [first, second] = world.server.requests;
    expect(first).toMatchObject({
      model: 'cheap',
      system: 'Only look.',
      tools: ['fail'],
      lastUser: 'Go\n\nA reminder',
    });
    expect(second).toMatchObject({ model: 'test', system: '', tools: ['pay', 'fail', 'job', 'child'], lastUser: 'Go' });
    expect(world.log).toEqual([]);
  });

  test("sets a request's toolChoice and providerOptions, and is not asked about a summary", async () => {
    world.hooks.prepareStep = () => ({ toolChoice: 'none', providerOptions: { test: { region: 'eu' } } });
    const thread = await threadWith(world, 'a', 'Hello');
    await ended(thread.compact());
    expect(world.server.requests.map(({ body }) => [body.tool_choice, body.region])).toEqual([
      ['none', 'eu'],
      [undefined, undefined],
    ]);
  });

  test('sees a note in place of a part that the provider has refused', async () => {
    const thread = await threadWith(world, 'a', 'POISON');
    world.server.respond = (request) => (textIn(request).includes('POISON') ? { status: 400 } : 'Done.');
    world.hooks.prepareStep = ({ messages }) => void world.log.push(JSON.stringify(messages[0]));
    await ended(thread.send('More'));
    expect(world.log.at(-1)).toContain('Left out');
  });

  test('may trim the messages anywhere, even between a call and its result', async () => {
    world.server.respond = callsThenEchoes(pay(1));
    const thread = await threadWith(world, 'a', 'Pay');
    world.server.respond = () => 'Done.';
    world.hooks.prepareStep = ({ messages }) => ({ messages: messages.slice(-3) });
    await ended(thread.send('Thanks'));
    expect(textIn(world.server.requests.at(-1))).toBe('[The conversation begins.]\npaid 1\nThanks');
  });

  test.each([
    ['throws', throwing('No.')],
    ['returns something other than messages', () => ({ messages: 'Hello' })],
    ['returns something other than tool names', () => ({ activeTools: 5 })],
  ])('fails the run before the request if it %s', async (_, hook) => {
    world.hooks.prepareStep = hook;
    expect((await ended(world.start(), 'failed')).error.code).toBe('hook_failed');
    expect(world.server.requests).toEqual([]);
  });
});

describe('beforeRunEnd', () => {
  test('adds a follow-up', async () => {
    world.server.respond = ({ lastUser }) => `Did ${lastUser}`;
    world.hooks.beforeRunEnd = ({ text, turn }) => (turn === 1 ? { followUp: `check "${text}"` } : undefined);
    expect(await ended(world.start())).toMatchObject({ text: 'Did check "Did Go"', turns: 2 });
  });

  test('cannot outlast maxTurns', async () => {
    world.hooks.beforeRunEnd = () => ({ followUp: 'Again' });
    expect((await ended(world.start(), 'failed')).error.code).toBe('max_turns');
  });

  test('is reported if it throws, and the run completes', async () => {
    world.hooks.beforeRunEnd = throwing('Broken.');
    const result = await ended(world.start());
    expect(result).toMatchObject({ text: 'Done.', warnings: [{ code: 'hook_failed' }] });
    expect(result.ofType('warning')).toMatchObject([
      { code: 'hook_failed', message: expect.stringContaining('Broken.') },
    ]);
  });
});

test('a hook that its worker never finished runs again on the next', async () => {
  const ofRuns = ['beforeRun', 'prepareStep', 'beforeTool', 'afterTool', 'beforeRunEnd'];
  const names = [...ofRuns, 'beforeCompaction', 'beforeNavigation'];
  const job = { start: () => 1, poll: () => ({ done: true, result: 'built' }), cancel() {} };
  const [first, second] = [new Set(), new Set()];
  // Each thread is named after the hook that it is about.
  const agentsWith = (inHook) => (model) => {
    const hooks = names.map((name) => [name, (_, { thread }) => (thread === name ? inHook(name) : undefined)]);
    return [named('a', model, { tools: { build: toolThat(undefined, { job }) }, hooks: Object.fromEntries(hooks) })];
  };
  const own = await startWorld({
    agents: agentsWith((name) => first.add(name) && new Promise(() => {})),
    respond: (request) => (request.system === 'a' ? callsThenEchoes('build')(request) : 'So far.'),
    timing: { shutdownGrace: 1 },
  });
  const [compacted, navigated] = names.slice(-2).map((name) => own.reins.thread(name));
  for (const thread of [compacted, navigated])
    await thread.import([
      { role: 'user', content: 'Hello' },
      { role: 'assistant', content: 'Hi.' },
    ]);
  const runs = await Promise.all([
    ...ofRuns.map((thread) => own.reins.start({ agent: 'a', input: 'Go', thread })),
    compacted.compact({ agent: 'a' }),
    navigated.navigate((await entriesOf(navigated))[0].id, { agent: 'a' }),
  ]);
  await expect.poll(() => first).toEqual(new Set(names));
  await own.workers[0].shutdown();
  await own.startWorker({ agents: agentsWith((name) => void second.add(name))(own.server.model()) });
  for (const run of runs) await ended(run);
  expect(second).toEqual(new Set(names));
});
