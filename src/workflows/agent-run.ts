import { RawValue } from '@temporalio/common';
import { CancellationScope, defineWorkflowOptions, makeContinueAsNewFunc } from '@temporalio/workflow';
import type { RunKind } from '../protocol/run.js';
import type { Continuation, RunSummary } from '../protocol/wire.js';
import { listenForControl } from './control.js';
import { Execution } from './execution.js';
import { rawInput, toRawPayload } from './payloads.js';
import { close, settle } from './settle.js';
import { takeSteps } from './steps.js';

/** Runs an agent. Its argument is `{"agent": "support", "input": "Refund order 7"}`, and its id is the run's. */
export function agentRun(...request: RawValue[]): Promise<RunSummary> {
  return operate('agent', request);
}

/** Replaces the older part of a thread's context by a summary. `thread.compact()` starts it. */
export function compactThread(...request: RawValue[]): Promise<RunSummary> {
  return operate('compaction', request);
}

/** Moves a thread's tip. `thread.navigate()` starts it. */
export function navigateThread(...request: RawValue[]): Promise<RunSummary> {
  return operate('navigation', request);
}

for (const workflow of [agentRun, compactThread, navigateThread]) {
  defineWorkflowOptions(workflow, { staticOptions: { typeInfo: rawInput } });
}

async function operate(kind: RunKind, request: RawValue[]): Promise<RunSummary> {
  const root = CancellationScope.current();
  const run = await Execution.open(kind, toRawPayload(request));
  listenForControl(run);

  const why = await run.scope
    .run(() => takeSteps(run))
    .catch((error: unknown) => {
      // Work that is cancelled can fail in any way, such as by the timeout of a worker that died.
      if (!run.scope.consideredCancelled) throw error;
    });
  if (why === 'history full') {
    while (run.hasPendingWrites) await run.caughtUp();
    const continuation = new RawValue({ continued: run.signals } satisfies Continuation);
    // Continuing as new would drop a cancel request that has arrived, so nothing may come between this check and it.
    if (!run.scope.consideredCancelled) return makeContinueAsNewFunc({ memo: run.nextMemo })(continuation);
  }
  return close(await CancellationScope.nonCancellable(() => settle(run)), root.consideredCancelled);
}
