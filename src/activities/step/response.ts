import { spend } from '../../domain/budgets.js';
import { claimCall } from '../../domain/claims.js';
import type { Transition } from '../../domain/draft.js';
import { randomId } from '../../domain/ids.js';
import { queuedFor } from '../../domain/inbox.js';
import { recordAnswer, recordFilteredAnswer } from '../../domain/requests.js';
import type { SentRequest } from '../../domain/sent-request.js';
import { stopRun } from '../../domain/stop.js';
import { completeUnlessAsked } from '../../domain/turns.js';
import { ReinsError } from '../../protocol/errors.js';
import { type Json, toJson } from '../../protocol/json.js';
import { type Limits, tooLarge } from '../../protocol/limits.js';
import { textOf } from '../../protocol/messages.js';
import type { AssistantPart, Model, ModelResponse } from '../../protocol/model.js';
import type { Warning } from '../../protocol/run.js';
import { modelName } from '../../providers/model/model-table.js';
import { toToolName } from '../../providers/model/translate/foreign.js';
import { endingOf } from '../runtime/hooks.js';
import { leaseMsOf } from '../runtime/lease.js';
import { unknownTool } from '../tool/lookup.js';
import { retest, searchAfterFilter } from '../transcript/search.js';
import { needsNoConclusion } from './conclude.js';
import { clearToClaim } from './inline.js';
import type { Prepared } from './prepare.js';
import { priced } from './spending.js';
import type { Step } from './step.js';
import { sceneOf } from './turn-failure.js';
import { needsVetting } from './vet.js';

/** Kimi's ids have dots and colons, and some gateways keep a whole signature in one. */
const STORABLE_ID = /^[!-~]{1,8192}$/;

export interface Asked extends SentRequest {
  model: Model;
  /** Absent for a deferred request. */
  prepared?: Prepared;
  priceFactor?: number;
}

/** Stores an answer with its calls, and ends the turn. An answer that comes after a stop is only paid for. */
export async function storeResponse(
  step: Step,
  response: ModelResponse,
  asked: Asked,
  writeDeltas: Transition,
): Promise<void> {
  const usage = priced(step, asked.model, response, asked.priceFactor);
  const account: Transition = (draft, run) => {
    writeDeltas(draft, run);
    spend(draft, run, usage, modelName(asked.model));
  };
  if (response.finishReason === 'content-filter') return storeFiltered(step, asked, account);
  let read: ReturnType<typeof readResponse>;
  try {
    read = readResponse(response, asked, step.run.agent, step.services.settings.limits);
  } catch (error) {
    const ending = endingOf(error);
    if (!ending) throw error;
    return step.write((draft, run) => stopRun(draft, run, ending), account);
  }
  const { finishReason, container } = response;
  const paused = finishReason === 'paused' && read.calls.length === 0 ? true : undefined;
  const made = { agent: step.run.agent, model: modelName(asked.model), tokens: contextTokensOf(response) };
  const origin = { ...made, ...asked.origin, paused, container } as const;
  const answer = {
    ...read,
    origin,
    finishReason,
    sourcesAt: response.sourcesAt,
    warnings: [...(asked.warnings ?? []), ...ignoredChoice(asked, response)],
    needsVetting: needsVetting(step.agent, read.calls),
  };
  const { attempt } = step;
  const rules = step.turnRules();
  const cleared = answer.needsVetting ? new Map() : await clearToClaim(step, read.calls);
  const isFinal = read.calls.length === 0 && !paused && !answer.sources && needsNoConclusion(step);
  const text = textOf([{ role: 'assistant', content: read.content }]);
  step.calls = await step.write((draft, run) => {
    const calls = recordAnswer(draft, run, rules, answer);
    for (const seen of calls) {
      if (cleared.has(seen.id)) claimCall(draft, run, { epoch: attempt.epoch, seen: { ...seen } }, leaseMsOf(attempt));
    }
    if (isFinal && queuedFor(draft, run).length === 0) completeUnlessAsked(draft, run, rules, { text });
    return calls;
  }, account);
  // A pause holds a call instead.
  step.claimed = new Map(
    [...cleared].filter(([id]) => step.calls.some((it) => it.id === id && it.stage === 'claimed')),
  );
}

