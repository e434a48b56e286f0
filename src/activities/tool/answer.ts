import type { AgentTool, Registered } from '../../agent/agent-options.js';
import type { RunContext } from '../../agent/context.js';
import type { Hooks } from '../../agent/hooks.js';
import type { CallAnswer } from '../../domain/call-answers.js';
import { failure } from '../../domain/call-answers.js';
import type { Call } from '../../domain/records.js';
import { ReinsError } from '../../protocol/errors.js';
import { type Json, toJson } from '../../protocol/json.js';
import type { Limits } from '../../protocol/limits.js';
import { textOfOutput } from '../../protocol/outputs.js';
import { clip } from '../../protocol/text.js';
import { describe } from '../runtime/attempt.js';
import { clipOutput, clipTextFiles, customOutput, plainOutput, prefixOutput } from './output.js';

export type Produced = { result: unknown } | { error: string };

export interface Answering {
  agent: Registered;
  /** Absent if it has been removed since the call began. */
  tool: AgentTool | undefined;
  call: Call;
  input: unknown;
  ctx: RunContext;
  limits: Limits;
}

/** Normalises whatever a tool produced, once, for the store and the model. Nothing that goes wrong here reruns the tool. */
export async function toAnswer(answering: Answering, produced: Produced): Promise<CallAnswer> {
  const { agent, call, limits } = answering;
  const answer = await normalise(answering, produced).catch((error: unknown) => {
    const code = error instanceof ReinsError ? `${error.code}: ` : '';
    return failure('error', `The tool ran, but its result cannot be used. ${code}${describe(error)}`);
  });
  const edit = () => `A reviewer changed the arguments to ${clip(JSON.stringify(call.detail.input), 4000)}.`;
  const told = call.detail.edited ? prefixOutput(edit(), answer.output) : answer.output;
  const [reader] = [...agent.tools].find(([, { reins }]) => reins?.builtIn?.name === 'readResult') ?? [];
  const output = clipOutput(
    told,
    limits.modelResultBytes,
    reader && `Call ${reader} with the id "${call.id}" for more.`,
  );
  // What `toModelOutput` has kept from the model is in `value`, and must not be read back.
  const clipped =
    output === told ? undefined : { text: answer.value === undefined ? undefined : textOfOutput(answer.output) };
  const whole = output !== answer.output && 'value' in answer.output ? (answer.output.value as Json) : undefined;
  return {
    value: whole,
    ...answer,
    output: call.detail.task ? clipTextFiles(output, limits.modelResultBytes) : output,
    clipped,
  };
}

/** What the hook puts in place of a result, if anything. */
export async function afterTool(
  { hooks }: Registered,
  event: Parameters<NonNullable<Hooks['afterTool']>>[0],
  ctx: RunContext,
): Promise<{ result: unknown } | undefined> {
  const change = await hooks?.afterTool?.(event, ctx);
  // A hook that only watches may return anything, such as what `push` does.
  return typeof change === 'object' && change !== null && 'result' in change ? change : undefined;
}

async function normalise(
  { agent, tool, call, input, ctx, limits }: Answering,
  produced: Produced,
): Promise<CallAnswer> {
  const isError = 'error' in produced;
  let raw = isError ? produced.error : produced.result;
  let result = toJson(raw, "The tool's result", limits);
  if (agent.hooks?.afterTool) {
    const event = { toolCallId: call.id, tool: call.tool, input: call.detail.input, result, isError };
    const before = tool?.toModelOutput && JSON.stringify(result);
    let changed: Awaited<ReturnType<typeof afterTool>>;
    try {
      changed = await afterTool(agent, event, ctx);
    } catch {
      // The error is left out too: it may quote the very thing that the hook was to remove.
      return failure('error', 'The tool ran, but its result is withheld, because the afterTool hook failed.');
    }
    if (changed) raw = changed.result;
    // The hook has edited its copy in place.
    else if (before && before !== JSON.stringify(result)) raw = result;
    result = toJson(changed ? changed.result : result, "The tool's result", limits);
  }
  if (isError) {
    const message = typeof result === 'string' ? result : JSON.stringify(result);
    return failure('error', message.trim() ? message : 'The tool failed.');
  }
  if (!tool?.toModelOutput) return { outcome: 'ok', output: plainOutput(result) };

  const output = customOutput(await tool.toModelOutput({ toolCallId: call.id, input, output: raw }), limits);
  return { outcome: output.type.startsWith('error') ? 'error' : 'ok', output, value: result };
}
