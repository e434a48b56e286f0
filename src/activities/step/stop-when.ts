import type { Call } from '../../domain/records.js';
import type { Run } from '../../domain/run.js';
import type { StopCondition, ToolSet } from '../../protocol/ai-types.js';
import type { Entry } from '../../protocol/entries.js';
import { textOf } from '../../protocol/messages.js';
import { quote } from '../../protocol/text.js';
import type { Usage } from '../../protocol/usage.js';
import { readContext } from '../../store/entries.js';
import { readEventsOfTypes } from '../../store/reads.js';
import type { Db } from '../../store/tables.js';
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
export async function stepsOf({ run, services, calls }: Step): Promise<Steps> {
  const own = (await readContext(services.store.db, run)).filter(({ runId }) => runId === run.id);
  const known = turnsOf(own, calls);
  const steps = (await usagesOf(services.store.db, run)).map((usage, stepNumber, all) => ({
    // A turn that is summarised by now is an empty step.
    ...(known.at(stepNumber - all.length) ?? { text: '', content: [], toolCalls: [], toolResults: [] }),
    stepNumber,
    usage,
    finishReason: 'tool-calls',
  }));
  return steps as unknown as Steps;
}

/**
 * The usage of each turn since the active agent was last given a task. A count that ran on through a handoff or an
 * answer would pass its limit unasked, and `isStepCount` tests for equality.
 */
async function usagesOf(db: Db, run: Run): Promise<Usage[]> {
  const events = await readEventsOfTypes(db, run, ['turn_end', 'tool_start', 'handoff', 'message']);
  let usages: Usage[] = [];
  let hadCalls = false;
  for (const body of events) {
    if (body.type === 'turn_end') usages.push(body.usage);
    const isNewTask = body.type === 'message' && (!hadCalls || body.kind === 'followUp' || body.kind === 'repair');
    if (isNewTask || body.type === 'handoff') usages = [];
    if (body.type !== 'message') hadCalls = body.type === 'tool_start';
  }
  return usages;
}

function turnsOf(entries: Entry[], openBatch: Call[]) {
  return entries.flatMap((entry, index) => {
    if (entry.kind !== 'message' || !entry.origin || typeof entry.message.content === 'string') return [];
    const next = entries[index + 1];
    const stored = next?.kind === 'message' && next.message.role === 'tool' ? next.message.content : [];
    const results = next
      ? stored.filter((part) => part.type === 'tool-result')
      : openBatch.map(({ tool, detail, answer }) => ({
          toolCallId: detail.transcriptId,
          toolName: tool,
          output: answer?.output,
        }));
    const { content } = entry.message;
    const toolCalls = content.filter((part) => part.type === 'tool-call');
    const toolResults = results.flatMap(({ toolCallId, toolName, output }) => {
      if (!output || !('value' in output) || output.type.startsWith('error')) return [];
      const input = toolCalls.find((call) => call.toolCallId === toolCallId)?.input;
      return { type: 'tool-result', toolCallId, toolName, input, output: output.value };
    });
    return { text: textOf([entry.message]), content, toolCalls, toolResults };
  });
}
