// Compiled by types.test.ts, and never run.

import type { ToolContext, Tools } from 'agent-reins';
import { type AnyAgent, defineAgent, defineExternalAgent, defineTool, type Json, type Model } from 'agent-reins';
import { acpProcess } from 'agent-reins/acp';
import { connect } from 'agent-reins/client';
import { mcpServer } from 'agent-reins/mcp';
import { createTestEnvironment } from 'agent-reins/testing';
import { createWorker } from 'agent-reins/worker';
import { hasToolCall, isStepCount, jsonSchema, tool } from 'ai';
import { expectTypeOf } from 'vitest';
import { z } from 'zod';

declare const model: Model;
type Customer = { customer: string };
const contextSchema = z.object({ customer: z.string() });
const inputSchema = z.object({ cents: z.number() });

// Tools
const refund = defineTool({
  inputSchema,
  needsApproval: (input) => expectTypeOf(input).toEqualTypeOf<{ cents: number }>(),
  execute(input, ctx: ToolContext<Customer>) {
    expectTypeOf(input).toEqualTypeOf<{ cents: number }>();
    expectTypeOf(ctx.once('key', () => 7)).toEqualTypeOf<Promise<number>>();
    return { receipt: ctx.context.customer };
  },
  toModelOutput: ({ output }) => ({ type: 'text', value: output.receipt }),
});
const build = defineTool({
  inputSchema,
  job: {
    start: async () => ({ build: 7 }),
    poll: ({ build }) => (build > 1 ? { done: true, result: 'green' } : { done: false }),
    cancel: (handle) => expectTypeOf(handle).toEqualTypeOf<{ build: number }>(),
  },
});
// @ts-expect-error The schema has no such field.
defineTool({ inputSchema, execute: ({ dollars }) => dollars });
// @ts-expect-error A job has to be cancellable.
defineTool({ inputSchema, job: { start: () => 1 } });
// @ts-expect-error A duration needs a known unit.
defineTool({ inputSchema, execute: () => 1, timeout: 'soon' });

// Context in instructions, tools, hooks, guardrails and cleanups
const billing = defineAgent({
  name: 'billing',
  contextSchema,
  output: z.object({ refunded: z.boolean() }),
  model: (context) => (expectTypeOf(context).toEqualTypeOf<Customer>() ? model : model),
  instructions: ({ customer }) => customer,
  tools: {
    refund,
    build,
    fromAiSdk: tool({ inputSchema, execute: async ({ cents }) => cents }),
    unannotated: defineTool({ inputSchema, execute: (_, ctx) => expectTypeOf(ctx.context).toBeUnknown() }),
  },
  toolSources: [mcpServer({ command: 'server' })],
  stopWhen: [isStepCount(5), hasToolCall('refund')],
  hooks: { beforeRun: (_, ctx) => void expectTypeOf(ctx.context).toEqualTypeOf<Customer>() },
  guardrails: { output: [({ output }, ctx) => (output?.refunded ? { tripped: ctx.context.customer } : undefined)] },
  cleanups: { drop: (id: string, ctx) => id + ctx.context.customer },
});
// @ts-expect-error The tool needs a context that the agent does not have.
defineAgent({ name: 'a', model, tools: { refund } });
// @ts-expect-error The agent's context lacks the customer.
defineAgent({ name: 'a', model, contextSchema: z.object({ team: z.string() }), tools: { refund } });
// @ts-expect-error The sub-agent needs a context too.
defineAgent({ name: 'a', model, tools: { billing: billing.asTool() } });
// @ts-expect-error A model is an object.
defineAgent({ name: 'a', model: 'gpt-5' });
// @ts-expect-error There is no such option.
defineAgent({ name: 'a', model, handofs: [] });
// @ts-expect-error A schema is not a sample.
defineAgent({ name: 'a', model, contextSchema: { customer: 'ada' } });

