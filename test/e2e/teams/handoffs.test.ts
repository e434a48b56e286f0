import { beforeAll, expect, test } from 'vitest';
import { z } from 'zod';
import { callsThenEchoes, eventOf, startWorld } from '../../support/world.js';
import { byAgent, finish, named, ofType, play, toolThat, type World } from './script.js';

const ran = [];
let world: World;
beforeAll(async () => {
  const agents = (model) => {
    const logs = (name) => toolThat(() => ran.push(name));
    const billing = named('billing', model, {
      description: 'Knows invoices.',
      tools: { refund: logs('refund') },
      handoffs: () => [triage],
    });
    const legal = named('legal', model);
    const vip = named('vip', model, { contextSchema: z.object({ tier: z.string() }) });
    const triage = named('triage', model, {
      maxTurns: 4,
      tools: { before: logs('before'), after: logs('after') },
      handoffs: [billing, legal, vip],
      toolApproval: { transfer_to_legal: 'user-approval' },
    });
    const refuses = [() => ({ tripped: 'No.' })];
    const counter = named('counter', model, { output: z.number(), budget: { tokens: 1 } });
    const judge = named('judge', model, { guardrails: { output: refuses } });
    const strict = named('strict', model, {
      ...{ output: z.string(), guardrails: { output: refuses }, budget: { tokens: 20 } },
      handoffs: [counter, billing],
    });
    return [triage, strict, named('lenient', model, { handoffs: [judge] })];
  };
  world = await startWorld({ agents, shared: true });
});

const calls = (...names) => ({ calls: names.map((name) => ({ name })), usage: { input: 10, output: 1 } });

test('the first handoff of a batch wins, and the transcript, turns and usage carry over', async () => {
  const script = byAgent({
    triage: calls('before', 'transfer_to_billing', 'transfer_to_vip', 'after'),
    billing: { text: 'Billing here.', usage: { input: 20, output: 2 } },
  });
  const { events, requests, ...result } = await play(world, 'triage', script);
  expect(result).toMatchObject({ status: 'completed', agent: 'billing', text: 'Billing here.', turns: 2 });
  expect(result.usage).toMatchObject({ requests: 2, inputTokens: 30, outputTokens: 3 });
  expect(ran).toEqual(['before']);
  expect(ofType(events, 'handoff')).toMatchObject([{ from: 'triage', to: 'billing' }]);
  expect(JSON.stringify(requests[0].body.tools)).toContain('Knows invoices.');
  const notRun = expect.stringContaining('was not run');
  expect(requests[1]).toMatchObject({
    lastUser: 'Go.',
    tools: ['refund', 'transfer_to_triage'],
    toolResults: ['1', 'The billing agent has taken over.', notRun, notRun],
  });
});

test("agents that pass a run back and forth use up the first one's turns", async () => {
  const script = byAgent({ triage: calls('transfer_to_billing'), billing: calls('transfer_to_triage') });
  const { error, requests } = await play(world, 'triage', script);
  expect(error.code).toBe('max_turns');
  expect(requests.map(({ system }) => system)).toEqual(['triage', 'billing', 'triage', 'billing']);
});

test.each([
  ['approve', 'legal'],
  ['deny', 'triage'],
])('a gated handoff happens only if approved: %s', async (decision, agent) => {
  world.server.respond = byAgent({ triage: callsThenEchoes('transfer_to_legal'), legal: 'Legal here.' });
  const run = await world.reins.start({ agent: 'triage', input: 'Go.' });
  await eventOf(run, 'approval_requested');
  await run[decision]('a1');
  expect(await finish(run)).toMatchObject({ status: 'completed', agent });
});

test('the context has to fit the agent that takes over', async () => {
  const { error, requests } = await play(world, 'triage', () => calls('transfer_to_vip'), { context: {} });
  expect(error).toMatchObject({ code: 'invalid_input', message: expect.stringMatching(/"vip".*tier/) });
  expect(requests).toHaveLength(1);
});

test('a request cannot start an agent that is only a handoff', async () => {
  expect((await play(world, 'billing', () => 'Hi.')).error.code).toBe('unknown_agent');
});

test("the answer is held to the active agent's schema and guardrails, and the run to the first one's budget", async () => {
  const counted = await play(world, 'strict', byAgent({ strict: calls('transfer_to_counter'), counter: '7' }));
  expect(counted).toMatchObject({ status: 'completed', output: 7 });
  const judged = await play(world, 'lenient', byAgent({ lenient: calls('transfer_to_judge'), judge: 'So.' }));
  expect(judged.error.code).toBe('guardrail_tripped');
  const spent = await play(
    world,
    'strict',
    byAgent({ strict: calls('transfer_to_billing'), billing: calls('refund') }),
  );
  expect(spent.error.message).toContain('22 of 20 tokens');
});
