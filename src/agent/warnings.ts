import { listOf, quote } from '../protocol/text.js';
import type { AgentTool, Registered } from './agent-options.js';
import { type AiSdkSettings, isToolSearch } from './from-ai-sdk.js';

/** Settings that are valid, but probably do not do what was meant. Each is the end of a sentence about the agent. */
export function doubtsAbout(agent: Registered & AiSdkSettings): string[] {
  const { activeTools, toolApproval, toolCallConcurrency = 1, tools } = agent;
  const doubts = [];
  const named = {
    activeTools: Array.isArray(activeTools) ? activeTools : [],
    toolApproval: Object.keys(typeof toolApproval === 'object' ? { ...toolApproval } : {}),
  };
  // The names of a source's tools are not known yet.
  for (const [option, names] of agent.toolSources?.length ? [] : Object.entries(named)) {
    for (const name of names.filter((it) => !tools.has(it))) {
      doubts.push(`names ${quote(name)} in ${option}, but has no such tool. It has: ${listOf(tools.keys())}.`);
    }
  }
  if (toolCallConcurrency > 1 && Number.isFinite(toolCallConcurrency) && agent.toolExecution === undefined) {
    doubts.push(
      `has a toolCallConcurrency of ${toolCallConcurrency}, but Reins runs all calls at once unless it is 1.`,
    );
  }
  const deferred = [...tools].flatMap(([name, tool]) => (tool?.deferLoading ? name : []));
  if (deferred.length > 0 && ![...tools.values()].some(isToolSearch)) {
    doubts.push(
      `has no toolSearch() to find ${listOf(deferred)}, so deferLoading is ignored and such a tool is always offered.`,
    );
  }
  const indirect = agent.withheld;
  if (indirect.length > 0) {
    doubts.push(`lets only other tools call ${listOf(indirect)}. Reins has no such calls, so they are switched off.`);
  }
  return doubts;
}

/** As in the AI SDK, a tool's `needsApproval` is not asked once a `toolApproval` function has answered, even `undefined`. */
export function overriddenApprovals({ toolApproval }: Registered, tools: Map<string, AgentTool>): string[] {
  const isOverridden = (name: string) =>
    typeof toolApproval === 'function' ||
    (toolApproval && Object.hasOwn(toolApproval, name) && typeof toolApproval[name] === 'function');
  const names = [...tools].flatMap(([name, tool]) => (tool?.needsApproval && isOverridden(name) ? name : []));
  if (names.length === 0) return [];
  return [
    `has a toolApproval function, which switches off the needsApproval of: ${listOf(names)}. A call for which it returns ` +
      "undefined runs unasked. Return 'user-approval' for those that need it and remove needsApproval, or remove the function.",
  ];
}
