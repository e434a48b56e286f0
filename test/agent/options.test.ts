import { anthropic } from '@ai-sdk/anthropic';
import { openai } from '@ai-sdk/openai';
import { dynamicTool, tool } from 'ai';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { Registry } from '../../src/agent/registry.js';
import { defineAgent, defineExternalAgent, defineTool } from '../../src/index.js';
import { scriptedModel } from '../../src/testing/scripted-model.js';

const model = scriptedModel([]);
const fn = () => {};
const basics = { inputSchema: z.object({}), execute: fn };
const agent = (options) => defineAgent({ name: 'a', model, ...options });
const external = (options) => defineExternalAgent({ name: 'a', driver: {}, ...options });
const withTool = (it) => agent({ tools: { it } });
const definitions = {
  agent,
  external,
  defineTool: (options) => withTool(defineTool({ ...basics, ...options })),
  tool: (options) => withTool(tool({ ...basics, ...options })),
  asTool: (options) => withTool(agent({ name: 'b' }).asTool(options)),
  job: (options) => withTool(defineTool({ ...basics, execute: undefined, job: { start: fn, cancel: fn, ...options } })),
};

function warningsOf(...agents) {
  const warnings = [];
  new Registry(agents, 'reins', (warning) => warnings.push(warning));
  return warnings;
}

test.each([
  ['defineTool', { needApproval: true }, 'needsApproval'],
  ['defineTool', { needs_approval: true }, 'needsApproval'],
  ['defineTool', { needAproval: true }, 'needsApproval'],
  ['defineTool', { needsApproval: false, needApproval: true }, 'needsApproval'],
  ['defineTool', { timeOut: '1s' }, 'timeout'],
  ['defineTool', { idempotnet: true }, 'idempotent'],
  ['tool', { needApproval: true }, 'needsApproval'],
  ['asTool', { needApproval: true }, 'needsApproval'],
  ['asTool', { descripton: 'Helps.' }, 'description'],
  ['job', { timout: '1h' }, 'job.timeout'],
  ['agent', { activeTool: [] }, 'activeTools'],
  ['agent', { toolApprovals: {} }, 'toolApproval'],
  ['agent', { instruction: 'Be brief.' }, 'instructions'],
  ['agent', { guardrail: {} }, 'guardrails'],
  ['agent', { top_p: 1 }, 'topP'],
  ['agent', { hooks: { beforeTools: fn } }, 'hooks.beforeTool'],
  ['agent', { guardrails: { inputs: [] } }, 'guardrails.input'],
  ['agent', { guardrails: { outputs: [] } }, 'guardrails.output'],
  ['agent', { compaction: { keepToken: 1 } }, 'compaction.keepTokens'],
  ['agent', { inbox: { followup: 'all' } }, 'inbox.followUp'],
  ['external', { approvalTimout: '1h' }, 'approvalTimeout'],
  ['external', { hooks: { beforRun: fn } }, 'hooks.beforeRun'],
])('%s refuses %o, and suggests %s', (kind, options, meant) => {
  const refusal = { code: 'invalid_config', message: expect.stringContaining(`Did you mean "${meant}"?`) };
  expect(() => warningsOf(definitions[kind](options))).toThrow(expect.objectContaining(refusal));
});

const EXTRAS =
  `label tags version owner team category icon mode models names price speed online outputs inputs jobs topN
  maxTokens maxRuns timeoutMs approvalReason requiresApproval _needsApproval constructor toolset scopes cost`.split(
    /\s+/,
  );

test.each(['agent', 'external', 'defineTool', 'tool', 'asTool'])(
  '%s warns of fields of your own, and takes them',
  (kind) => {
    const warnings = warningsOf(definitions[kind](Object.fromEntries(EXTRAS.map((name) => [name, 1]))));
    expect(warnings).toEqual(EXTRAS.map((name) => expect.stringContaining(`"${name}", which Reins does not know`)));
  },
);

