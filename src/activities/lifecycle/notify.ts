import { ApplicationFailure } from '@temporalio/common';
import { findApproval, toApproval } from '../../domain/approvals.js';
import { findQuestion, toQuestion } from '../../domain/questions.js';
import { untilAborted } from '../../protocol/timers.js';
import type { Notification } from '../../protocol/wire.js';
import { readPauseAt, readResult } from '../../store/reads.js';
import { type Attempt, describe } from '../runtime/attempt.js';
import { lenientIdentityOf } from '../runtime/contexts.js';
import { countingFaults, endsInCrashLoop } from '../runtime/faults.js';
import { nameHook } from '../runtime/hooks.js';
import { passOnDuringDeploy } from '../runtime/pass-on.js';

/** Calls a notification hook with what the store says now. A throw makes Temporal try again. */
export async function deliverNotification(
  attempt: Attempt,
  { agent: name, hook, approval, question, cursor }: Notification,
): Promise<void> {
  const { store, agents, settings } = attempt.services;
  const run = await store.findRun(attempt.runId);
  if (!run || run.state.erased) return;
  const agent = agents.get(name);
  if (!agent.hooks?.[hook]) passOnDuringDeploy(attempt, `the hook ${hook}`);
  const ctx = await lenientIdentityOf(run, agent, attempt.signal);
  const subject =
    hook === 'onRunEnd'
      ? await readResult(store, run)
      : hook === 'onRunPaused'
        ? await readPauseAt(store.db, run, cursor ?? 0)
        : await store.read((draft) => {
            const asked = question && findQuestion(draft, run, question);
            const requested = approval && findApproval(draft, run, approval);
            return asked ? toQuestion(asked) : requested && toApproval(requested);
          });
  const callHook = async () => {
    try {
      await untilAborted(attempt.signal, () => subject && agent.hooks?.[hook]?.(subject as never, ctx));
    } catch (error) {
      attempt.signal.throwIfAborted();
      const message = `${nameHook(agent, hook)} threw`;
      const mayQuote = settings.previews && !settings.withholds.failures;
      throw ApplicationFailure.retryable(mayQuote ? `${message}: ${describe(error)}` : message, 'hook_failed');
    }
  };
  await countingFaults(attempt, `${hook} ${approval ?? question ?? cursor ?? ''}`, callHook).catch((error: unknown) => {
    throw endsInCrashLoop(error) ? ApplicationFailure.nonRetryable(describe(error), 'crash_loop') : error;
  });
}
