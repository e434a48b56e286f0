import { ApplicationFailure } from '@temporalio/common';
import { findApproval, toApproval } from '../../domain/approvals.js';
import { untilAborted } from '../../protocol/timers.js';
import type { Notification } from '../../protocol/wire.js';
import { readResult } from '../../store/reads.js';
import { type Attempt, describe } from '../runtime/attempt.js';
import { lenientIdentityOf } from '../runtime/contexts.js';
import { countingFaults, endsInCrashLoop } from '../runtime/faults.js';
import { nameHook } from '../runtime/hooks.js';
import { passOnDuringDeploy } from '../runtime/pass-on.js';

/** Calls a notification hook with what the store says now. A throw makes Temporal try again. */
export async function deliverNotification(
  attempt: Attempt,
  { agent: name, hook, approval }: Notification,
): Promise<void> {
  const { store, agents, settings } = attempt.services;
  const run = await store.findRun(attempt.runId);
  if (!run || run.state.erased) return;
  const agent = agents.get(name);
  if (!agent.hooks?.[hook]) passOnDuringDeploy(attempt, `the hook ${hook}`);
  const ctx = await lenientIdentityOf(run, agent, attempt.signal);
  const result = hook === 'onRunEnd' && (await readResult(store, run));
  const row = approval && (await store.read((draft) => findApproval(draft, run, approval)));
  const callHook = async () => {
    try {
      await untilAborted(attempt.signal, () =>
        hook === 'onRunEnd'
          ? result && agent.hooks?.onRunEnd?.(result, ctx)
          : row && agent.hooks?.[hook]?.(toApproval(row), ctx),
      );
    } catch (error) {
      attempt.signal.throwIfAborted();
      const message = `${nameHook(agent, hook)} threw`;
      const mayQuote = settings.previews && !settings.withholds.failures;
      throw ApplicationFailure.retryable(mayQuote ? `${message}: ${describe(error)}` : message, 'hook_failed');
    }
  };
  await countingFaults(attempt, `${hook} ${approval ?? ''}`, callHook).catch((error: unknown) => {
    throw endsInCrashLoop(error) ? ApplicationFailure.nonRetryable(describe(error), 'crash_loop') : error;
  });
}
