import type { Transition } from '../../domain/draft.js';
import { clearFaults } from '../../domain/faults.js';
import { refreshRun } from '../../domain/opening.js';
import type { Signal } from '../../domain/signals.js';
import { applySignal, isKeyOfEarlierExecution, refuseSignal } from '../../domain/signals.js';
import { stopRun } from '../../domain/stop.js';
import { cancelTaskCall } from '../../domain/task-cancel.js';
import type { Ending } from '../../protocol/run.js';
import type { View } from '../../protocol/wire.js';
import { excludeOlderReleases, RECOVERY } from '../../store/migrate.js';
import { isSignalFromBeforeReset } from '../../temporal/signal-history.js';
import type { Attempt } from '../runtime/attempt.js';
import { refusingOnErrors, reportingErrors } from '../runtime/faults.js';
import { viewOf } from '../runtime/view.js';

/** A write that the workflow asked for. Its view tells the workflow what came of it. */
function writeAndView(attempt: Attempt, transition: Transition): Promise<View> {
  return attempt.write(
    (draft, run) => {
      transition(draft, run);
      return viewOf(attempt.services, draft, run);
    },
    { skipSignalFor: attempt.workflowId },
  );
}

export function refresh(attempt: Attempt): Promise<View> {
  const transition: Transition = (draft, run) => {
    clearFaults(run, 'refresh');
    if (!attempt.seen.task) refreshRun(draft, run, attempt.info.workflowExecution?.runId);
  };
  return reportingErrors(attempt, 'refresh', () => writeAndView(attempt, transition));
}

export function recordEnding(attempt: Attempt, ending: Ending): Promise<View> {
  const { task } = attempt.seen;
  return writeAndView(attempt, (draft, run) =>
    task ? cancelTaskCall(draft, run, task.callId) : stopRun(draft, run, ending),
  );
}

export async function recordSignal(attempt: Attempt, given: Signal): Promise<View> {
  const execution = attempt.info.workflowExecution?.runId ?? '';
  const signal = (await isNewUnderOldKey(attempt, given)) ? { ...given, key: `${given.key}/${execution}` } : given;
  const { limits } = attempt.services.settings;
  if (signal.name === 'pause' || signal.name === 'resume')
    await excludeOlderReleases(attempt.services.store.database, RECOVERY);
  // Every later signal waits for this one, an abort too.
  return refusingOnErrors(
    attempt,
    () => writeAndView(attempt, (draft, run) => applySignal(draft, run, signal, limits, execution)),
    (error) => writeAndView(attempt, (draft, run) => refuseSignal(draft, run, signal, error)),
  );
}

/** After a Reset that left signals out, the workflow counts them from an earlier number, and so gives out keys again. */
async function isNewUnderOldKey(attempt: Attempt, signal: Signal): Promise<boolean> {
  const { workflowExecution: execution } = attempt.info;
  if (!execution || signal.nth === undefined) return false;
  if (
    !(await attempt.read((draft) => isKeyOfEarlierExecution(draft, draft.run(attempt.runId), signal, execution.runId)))
  )
    return false;
  return !(await isSignalFromBeforeReset(attempt.services.temporal, execution, signal.name, signal.nth));
}
