import { toMs } from '../protocol/duration.js';
import { ReinsError } from '../protocol/errors.js';
import type { Json } from '../protocol/json.js';
import type { AgentTool } from './agent-options.js';
import { checkLimits } from './check-agent.js';
import { checkOptions } from './check-options.js';
import { TOOL_OPTIONS } from './known-options.js';
import { hasLimits } from './limits.js';
import type { ReinsTool, ToolOptions } from './tool-options.js';

/**
 * An AI SDK tool, with what durability needs.
 *
 * @example
 * const refund = defineTool({
 *   inputSchema: z.object({ orderId: z.string() }),
 *   needsApproval: true,
 *   execute: ({ orderId }, ctx) => payments.refund(orderId, { idempotencyKey: ctx.toolCallId }),
 * });
 */
export function defineTool<Input, Output, Context = unknown, Handle = Json>(
  options: ToolOptions<Input, Output, Context, Handle>,
): ReinsTool<Input, Output, Context, Handle> {
  const tool = { ...options, reins: {} };
  checkTool(tool as AgentTool, 'A tool');
  return tool as unknown as ReinsTool<Input, Output, Context, Handle>;
}

/** Returns the options to warn of. */
export function checkTool(tool: AgentTool, which: string): string[] {
  const warnings = checkOptions(Object(tool), TOOL_OPTIONS, which);
  const refuse = (problem: string) => {
    throw new ReinsError('invalid_config', `${which} ${problem}.`);
  };
  if (!tool?.inputSchema) refuse('needs an inputSchema');
  const { execute, job, reins } = tool;
  if (!execute && !job && !reins?.subAgent && !tool.isProviderExecuted) refuse('needs either execute or job');
  if (execute && job) refuse('has both execute and job. Keep one');
  if (job && (!job.start || !job.cancel)) refuse('has a job that lacks start or cancel');
  if (job && tool.taskQueue) refuse("has a job and a taskQueue. A job is started and cancelled on its run's queue");
  checkLimits(tool, `of ${which.replace(/^./, (first) => first.toLowerCase())}`);
  if (reins?.subAgent && hasLimits(tool))
    refuse("is a sub-agent, and takes no limits. Give them to the sub-agent's definition");
  if (tool.rateLimit && !tool.rateLimit.requests && !tool.rateLimit.name)
    refuse('uses no tokens, so its rateLimit needs requests');
  for (const duration of [tool.timeout, tool.approvalTimeout, job?.timeout]) {
    if (duration !== undefined) toMs(duration, `${which}'s timeout`);
  }
  return warnings;
}
