import { z } from 'zod';
import { defineAgent, defineTool } from '../../src/index.js';
import { callsThenEchoes } from '../support/world.js';

/** `boss` has `kid` as a tool. Both can `pay`, which needs approval and adds its arguments to `paid`. */
export const payingAgents = (paid) => (model) => {
  const pay = defineTool({
    inputSchema: z.object({ to: z.string() }),
    needsApproval: true,
    execute({ to }) {
      paid.push(to);
      return `paid ${to}`;
    },
  });
  const whoami = defineTool({ inputSchema: z.object({}), execute: (_, { context }) => context });
  const kid = defineAgent({ name: 'kid', model, instructions: 'kid', tools: { pay } });
  const hooks = { beforeTool: ({ input }) => (input.to === 'alias' ? { input: { to: 'resolved' } } : undefined) };
  return [defineAgent({ name: 'boss', model, hooks, tools: { pay, whoami, kid: kid.asTool() } })];
};

/** A prompt `pay a b` pays each, `kid <prompt>` delegates, `whoami` calls that tool, and any other is said back. */
export function obey(request) {
  const [verb, ...rest] = request.lastUser.split(' ');
  if (verb === 'pay') return callsThenEchoes(...rest.map((to) => ({ name: 'pay', input: { to } })))(request);
  if (verb === 'kid') return callsThenEchoes({ name: 'kid', input: { input: rest.join(' ') } })(request);
  return verb === 'whoami' ? callsThenEchoes('whoami')(request) : `You said: ${request.lastUser}`;
}
