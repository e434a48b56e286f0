import type { Registered } from '../../agent/agent-options.js';
import type { RunIdentity } from '../../agent/context.js';
import { quote } from '../../protocol/text.js';
import { toolsOf } from '../tool/lookup.js';

/** The code that polls and cancels a job tool's job, as it is deployed now. */
export async function jobToolOf(agent: Registered, tool: string, identity: RunIdentity) {
  const job = (agent.tools.get(tool) ?? (await toolsOf(agent, identity)).get(tool))?.job;
  if (!job) throw new Error(`Agent ${quote(agent.name)} no longer has a job tool ${quote(tool)}.`);
  return job;
}

/** The same for a deferred request. */
export function adapterOf({ deferred, name }: Registered) {
  if (!deferred) throw new Error(`Agent ${quote(name)} no longer has a deferred adapter.`);
  return deferred;
}