test.each([
  ['defineTool', { description: 'Pays.', descriptionDe: 'Zahlt.' }, /^Tool "it" of agent "a" .*"descriptionDe"/],
  ['job', { region: 'eu' }, /"job.region"/],
  ['agent', { hooks: { afterRun: fn } }, /^Agent "a" .*"hooks.afterRun"/],
  ['external', { hooks: { beforeTool: fn } }, /"hooks.beforeTool"/],
  ['agent', { onFinish: fn }, /"onFinish", which Reins ignores. Use `hooks`/],
  ['agent', { prepareCall: fn }, /"prepareCall", .* switches off or gates will run/],
  ['agent', { maxRetries: 1 }, /"maxRetries", which Reins ignores/],
  ['agent', { runtimeContext: {} }, /"runtimeContext", which Reins ignores/],
  ['agent', { toolsContext: {} }, /"toolsContext", which Reins ignores/],
  ['agent', { callOptionsSchema: {} }, /"callOptionsSchema", which Reins ignores/],
  ['agent', { allowSystemInMessages: true }, /"allowSystemInMessages", which Reins ignores/],
  ['agent', { telemetry: {} }, /"telemetry", which Reins ignores/],
  ['agent', { repairToolCall: fn }, /"repairToolCall", which Reins ignores/],
  ['agent', { experimental_refineToolInput: {} }, /"experimental_refineToolInput", which Reins ignores/],
  ['agent', { experimental_download: fn }, /"experimental_download", which Reins ignores/],
  ['tool', { onInputStart: fn }, /"onInputStart", which Reins ignores/],
  ['agent', { tools: { it: tool(basics) }, experimental_toolCallers: { it: [] } }, /only other tools call it\./],
  ['agent', { timeout: 5000 }, /"timeout", .*deadline/],
  ['agent', { timeout: { toolMs: 5000, chunkMs: 5000 } }, /"timeout.chunkMs", .*streamIdleTimeout/],
  ['agent', { toolCallConcurrency: 3 }, /toolCallConcurrency of 3/],
  ['agent', { activeTools: ['refnud'] }, /"refnud" in activeTools/],
  ['agent', { toolApproval: { refnud: 'user-approval' } }, /"refnud" in toolApproval/],
  ['tool', { deferLoading: true }, /no toolSearch\(\) to find it/],
])('%s warns of %o', (kind, options, warning) => {
  expect(warningsOf(definitions[kind](options))).toEqual([expect.stringMatching(warning)]);
});

test('a field that many tools of an agent have is warned of once', () => {
  const it = tool({ ...basics, owner: 'billing' });
  expect(warningsOf(agent({ tools: { one: it, two: it } }))).toHaveLength(1);
});

test("the AI SDK's tools and its harmless settings give no warning", () => {
  const tools = {
    plain: tool({ ...basics, title: 'Plain', metadata: {}, outputSchema: z.string() }),
    dynamic: dynamicTool(basics),
    search: openai.tools.webSearch(),
    bash: anthropic.tools.bash_20250124({ execute: fn }),
    child: agent({ name: 'b' }).asTool({ needsApproval: true }),
  };
  const settings = {
    id: 'a',
    include: {},
    _internal: {},
    experimental_toolApprovalSecret: 's',
    onFinish: undefined,
    toolCallConcurrency: 1,
  };
  expect(warningsOf(agent({ ...settings, tools, handoffs: [agent({ name: 'c' })] }))).toEqual([]);
});

test.each([
  ['one function for all calls', fn, ['needsApproval of: pay, refund.']],
  ["a function for one tool's calls", { pay: fn, look: fn }, ['needsApproval of: pay.']],
  ['a fixed rule, which is plain to see', { pay: 'approved' }, []],
  ['a function for a tool that is not gated', { look: fn }, []],
])('where toolApproval is %s, the gates that it switches off are named', (_, toolApproval, expected) => {
  const tools = {
    pay: defineTool({ ...basics, needsApproval: true }),
    refund: tool({ ...basics, needsApproval: () => true }),
    look: tool({ ...basics, needsApproval: false }),
  };
  expect(warningsOf(agent({ tools, toolApproval }))).toEqual(expected.map((text) => expect.stringContaining(text)));
});

test('activeTools that is not a list is refused', () => {
  expect(() => agent({ activeTools: 'look' })).toThrow(/activeTools of agent "a" is not valid/);
});

test("a name that may be a source's tool gives no warning", () => {
  const toolSources = [{ tools: async () => ({}), close: async () => {} }];
  expect(warningsOf(agent({ toolSources, activeTools: ['remote'], toolApproval: { remote: 'denied' } }))).toEqual([]);
});
