import type { Transition } from '../../domain/draft.js';
import { refreshRun } from '../../domain/opening.js';
import type { Signal } from '../../domain/signals.js';
import { applySignal } from '../../domain/signals.js';
import { stopRun } from '../../domain/stop.js';
import type { Ending } from '../../protocol/run.js';
import type { View } from '../../protocol/wire.js';
import type { Attempt } from '../runtime/attempt.js';
import { viewOf } from '../runtime/view.js';

/** A write that the workflow asked for. Its view tells the workflow what came of it. */
function writeAndView(attempt: Attempt, transition: Transition): Promise<View> {
  return attempt.write(
    (draft, run) => {
      transition(draft, run);
      return viewOf(attempt.services, draft, run);
    },
    { skipSignalFor: attempt.runId },
  );
}

export function refresh(attempt: Attempt): Promise<View> {
  return writeAndView(attempt, (draft, run) => refreshRun(draft, run, attempt.info.workflowExecution?.runId));
}

export function recordEnding(attempt: Attempt, ending: Ending): Promise<View> {
  return writeAndView(attempt, (draft, run) => stopRun(draft, run, ending));
}

export function recordSignal(attempt: Attempt, signal: Signal): Promise<View> {
  return writeAndView(attempt, (draft, run) => applySignal(draft, run, signal, attempt.services.settings.limits));
}