// Agents that refer to each other
const triage = defineAgent({ name: 'triage', model, handoffs: (): AnyAgent[] => [expert] });
const expert = defineAgent({
  name: 'expert',
  model,
  handoffs: [triage],
  tools: (): Tools => ({ again: expert.asTool() }),
});
expectTypeOf(expert.name).toEqualTypeOf<'expert'>();

const tiered = defineAgent({
  name: 'tiered',
  model,
  contextSchema: z.object({ tier: z.string().default('free'), since: z.string().transform((it) => new Date(it)) }),
  instructions: ({ tier, since }) => tier.toUpperCase() + since.getFullYear(),
});
const plain = defineAgent({ name: 'plain', model, contextSchema: jsonSchema<Customer>({ type: 'object' }) });
const coder = defineExternalAgent({ name: 'coder', contextSchema, driver: acpProcess({ command: 'agent' }) });
defineAgent({ name: 'lead', model, contextSchema, tools: { billing: billing.asTool(), coder: coder.asTool() } });

// Clients
const list = [billing, triage, tiered, plain, coder];
const record = { first: billing, triage, tiered, plain, coder };
await createWorker({ agents: list });
await createWorker({ agents: record });

const input = 'Hello';
const context = { customer: 'ada' };
type Refunded = { refunded: boolean } | undefined;

const fromList = await connect<typeof list>();
const listed = await fromList.start({ agent: 'billing', input, context });
expectTypeOf((await listed.result()).output).toEqualTypeOf<Refunded>();
expectTypeOf((await fromList.run<'billing'>('id').result()).output).toEqualTypeOf<Refunded>();
await fromList.start({ agent: 'triage', input });
await fromList.start({ agent: 'tiered', input, context: { since: '2020-01-01' } });
await fromList.start({ agent: 'plain', input, context });
// @ts-expect-error There is no such agent.
await fromList.start({ agent: 'biling', input });
// @ts-expect-error The context is missing.
await fromList.start({ agent: 'billing', input });
// @ts-expect-error The context is missing.
await fromList.start({ agent: 'plain', input });
// @ts-expect-error The context has the wrong shape.
await fromList.start({ agent: 'coder', input, context: { customer: 7 } });
// @ts-expect-error A request gives what the schema takes, not what it makes.
await fromList.start({ agent: 'tiered', input, context: { tier: 'pro', since: new Date() } });

const fromRecord = (await connect<typeof record>()).as({ tenant: 'acme' });
const recorded = await fromRecord.start({ agent: 'billing', input, context });
expectTypeOf((await recorded.result()).output).toEqualTypeOf<Refunded>();
// @ts-expect-error An agent goes by its name, not by its key.
await fromRecord.start({ agent: 'first', input, context });
// @ts-expect-error The context is missing.
await fromRecord.start({ agent: 'billing', input });

const untyped = await (await connect()).start({ agent: 'anything', input, context: 7 });
expectTypeOf((await untyped.result()).output).toEqualTypeOf<Json | undefined>();

const env = await createTestEnvironment({ agents: [billing, triage] });
const tested = await env.reins.start({ agent: 'billing', input, context });
expectTypeOf((await tested.result()).output).toEqualTypeOf<Refunded>();

// What reconcile finds is the tool's output, or a job's handle.
const charge = { inputSchema: z.object({}), execute: () => ({ id: 'ch_1' }) };
const job = { start: () => 7, poll: () => ({ done: true as const, result: 'built' }), cancel() {} };
defineTool({
  ...charge,
  reconcile: async (_, ctx) => (ctx.attempt > 1 ? { done: true, result: { id: 'ch_1' } } : { done: false }),
});
defineTool({ inputSchema: z.object({}), job, reconcile: () => ({ done: true, result: 7 }) });
// @ts-expect-error: it is not the output
defineTool({ ...charge, reconcile: () => ({ done: true, result: 7 }) });
// @ts-expect-error: it is not the handle
defineTool({ inputSchema: z.object({}), job, reconcile: () => ({ done: true, result: 'built' }) });
