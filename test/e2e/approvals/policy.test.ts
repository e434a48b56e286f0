import { tool } from 'ai';
import { beforeAll, expect, test } from 'vitest';
import { z } from 'zod';
import { defineAgent } from '../../../src/index.js';
import { callsThenEchoes, startWorld } from '../../support/world.js';
import { inputSchema, pay, payTool } from './payments.js';

const fail = () => {
  throw new Error('The rules service is down.');
};
const plain = (options) => tool({ inputSchema, execute: ({ cents }) => `paid ${cents}`, ...options });
const own = (needsApproval) => payTool([], { needsApproval });
const [RUNS, ASKS, DENIED] = ['paid 100', 'asks', 'The call was denied and did not run.'];

// Each case is a tool, the agent's `toolApproval`, and what comes of a call for 100 cents.
const cases = {
  'needsApproval that holds': [own(async ({ cents }) => cents > 50), undefined, ASKS],
  'needsApproval that does not hold': [own(({ cents }) => cents > 500), undefined, RUNS],
  'an AI SDK tool that needs approval': [plain({ needsApproval: true }), undefined, ASKS],
  'an AI SDK tool whose predicate holds': [plain({ needsApproval: ({ cents }) => cents > 50 }), undefined, ASKS],
  'an AI SDK tool that does not': [plain(), undefined, RUNS],
  '"user-approval"': [plain(), { pay: 'user-approval' }, ASKS],
  '"approved", over needsApproval': [own(true), { pay: 'approved' }, RUNS],
  '"not-applicable", over needsApproval': [own(true), { pay: 'not-applicable' }, RUNS],
  '"denied"': [plain(), { pay: 'denied' }, DENIED],
  'a denial with a reason': [plain(), { pay: { type: 'denied', reason: 'Closed.' } }, `${DENIED} Closed.`],
  'a request with a note': [plain(), { pay: { type: 'user-approval', reason: ' why' } }, `${ASKS} why`],
  "another tool's rule": [own(true), { other: 'approved' }, ASKS],
  'a rule of null': [own(true), { pay: null }, ASKS],
  "a tool's function": [plain(), { pay: async ({ cents }) => (cents > 50 ? 'denied' : 'approved') }, DENIED],
  "a tool's function that says nothing": [own(true), { pay: () => undefined }, RUNS],
  'one function for all tools': [plain(), ({ toolCall }) => toolCall.toolName === 'pay' && 'denied', DENIED],
  'one function that says nothing': [own(true), () => undefined, RUNS],
  'a function that returns null': [plain(), () => null, ASKS],
  'a function that returns an empty object': [plain(), () => ({}), ASKS],
  'a misspelt status': [plain(), { pay: 'aproved' }, ASKS],
};
const throwing = {
  needsApproval: [own(fail)],
  "a tool's function": [plain(), { pay: fail }],
  'one function for all tools': [plain(), async () => fail()],
};
const seen = [];
const note = (...args) => void seen.push(args);
const contextSchema = z.object({ limit: z.number().default(7) });
const given = {
  needsApproval: [plain({ contextSchema, needsApproval: note })],
  rule: [plain({ contextSchema }), { pay: note }],
  all: [plain(), note],
};
const all = [cases, throwing, given].flatMap(Object.values);

let world = null;
beforeAll(async () => {
  const agents = (model) =>
    all.map(([pay, toolApproval], index) => defineAgent({ name: `a${index}`, model, tools: { pay }, toolApproval }));
  world = await startWorld({ agents, respond: callsThenEchoes(pay(100)), shared: true });
});

async function outcomeOf(setup, context) {
  const run = await world.reins.start({ agent: `a${all.indexOf(setup)}`, input: 'Pay.', context });
  let asked = null;
  for await (const event of run.events()) {
    if (event.type !== 'approval_requested') continue;
    asked = ASKS + (event.approval.note ?? '');
    await run.abort();
  }
  const { text, warnings } = await run.result();
  return { outcome: asked ?? text, warnings };
}

test.concurrent.each(Object.keys(cases))('a call is decided by %s', async (name) => {
  expect(await outcomeOf(cases[name])).toEqual({ outcome: cases[name][2], warnings: [] });
});

test.concurrent.each(Object.keys(throwing))(
  'when %s throws, the call is gated and the throw reported',
  async (name) => {
    const warning = { code: 'hook_failed', message: expect.stringMatching(/"pay".*The rules service is down/) };
    expect(await outcomeOf(throwing[name])).toEqual({ outcome: ASKS, warnings: [warning] });
  },
);

test('each form is given what the AI SDK gives it', async () => {
  for (const setup of Object.values(given)) await outcomeOf(setup, { user: 'u1' });
  const call = { toolCallId: expect.stringMatching(/^call/), messages: [{ role: 'user', content: 'Pay.' }] };
  const runtimeContext = { user: 'u1' };
  expect(seen).toEqual([
    [{ cents: 100 }, { ...call, context: { limit: 7 } }],
    [{ cents: 100 }, { ...call, toolContext: { limit: 7 }, runtimeContext }],
    [
      {
        toolCall: { type: 'tool-call', toolCallId: call.toolCallId, toolName: 'pay', input: { cents: 100 } },
        tools: { pay: given.all[0] },
        toolsContext: { pay: runtimeContext },
        runtimeContext,
        messages: call.messages,
      },
    ],
  ]);
});
