import { CancellationScope, ChildWorkflowFailure, executeChild, sleep } from '@temporalio/workflow';
import { code } from '../protocol/markdown.js';
import { type CallResult, type PlannedCall, workflowTypes } from '../protocol/wire.js';
import { activity } from './activities.js';
import type { Driver } from './driver.js';
import { waitOut } from './waiting.js';

/** Takes every call of a batch to its end. Even when the run stops, it returns only once none is in flight. */
export async function runBatch(run: Driver, calls: PlannedCall[], inOrder = false): Promise<void> {
  for (const { id } of calls) run.noteClaim({ id, attempts: 0 });
  if (inOrder) {
    for (const call of calls) await driveCall(run, call);
    return;
  }
  const outcomes = await Promise.allSettled(calls.map((call) => driveCall(run, call)));
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
}

export async function driveCall(run: Driver, call: PlannedCall): Promise<void> {
  while ((await waitOut(run, call.id)) && !run.rollingOver) {
    if (await run.work(() => runToolActivity(run, call))) return;
  }
}

/** Returns true when the call has its result. */
async function runToolActivity(run: Driver, { id, tool, taskQueue }: PlannedCall): Promise<boolean> {
  const options = { summary: `Tool ${code(tool)}`, ...run.workOptions, taskQueue };
  const result = await activity('reinsTool', [id, run.seenWithClaims(id)], options);
  if (result.attempts) run.noteClaim({ id, attempts: result.attempts });
  run.noteRevision(result.revision);
  if (result.view) run.see(result.view);
  switch (result.next) {
    case 'finished':
      return true;
    case 'wait':
      return false;
    case 'retry':
      await sleep(result.afterMs);
      return false;
    case 'child':
      await runChild(run, result);
      return false;
  }
}

/** However the child ends, the store has its result, and the tool's next activity collects it. */
async function runChild(run: Driver, { id, agent, request }: Extract<CallResult, { next: 'child' }>): Promise<void> {
  try {
    await executeChild(workflowTypes.agent, {
      workflowId: id,
      args: [request],
      priority: run.workOptions.priority,
      staticSummary: `Agent ${code(agent)}`,
      // The only policy under which a terminated parent's children get to settle.
      parentClosePolicy: 'REQUEST_CANCEL',
      cancellationType: 'WAIT_CANCELLATION_COMPLETED',
    });
  } catch (error) {
    if (CancellationScope.current().consideredCancelled) throw error;
    // After a Reset the child is there already.
    if (!(error instanceof ChildWorkflowFailure)) await sleep('250 milliseconds');
  }
}
