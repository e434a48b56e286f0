import type { StopCondition, ToolSet } from '../../protocol/ai-types.js';
import type { Entry } from '../../protocol/entries.js';
import { textOf } from '../../protocol/messages.js';
import { quote } from '../../protocol/text.js';
import { readContext } from '../../store/entries.js';
import { callUser } from '../hooks.js';
import { checkGuardrails } from './guardrails.js';
import type { Step } from './step.js';

type Steps = Parameters<StopCondition<ToolSet>>[0]['steps'];

/** If one of the agent's stop conditions holds after this batch, returns the text that the run completes with. */
export async function shouldStop(step: Step): Promise<string | undefined> {
  const { agent, run, attempt } = step;
  const conditions = [agent.stopWhen ?? []].flat();
  if (conditions.length === 0) return undefined;
  const own = (await readContext(step.services.store.db, run)).filter(({ runId }) => runId === run.id);
  const steps = stepsOf(own, step);
  const ask = () => Promise.all(conditions.map((condition) => condition({ steps: steps as unknown as Steps })));
  if (!(await callUser(attempt, 'agent_error', `stopWhen of agent ${quote(agent.name)}`, ask)).includes(true)) {
    return undefined;
  }
  const text = steps.at(-1)?.text ?? '';
  await checkGuardrails(step, 'output', agent.guardrails?.output, () => ({ text }));
  return text;
}

/** One step for each turn, with its text, calls and results. A turn that is summarised by now is an empty step. */
function stepsOf(entries: Entry[], { run, calls }: Step) {
  const known = entries.flatMap((entry, index) => {
    if (entry.kind !== 'message' || !entry.origin || typeof entry.message.content === 'string') return [];
    const next = entries[index + 1];
    const stored = next?.kind === 'message' && next.message.role === 'tool' ? next.message.content : [];
    const results = next
      ? stored.filter((part) => part.type === 'tool-result')
      : calls.map(({ tool, detail, answer }) => ({
          toolCallId: detail.transcriptId,
          toolName: tool,
          output: answer?.output,
        }));
    const toolResults = results.flatMap(({ toolCallId, toolName, output }) =>
      output && 'value' in output && !output.type.startsWith('error')
        ? { toolCallId, toolName, output: output.value }
        : [],
    );
    const { content } = entry.message;
    return {
      text: textOf([entry.message]),
      content,
      toolCalls: content.filter(({ type }) => type === 'tool-call'),
      toolResults,
    };
  });
  const empty = { text: '', content: [], toolCalls: [], toolResults: [] };
  const steps = [...Array.from({ length: run.state.turn - known.length }, () => empty), ...known];
  return steps.map((it, stepNumber) => ({
    ...it,
    stepNumber,
    finishReason: it.toolCalls.length > 0 ? 'tool-calls' : 'stop',
  }));
}
