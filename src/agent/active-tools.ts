import type { ToolSet } from '../protocol/ai-types.js';
import type { Registered } from './agent-options.js';
import { toolNamesSchema } from './check-agent.js';
import type { RunIdentity } from './context.js';

type Names = readonly string[] | undefined;

/** The agent's `activeTools` for this run. Without that option, all its tools are active. */
export async function activeToolsOf({ activeTools }: Registered, identity: RunIdentity): Promise<Names> {
  if (typeof activeTools !== 'function') return activeTools;
  const { context, tenant, runId, thread } = identity;
  const names = toolNamesSchema.safeParse(await activeTools(context, { tenant, runId, thread }));
  // A forgotten `return` must not switch every tool on.
  if (!names.success) throw new Error('activeTools has to return an array of tool names.');
  return names.data;
}

/** The tools of a request, in order. A call to any other is refused when the answer is read. */
export function offer(agent: Registered, tools: ToolSet, active: Names, order = agent.toolOrder): ToolSet {
  const offered = Object.entries(tools).filter(
    ([name]) => (active?.includes(name) ?? true) && !agent.withheld.includes(name),
  );
  if (order) {
    const rank = (name: string) => (order.includes(name) ? order.indexOf(name) : order.length);
    offered.sort(([a], [b]) => rank(a) - rank(b) || (a < b ? -1 : 1));
  }
  return Object.fromEntries(offered);
}

/** Asked again as a call is about to run, since it may have waited for days. Only a `prepareStep` can overrule the list. */
export async function isSwitchedOff(agent: Registered, tool: string, identity: RunIdentity): Promise<boolean> {
  if (agent.withheld.includes(tool)) return true;
  return !agent.prepareStep && (await activeToolsOf(agent, identity))?.includes(tool) === false;
}