async function storeFiltered(step: Step, { model, prepared }: Asked, account: Transition): Promise<void> {
  const name = modelName(model);
  const message = `${name} refused to answer, or its provider filtered the answer.`;
  const context = await step.readContext();
  const scene = await sceneOf(step, context, prepared);
  const search = retest(scene, message) ?? searchAfterFilter(scene, context, message);
  await step.write((draft, run) => recordFilteredAnswer(draft, run, name, message, search), account);
}

/** How much of the window the next request starts with. */
function contextTokensOf({ usage, content, calls }: ModelResponse): number {
  // A provider that runs tools itself reads the prompt once for each, and reports the sum.
  if (content.some((part) => part.type === 'tool-call' && part.providerExecuted)) return 0;
  const sendsReasoningBack = calls.length > 0 && content.some(({ type }) => type === 'reasoning');
  return Math.max(usage.totalTokens - (sendsReasoningBack ? 0 : usage.reasoningTokens), 0);
}

/** Why none of an answer's calls may run, if the model has gone against `toolChoice`. */
function violationOf(choice: Asked['toolChoice'], { content }: ModelResponse): string | undefined {
  if (choice === 'none') return 'The tool did not run: no tool may be called in this turn. Answer without one.';
  if (typeof choice !== 'object') return undefined;
  const isKept = content.some((part) => part.type === 'tool-call' && part.toolName === choice.toolName);
  return isKept ? undefined : `The tool did not run: this turn has to call ${choice.toolName}.`;
}

/** Some servers ignore `toolChoice`, and an answer that was to be a call may claim what only the call could have done. */
function ignoredChoice({ toolChoice, offered, model }: Asked, { content }: ModelResponse): Warning[] {
  const isForced = offered.length > 0 && (toolChoice === 'required' || typeof toolChoice === 'object');
  if (!isForced || content.some(({ type }) => type === 'tool-call')) return [];
  return [
    { code: 'tool_choice_ignored', message: `${modelName(model)} had to call a tool, and answered without one.` },
  ];
}

/** Gives each call an id of Reins's own, and says which cannot run. */
function readResponse(response: ModelResponse, { offered, toolChoice }: Asked, agent: string, limits: Limits) {
  if (response.calls.length > limits.callsPerBatch) {
    throw tooLarge(`A batch of ${response.calls.length} calls`, `${limits.callsPerBatch} calls (limits.callsPerBatch)`);
  }
  const parts = [...response.content];
  const used = new Set<string>();
  const violation = violationOf(toolChoice, response);
  const isCutOff = response.finishReason === 'length' || response.finishReason === 'other' || undefined;
  const calls = response.calls.map(({ part: index, name, input: given, malformed }) => {
    const id = randomId('call');
    const part = parts[index];
    if (part?.type !== 'tool-call') throw new ReinsError('provider_rejected', 'A call is missing from its answer.');
    const transcriptId = STORABLE_ID.test(part.toolCallId ?? '') && !used.has(part.toolCallId) ? part.toolCallId : id;
    used.add(transcriptId);
    const tool = toToolName(name);
    const { input, problem } = readInput(given, malformed, limits);
    parts[index] = { ...part, toolCallId: transcriptId, toolName: tool, input };
    const unknown = offered.includes(name) ? undefined : unknownTool(name, offered);
    return { id, tool, detail: { agent, transcriptId, input, problem: violation ?? unknown ?? problem, isCutOff } };
  });
  const roomForParts = { ...limits, jsonDepth: limits.jsonDepth + 4 };
  const stored = <Value>(value: Value) => toJson(value, "The model's answer", roomForParts) as unknown as Value;
  return { content: stored<AssistantPart[]>(parts), calls, sources: response.sources && stored(response.sources) };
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
