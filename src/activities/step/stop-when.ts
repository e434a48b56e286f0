import { answerInBatch } from '../../domain/calls.js';
import type { Call } from '../../domain/records.js';
import type { StopCondition, ToolSet } from '../../protocol/ai-types.js';
import type { Entry } from '../../protocol/entries.js';
import type { EventBody } from '../../protocol/events.js';
import { textOf } from '../../protocol/messages.js';
import { quote } from '../../protocol/text.js';
import { callUser } from '../runtime/hooks.js';
import type { Step } from './step.js';

type Steps = Parameters<StopCondition<ToolSet>>[0]['steps'];

/** Whether one of the agent's stop conditions holds after this batch. */
export async function shouldStop(step: Step): Promise<boolean> {
  const { agent, attempt } = step;
  const conditions = [agent.stopWhen ?? []].flat();
  if (conditions.length === 0) return false;
  const steps = await stepsOf(step);
  const ask = () => Promise.all(conditions.map((condition) => condition({ steps })));
  return (await callUser(attempt, 'agent_error', `stopWhen of agent ${quote(agent.name)}`, ask)).some(Boolean);
}

/** The turns of the active agent's current task, as the AI SDK's steps. */
export async function stepsOf(step: Step): Promise<Steps> {
  const { run, services, calls } = step;
  const own = (await step.readContext()).filter(({ runId }) => runId === run.id);
  // Both are a cache's, and a condition may change what it is given.
  const known = structuredClone(turnsOf(own, calls));
  const all = turnEndsOf(await services.store.contexts.outline(services.store.db, run));
  const ends = structuredClone(all.filter(({ turn }) => turn > (run.state.stoppedAfterTurn ?? 0)));
  const steps = ends.map(({ usage, finishReason = 'tool-calls', sources = [] }, stepNumber) => ({
    // A turn that is summarised by now is an empty step.
    ...(known.at(stepNumber - ends.length) ?? { text: '', content: [], toolCalls: [], toolResults: [] }),
    stepNumber,
    usage,
    finishReason,
    sources,
  }));
  return steps as unknown as Steps;
}

/**
 * The end of each turn since the active agent was last given a task. A count that ran on through a handoff or an
 * answer would pass its limit unasked, and `isStepCount` tests for equality.
 */
function turnEndsOf(events: EventBody[]) {
  let ends: Extract<EventBody, { type: 'turn_end' }>[] = [];
  let hadCalls = false;
  for (const body of events) {
    if (body.type === 'turn_end') ends.push(body);
    const isNewTask = body.type === 'message' && (!hadCalls || body.kind === 'followUp' || body.kind === 'repair');
    if (isNewTask || body.type === 'handoff') ends = [];
    if (body.type !== 'message') hadCalls = body.type === 'tool_start';
  }
  return ends;
}

function turnsOf(entries: Entry[], openBatch: Call[]) {
  return entries.flatMap((entry, index) => {
    if (entry.kind !== 'message' || !entry.origin || typeof entry.message.content === 'string') return [];
    const next = entries[index + 1];
    const stored = next?.kind === 'message' && next.message.role === 'tool' ? next.message.content : [];
    const results = next
      ? stored.filter((part) => part.type === 'tool-result')
      : openBatch.map((call) => ({
          toolCallId: call.detail.transcriptId,
          toolName: call.tool,
          output: answerInBatch(call)?.output,
        }));
    const { content } = entry.message;
    const toolCalls = content.filter((part) => part.type === 'tool-call');
    const toolResults = results.flatMap(({ toolCallId, toolName, output }) => {
      if (!output || !('value' in output) || output.type.startsWith('error')) return [];
      const input = toolCalls.find((call) => call.toolCallId === toolCallId)?.input;
      return { type: 'tool-result', toolCallId, toolName, input, output: output.value };
    });
    const { container: id } = entry.origin;
    const providerMetadata = id === undefined ? undefined : { anthropic: { container: { id } } };
    return { text: textOf([entry.message]), content, toolCalls, toolResults, providerMetadata };
  });
}
