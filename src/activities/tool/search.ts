import { activeToolsOf, offer } from '../../agent/active-tools.js';
import type { AgentTool, Registered } from '../../agent/agent-options.js';
import type { RunIdentity } from '../../agent/context.js';
import { isToolSearch } from '../../agent/from-ai-sdk.js';
import type { ToolSet } from '../../protocol/ai-types.js';
import type { Entry } from '../../protocol/entries.js';
import { createToolSearchState } from '../../providers/model/sdk.js';

// The AI SDK keeps in memory which tools its `toolSearch()` has found. Here the transcript says so, on any worker.

/** The names of the tools that searches in these entries have found, and those that were found `before`. */
export function foundIn(tools: Map<string, AgentTool>, entries: Entry[], before: string[] = []): string[] {
  const results = entries.flatMap((entry) =>
    entry.kind === 'message' && entry.message.role === 'tool' ? entry.message.content : [],
  );
  const found = results.flatMap((part) => {
    if (part.type !== 'tool-result' || !isToolSearch(tools.get(part.toolName)) || part.output.type !== 'json')
      return [];
    const matches = (part.output.value as { tools?: { name?: string }[] } | null)?.tools;
    return Array.isArray(matches) ? matches.flatMap((match) => match?.name ?? []) : [];
  });
  return [...new Set([...before, ...found])];
}

/** The tools without those that have `deferLoading` and that no search has found. */
export function withoutUndiscovered(tools: Map<string, AgentTool>, context: Entry[], before?: string[]) {
  if (![...tools.values()].some(isToolSearch)) return tools;
  const found = foundIn(tools, context, before);
  return new Map([...tools].filter(([name, tool]) => !tool.deferLoading || found.includes(name)));
}

/** The search tool with an `execute` that looks through the run's active tools. */
export async function bindToolSearch(
  agent: Registered,
  all: Map<string, AgentTool>,
  name: string,
  identity: RunIdentity,
): Promise<AgentTool> {
  const whole = Object.fromEntries(all) as ToolSet;
  const tools = { ...offer(agent, whole, await activeToolsOf(agent, identity)), [name]: whole[name] } as ToolSet;
  const toolsContext = Object.fromEntries(Object.keys(tools).map((it) => [it, identity.context]));
  const bound = createToolSearchState({ tools, toolCallers: undefined })(tools, { toolsContext });
  return { ...(bound?.[name] as AgentTool), idempotent: true };
}
