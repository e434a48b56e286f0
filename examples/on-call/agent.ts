import { defineAgent, defineTool, type Model } from 'agent-reins';
import { askUser, readResult, sleep } from 'agent-reins/tools';
import { z } from 'zod';
import { type Fleet, regions } from './fleet.js';

const inputSchema = z.object({ region: z.enum(regions) });

export function onCall(model: Model, fleet: Fleet) {
  const checkHosts = defineTool({
    description: 'Check every host of a region. It takes a while.',
    inputSchema,
    // The model gets a receipt at once, and the result later, as a message.
    background: true,
    // It only reads, so it can start again after a crash.
    idempotent: true,
    async execute({ region }, ctx) {
      const unhealthy: string[] = [];
      for await (const { host, isHealthy } of fleet.check(region, ctx.abortSignal)) {
        await ctx.progress(`Checked ${host}.`);
        if (!isHealthy) unhealthy.push(host);
      }
      return { unhealthy };
    },
  });

  const errorRate = defineTool({
    description: 'The share of requests that failed in the last few seconds.',
    inputSchema,
    idempotent: true,
    execute: ({ region }) => fleet.errorRate(region),
  });

  // The model is shown only the start of this. `readResult` searches the rest.
  const logs = defineTool({
    description: "A region's recent log.",
    inputSchema,
    idempotent: true,
    execute: ({ region }) => fleet.logs(region),
  });

  return defineAgent({
    name: 'on-call',
    model,
    instructions: [
      'You investigate alerts. If the alert names no region, ask which one.',
      'Start checkHosts. Meanwhile read the error rate, sleep five seconds, and read it again to see whether it lasts.',
      'Search the log for errors. Once the check has ended, report the cause in three sentences.',
    ].join(' '),
    tools: {
      checkHosts,
      errorRate,
      logs,
      // If nobody answers, the model is told so and goes on.
      askUser: askUser({ timeout: '15m' }),
      sleep: sleep({ max: '10m' }),
      readResult: readResult(),
    },
    // Reading an error rate that never moves is an easy way to get stuck.
    loopGuard: { repeats: 4 },
  });
}
