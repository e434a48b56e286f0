// Compiled by types.test.ts, and never run.

import { defineAgent, type Model } from 'agent-reins';
import { connect } from 'agent-reins/client';
import { Output, type PrepareStepFunction, type Tool, type ToolLoopAgentSettings, tool } from 'ai';
import { expectTypeOf } from 'vitest';
import { z } from 'zod';
import type { AGENT_OPTIONS, STEP_CHANGES, TOOL_OPTIONS } from '../../src/agent/known-options.js';

// Every setting of the installed AI SDK is honoured, harmless or warned of.
type KeysOf<Union> = Union extends unknown ? keyof Union : never;
type StepResult = NonNullable<Awaited<ReturnType<PrepareStepFunction<typeof tools>>>>;
expectTypeOf<Exclude<keyof ToolLoopAgentSettings, keyof typeof AGENT_OPTIONS>>().toBeNever();
expectTypeOf<Exclude<KeysOf<Tool>, keyof typeof TOOL_OPTIONS>>().toBeNever();
expectTypeOf<Exclude<keyof StepResult, keyof typeof STEP_CHANGES>>().toBeNever();

declare const model: Model;
const tools = { look: tool({ inputSchema: z.object({ id: z.string() }), execute: () => 1 }) };

// Settings that were written for the AI SDK can be spread.
const settings = {
  model,
  tools,
  activeTools: ['look'],
  prepareStep: ({ steps }) => (steps.at(-1)?.staticToolCalls[0]?.input.id ? { activeTools: ['look'] } : undefined),
  onFinish: () => {},
} satisfies ToolLoopAgentSettings<never, typeof tools>;
defineAgent({ ...settings, name: 'spread' });
declare const prepareStep: PrepareStepFunction<typeof tools, { tier: string }>;
defineAgent({ name: 'typed', model, tools, prepareStep });

const judge = defineAgent({
  name: 'judge',
  model,
  contextSchema: z.object({ isAdmin: z.boolean() }),
  output: Output.object({ schema: z.object({ score: z.number() }) }),
  activeTools: ({ isAdmin }, { tenant }) => (isAdmin ? [tenant] : []),
  prepareStep: ({ stepNumber }) => (stepNumber > 3 ? { toolChoice: 'none' } : undefined),
});
const result = await (await connect<[typeof judge]>()).run<'judge'>('id').result();
expectTypeOf(result.output).toEqualTypeOf<{ score: number } | undefined>();
// @ts-expect-error It is a list.
defineAgent({ name: 'a', model, activeTools: 'look' });
