import { once } from 'node:events';
import { existsSync, unlinkSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { askUser, sleep as sleepTool } from '../src/agent/tools/index.js';
import { defineTool } from '../src/index.js';
import { ledgerAt } from './ledger.js';
import { loggerTo } from './log.js';
import { randomOf } from './random.js';

/** While this file exists, the next worker to make a charge or a stamp, or else a transfer, dies before it can record the result. */
export const trapOf = (logFile, kind = 'unsafe') => `${logFile}.${kind}.trap`;

function dieIfDue(logFile, kind) {
  try {
    unlinkSync(trapOf(logFile, kind));
    process.kill(process.pid, 'SIGKILL');
  } catch {
    // There is no trap, or another worker has sprung it.
  }
}

/** While this file exists, the next worker to make a transfer freezes just before it does, and leaves its id in a second. */
export const freezerOf = (logFile) => `${logFile}.freezer`;

function freezeIfDue(logFile) {
  if (!existsSync(freezerOf(logFile))) return;
  try {
    unlinkSync(freezerOf(logFile));
    writeFileSync(`${freezerOf(logFile)}.pid`, String(process.pid));
    process.kill(process.pid, 'SIGSTOP');
  } catch {
    // Another worker has sprung it.
  }
}

export function toolsOf(logFile) {
  const ledger = ledgerAt(logFile);
  const log = loggerTo(logFile);
  const inputSchema = z.object({ key: z.string(), ms: z.number() });
  const effect = (what, options) =>
    defineTool({
      inputSchema,
      ...options,
      async execute({ key, ms }, ctx) {
        log(what, ctx, { key, toolCallId: ctx.toolCallId });
        if (what === 'charge' || what === 'stamp') dieIfDue(logFile);
        await sleep(ms, undefined, { signal: ctx.abortSignal });
        return `${what} ${key} done. ${'Filler, so that the context grows. '.repeat(40)}`;
      },
    });
  const cancel = ({ key }, ctx) => log('job_cancel', ctx, { key });

  /** It can be lost or time out on either side of its effect. */
  async function transfer({ key, ms }, ctx) {
    log('transfer', ctx, { key, toolCallId: ctx.toolCallId });
    const isLate = randomOf(key).chance(0.5);
    const pause = () => sleep(ctx.attempt === 1 ? ms : 0, undefined, { signal: ctx.abortSignal });
    if (isLate) await pause();
    freezeIfDue(logFile);
    if (isLate) dieIfDue(logFile, 'transfer');
    ledger.apply(ctx);
    dieIfDue(logFile, 'transfer');
    if (!isLate) await pause();
    return key;
  }
  const reconcile = ({ key }, ctx) => (ledger.findOrBar(ctx) ? { done: true, result: key } : { done: false });
  return {
    transfer: defineTool({ inputSchema, timeout: 400, execute: transfer, reconcile }),
    release: defineTool({
      inputSchema,
      reconcile,
      job: { start: transfer, poll: (key) => ({ done: true, result: key }), cancel() {} },
    }),
    charge: effect('charge'),
    stamp: effect('stamp', { inline: true }),
    read: effect('read', { idempotent: true, concurrency: { limit: 4 } }),
    refund: effect('refund', { needsApproval: true, approvalTimeout: '5s' }),
    audit: effect('audit'),
    report: effect('report', { background: true }),
    confirm: defineTool({ inputSchema, outputSchema: z.string(), timeout: '5s' }),
    ...{ askUser: askUser({ timeout: '5s' }), sleep: sleepTool() },
    /** Its progress and its result are for `afterTool` to redact. It sometimes times out between the two. */
    lookUp: defineTool({
      inputSchema,
      timeout: 400,
      async *execute({ key, ms }, ctx) {
        log('lookUp', ctx, { key });
        yield `Found SECRET-${key}`;
        await sleep(ms, undefined, { signal: ctx.abortSignal });
        yield `It is SECRET-${key}`;
      },
    }),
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
        cancel(handle, ctx) {
          if (Date.now() % 5 === 0) throw new Error('The build service is away.');
          cancel(handle, ctx);
        },
      },
    }),
    /** A job that never ends. */
    watch: defineTool({
      inputSchema,
      job: { start: ({ key }, ctx) => log('job_start', ctx, { key, toolCallId: ctx.toolCallId }) ?? { key }, cancel },
    }),
    /** Holds its slot until its run stops. */
    hog: defineTool({
      inputSchema,
      async execute({ key }, ctx) {
        log('hog', ctx, { key });
        if (!ctx.abortSignal.aborted) await once(ctx.abortSignal, 'abort');
      },
    }),
  };
}
