import { TOOL_NAME } from '../../agent/registry.js';
import { spend } from '../../domain/budgets.js';
import type { Transition } from '../../domain/draft.js';
import { randomId } from '../../domain/ids.js';
import { recordAnswer } from '../../domain/requests.js';
import { stopRun } from '../../domain/stop.js';
import { ReinsError } from '../../protocol/errors.js';
import { type Json, toJson } from '../../protocol/json.js';
import { type Limits, tooLarge } from '../../protocol/limits.js';
import type { AssistantPart, Model, ModelResponse } from '../../protocol/model.js';
import { modelName } from '../../providers/model/model-table.js';
import { endingOf } from '../runtime/hooks.js';
import { unknownTool } from '../tool/lookup.js';
import { priced } from './spending.js';
import type { Step } from './step.js';
import { needsVetting } from './vet.js';

export interface Asked {
  model: Model;
  prompt: string;
  /** The names of the tools that the request offered. */
  offered: string[];
  priceFactor?: number;
}

/** Stores an answer with its calls, and ends the turn. An answer that comes after a stop is only paid for. */
export async function storeResponse(
  step: Step,
  response: ModelResponse,
  asked: Asked,
  writeDeltas: Transition,
): Promise<void> {
  const usage = priced(step, asked.model, response.usage, asked.priceFactor);
  const account: Transition = (draft, run) => {
    writeDeltas(draft, run);
    spend(draft, run, usage);
  };
  let read: ReturnType<typeof readResponse>;
  try {
    read = readResponse(response, asked.offered, step.run.agent, step.services.settings.limits);
  } catch (error) {
    const ending = endingOf(error);
    if (!ending) throw error;
    return step.write((draft, run) => stopRun(draft, run, ending), account);
  }
  const { content, calls } = read;
  const paused = response.finishReason === 'paused' && calls.length === 0 ? true : undefined;
  const origin = { agent: step.run.agent, tokens: usage.totalTokens, prompt: asked.prompt, paused } as const;
  const answer = {
    content,
    origin,
    calls,
    model: modelName(asked.model),
    needsVetting: needsVetting(step.agent, calls),
  };
  const rules = step.turnRules();
  step.calls = await step.write((draft, run) => recordAnswer(draft, run, rules, answer), account);
}

/** Gives each call an id of Reins's own, and makes what goes back to the provider acceptable to it. */
function readResponse(response: ModelResponse, offered: string[], agent: string, limits: Limits) {
  if (response.calls.length > limits.callsPerBatch) {
    throw tooLarge(`A batch of ${response.calls.length} calls`, `${limits.callsPerBatch} calls (limits.callsPerBatch)`);
  }
  const parts = [...response.content];
  const used = new Set<string>();
  const calls = response.calls.map(({ part: index, name, input: given, malformed }) => {
    const id = randomId('call');
    const part = parts[index];
    if (part?.type !== 'tool-call') throw new ReinsError('provider_rejected', 'A call is missing from its answer.');
    const transcriptId = /^[\w-]{1,64}$/.test(part.toolCallId) && !used.has(part.toolCallId) ? part.toolCallId : id;
    used.add(transcriptId);
    const tool = TOOL_NAME.test(name) ? name : name.replace(/[^\w-]/g, '_').slice(0, 64) || 'unnamed';
    const { input, problem } = readInput(given, malformed, limits);
    parts[index] = { ...part, toolCallId: transcriptId, toolName: tool, input };
    const unknown = offered.includes(name) ? undefined : unknownTool(name, offered);
    return { id, tool, detail: { agent, transcriptId, input, problem: unknown ?? problem } };
  });
  const roomForParts = { ...limits, jsonDepth: limits.jsonDepth + 4 };
  return { content: toJson(parts, "The model's answer", roomForParts) as unknown as AssistantPart[], calls };
}

function readInput(given: Json, malformed: string | undefined, limits: Limits): { input: Json; problem?: string } {
  const refuse = (why: string) => ({ input: {}, problem: `The tool did not run. ${why} Send the call again.` });
  if (malformed !== undefined) return refuse(malformed);
  try {
    return { input: toJson(given, 'The JSON of the arguments', limits) };
  } catch (error) {
    if (!(error instanceof ReinsError)) throw error;
    return refuse(`${error.code}: ${error.message}`);
  }
}
