import { z } from 'zod';
import { defineTool } from '../../../src/index.js';
import { callsThenEchoes, untilStatus } from '../../support/world.js';

export const inputSchema = z.object({ cents: z.int() });
export const pay = (cents, name = 'pay') => ({ name, input: { cents } });

/** A gated tool that notes each payment in `paid`. */
export function payTool(paid, options = {}) {
  const execute = ({ cents }) => {
    paid.push(cents);
    return `paid ${cents}`;
  };
  return defineTool({ inputSchema, needsApproval: true, execute, ...options });
}

/** Starts a run whose model asks for these calls, and waits until it is parked. */
export async function parked(world, agent, ...calls) {
  world.server.respond = callsThenEchoes(...calls);
  const run = await world.reins.start({ agent, input: 'Pay.' });
  await untilStatus(run, 'awaiting_approval');
  return run;
}

export const pendingIds = async (run) => (await run.status()).approvals.map(({ id }) => id);
