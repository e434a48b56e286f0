import { appendFileSync, unlinkSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { defineAgent, defineTool } from '../src/index.js';

/** While this file exists, the next worker to make a charge dies before it can record the result. */
export const trapOf = (logFile) => `${logFile}.trap`;

function dieIfDue(logFile) {
  try {
    unlinkSync(trapOf(logFile));
    process.kill(process.pid, 'SIGKILL');
  } catch {
    // There is no trap, or another worker has sprung it.
  }
}

/** Every tool writes what it does to one file, which is all that the checker knows of effects. */
export function agentsOf(model, logFile) {
  const log = (what, { runId, context, fence }, more) =>
    appendFileSync(logFile, `${JSON.stringify({ what, at: Date.now(), runId, plan: context.plan, fence, ...more })}\n`);
  const inputSchema = z.object({ key: z.string(), ms: z.number() });
  const effect = (what, options) =>
    defineTool({
      inputSchema,
      ...options,
      async execute({ key, ms }, ctx) {
        log(what, ctx, { key, toolCallId: ctx.toolCallId });
        if (what === 'charge') dieIfDue(logFile);
        await sleep(ms, undefined, { signal: ctx.abortSignal });
        return `${what} done. ${'Filler, so that the context grows. '.repeat(40)}`;
      },
    });

  const tools = {
    charge: effect('charge'),
    stamp: effect('stamp', { inline: true }),
    read: effect('read', { idempotent: true }),
    refund: effect('refund', { needsApproval: true, approvalTimeout: '5s' }),
    sandbox: defineTool({
      inputSchema,
      async execute({ key }, ctx) {
        await ctx.onCleanup('dropSandbox', key);
        log('sandbox', ctx, { key, toolCallId: ctx.toolCallId });
        return 'The sandbox is up.';
      },
    }),
    build: defineTool({
      inputSchema,
      job: {
        timeout: '4s',
        async start({ key, ms }, ctx) {
          log('job_start', ctx, { key, toolCallId: ctx.toolCallId });
          await sleep(ms / 10);
          return { key, doneAt: Date.now() + ms * 10 };
        },
        poll({ key, doneAt }, ctx) {
          if (Date.now() < doneAt) return { done: false };
          log('job_done', ctx, { key });
          return { done: true, result: 'The build passed.' };
        },
        cancel({ key }, ctx) {
          if (Date.now() % 5 === 0) throw new Error('The build service is away.');
          log('job_cancel', ctx, { key });
        },
      },
    }),
  };
  const shared = {
    model,
    contextWindow: 2500,
    cleanups: { dropSandbox: (key, ctx) => log('cleanup', ctx, { key }) },
    hooks: { onRunEnd: ({ status }, ctx) => log('run_end', ctx, { status }) },
  };
  const helper = defineAgent({ ...shared, name: 'helper', instructions: 'sub', tools });
  return [defineAgent({ ...shared, name: 'lead', instructions: 'task', tools: { ...tools, helper: helper.asTool() } })];
}
