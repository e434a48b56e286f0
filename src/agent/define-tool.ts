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
  if (![execute, job].every((it) => it === undefined || it)) refuse('has an execute or a job that is empty');
  if (tool.background !== undefined && typeof tool.background !== 'boolean')
    refuse('needs true or false for background');
  if (tool.background && tool.inline) refuse('is both inline and in the background. Keep one');
  if (tool.background && (reins?.builtIn || tool.isProviderExecuted)) refuse('cannot run in the background');
  if (tool.reconcile !== undefined && typeof tool.reconcile !== 'function') refuse('needs a function for reconcile');
  if (![undefined, 'tell-model', 'ask'].includes(tool.onUnknown)) refuse('needs "tell-model" or "ask" for onUnknown');
  if ((tool.reconcile || tool.onUnknown) && !execute && !job)
    refuse('has neither execute nor job, so it takes no reconcile or onUnknown');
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

/** As in the AI SDK, a tool that nothing here can run gets its result from outside. */
export const isQuestion = ({ execute, job, reins, isProviderExecuted }: AgentTool) =>
  !execute && !job && !reins?.subAgent && !reins?.builtIn && !isProviderExecuted;
