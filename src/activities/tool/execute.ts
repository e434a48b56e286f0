import type { ToolContext } from '../../agent/context.js';
import { toMs } from '../../protocol/duration.js';
import type { Json } from '../../protocol/json.js';
import type { CallResult } from '../../protocol/wire.js';
import { outcomeUnknown, saveCall } from '../../store/calls.js';
import { readContext } from '../../store/entries.js';
import { describe } from '../attempt.js';
import { backoff } from '../backoff.js';
import type { Effect } from '../effect.js';
import { requestMessages } from '../transcript/request-messages.js';
import type { CallRun } from './call-run.js';
import { withLease } from './lease.js';
import { toolContextOf, type Usable } from './lookup.js';

/** Claims the call, runs the tool and stores what came of it. */
export async function execute(it: CallRun, usable: Usable): Promise<CallResult> {
  const { tool, input } = usable;
  const extras = tool.reins ? undefined : await aiSdkOptions(it, usable);
  if (extras?.problem) return it.answer(tool, input, { error: extras.problem });
  return withLease(
    it,
    async () => {},
    () => runClaimed(it, usable, extras),
  );
}

async function runClaimed(it: CallRun, usable: Usable, extras: object | undefined): Promise<CallResult> {
  const { attempt } = it;
  const { tool, input } = usable;
  const timeoutMs = tool.timeout === undefined ? attempt.services.settings.toolTimeout : toMs(tool.timeout, 'timeout');
  let isGivenUp = false;
  const effect = await it.perform(
    (signal) => {
      const ctx = Object.assign(it.toolContext(signal), extras);
      return lastValue(tool.execute?.(input, ctx), ctx, () => isGivenUp);
    },
    { timeoutMs },
  );
  isGivenUp = true;
  if (effect.ended === 'returned') return it.answer(tool, input, { result: effect.value });
  if (effect.ended === 'timed out')
    return it.finish(outcomeUnknown(it.call, `The tool timed out after ${timeoutMs} ms.`));
  return afterFailure(it, usable, effect);
}

/** For a tool or a job's start that threw, or was given up on. */
export async function afterFailure(it: CallRun, { tool, input }: Usable, effect: Effect<unknown>): Promise<CallResult> {
  const { settings } = it.attempt.services;
  const { interruption } = it.attempt;
  const error = effect.ended === 'threw' ? effect.error : undefined;
  const wasCutShort = interruption === 'shutdown' || interruption === 'superseded';
  const isRetryable = wasCutShort || (!interruption && (error as { isRetryable?: unknown })?.isRetryable === true);
  if (tool.idempotent && isRetryable && it.call.attempts <= settings.toolRetries) {
    await it.update((tx, _run, call) => saveCall(tx, call, 'ready'));
    return { next: 'retry', afterMs: wasCutShort ? 1 : backoff(it.call.attempts, settings) };
  }
  if (effect.ended === 'threw' && !wasCutShort) {
    const prefix = interruption ? 'The run stopped while the tool was running. ' : '';
    return it.answer(tool, input, { error: prefix + describe(error) });
  }
  const what = wasCutShort ? 'The worker that ran this tool was lost.' : 'The run stopped before the tool finished.';
  return it.finish(outcomeUnknown(it.call, what));
}

/** What a tool that was written for the AI SDK expects beyond Reins's context. */
async function aiSdkOptions({ attempt, run, ctx }: CallRun, { tool }: Usable) {
  const checked = await toolContextOf(tool, ctx.context);
  if (checked.problem !== undefined) return { problem: checked.problem };
  const context = await attempt.patiently(() => readContext(attempt.services.store.db, run));
  return { context: checked.value, messages: requestMessages(context.slice(0, -1)) };
}

/** A tool may be a generator. What it yields is progress, and the last of it is its result. */
async function lastValue(returned: unknown, ctx: ToolContext, isGivenUp: () => boolean): Promise<unknown> {
  if (typeof returned !== 'object' || returned === null || !(Symbol.asyncIterator in returned)) return returned;
  let last: unknown;
  for await (last of returned as AsyncIterable<unknown>) {
    await ctx.progress(last as Json);
    // Asking for the next value is what makes a generator go on, effects and all.
    if (isGivenUp()) break;
  }
  return last;
}
