import { z } from 'zod';
import { ReinsError } from '../../protocol/errors.js';
import { quote } from '../../protocol/text.js';
import { WAIT_FOR_TASKS } from '../../protocol/wire.js';
import type { AgentTool } from '../agent-options.js';

const TASK_TOOLS: Record<string, AgentTool> = {
  [WAIT_FOR_TASKS]: {
    description:
      'Wait until background tasks have ended. Use it when you have nothing else to do without their results.',
    inputSchema: z.object({
      ids: z
        .array(z.string())
        .max(100)
        .nullish()
        .describe('Wait for all of these. Leave out to wait for any one task.'),
    }),
    reins: { builtIn: { name: 'waitForTasks' } },
  },
  cancel_task: {
    description: 'Cancel a background task. What it has done so far stays done.',
    inputSchema: z.object({ id: z.string().describe('Such as t1.') }),
    reins: { builtIn: { name: 'cancelTask' } },
  },
};

/** Gives an agent that has a background tool the tools that go with one. */
export function addTaskTools(agent: string, tools: Map<string, AgentTool>): void {
  if (![...tools.values()].some((tool) => tool?.background)) return;
  for (const [name, tool] of Object.entries(TASK_TOOLS)) {
    const own = tools.get(name);
    if (own && !own.reins?.builtIn) {
      const message = `Agent ${quote(agent)} has background tools, so Reins adds a tool ${quote(name)}. Rename yours.`;
      throw new ReinsError('invalid_config', message);
    }
    if (!own) tools.set(name, tool);
  }
}
