import type { AgentTool } from '../agent-options.js';
import { checkTool } from '../define-tool.js';
import type { NeedsContext } from '../tool-options.js';

/** A tool that the worker carries out itself, because it needs the run's record. */
export function builtIn(tool: AgentTool, which: string): NeedsContext<unknown> {
  checkTool(tool, which);
  return tool as unknown as NeedsContext<unknown>;
}
