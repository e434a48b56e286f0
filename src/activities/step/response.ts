import { TOOL_NAME } from '../../agent/registry.js';
import { ReinsError } from '../../protocol/errors.js';
import { type Json, toJson } from '../../protocol/json.js';
import { type Limits, tooLarge } from '../../protocol/limits.js';
import type { AssistantPart, Model, ModelResponse } from '../../protocol/model.js';
import { modelName } from '../../providers/model-table.js';
import { spend } from '../../store/budgets.js';
import { openBatch } from '../../store/calls.js';
import { appendEntries } from '../../store/entries.js';
import { randomId } from '../../store/ids.js';
import type { Run } from '../../store/run-state.js';
import { stopRun } from '../../store/stop.js';
import { endTurn } from '../../store/turns.js';
import type { Tx, Write } from '../../store/tx.js';
import { endingOf } from '../hooks.js';
import { unknownTool } from '../tool/lookup.js';
import { beginTurn } from './boundary.js';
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
  writeDeltas: Write,
): Promise<void> {
  const usage = priced(step, asked.model, response.usage, asked.priceFactor);
  const account = async (tx: Tx, run: Run) => {
    await writeDeltas(tx, run);
    await spend(tx, run, usage);
  };
  let read: ReturnType<typeof readResponse>;
  try {
    read = readResponse(response, asked.offered, step.run.agent, step.services.settings.limits);
  } catch (error) {
    const ending = endingOf(error);
    if (!ending) throw error;
    return step.write((tx, run) => stopRun(tx, run, ending), account);
  }
  const { content, calls } = read;
  const paused = response.finishReason === 'paused' && calls.length === 0 ? true : undefined;
  const origin = { agent: step.run.agent, tokens: usage.totalTokens, prompt: asked.prompt, paused } as const;

  await step.write(async (tx, run) => {
    const entries =
      content.length > 0 ? [{ kind: 'message', message: { role: 'assistant', content }, origin } as const] : [];
    const id = await appendEntries(tx, run, entries);
    run.state.lastAnswer = id;
    run.state.model = modelName(asked.model);
    run.state.phase = { name: 'answered' };
    endTurn(tx, run);
    if (calls.length > 0)
      step.calls = await openBatch(tx, run, calls, needsVetting(step.agent, calls) ? 'proposed' : 'ready');
    else if (paused) await beginTurn(step, tx, run, []);
  }, account);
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
