import { CancellationScope, ChildWorkflowFailure, condition, executeChild, workflowInfo } from '@temporalio/workflow';
import { code } from '../protocol/markdown.js';
import type { Claim, PlannedTask, TaskRequest } from '../protocol/wire.js';
import { TASK_WORKFLOW, taskWorkflowId } from '../protocol/wire.js';
import type { Execution } from './execution.js';

const RESTART_AFTER_MS = 1000;
/** For news of a task's end, once its workflow has returned. */
const HEARING_MS = 10_000;
/** An execution is not told if a child of an earlier one is terminated. Temporal bills for each look. */
const LOOK_AGAIN_MS = 15 * 60_000;

/** Sees to it that each open task has a workflow, until the scope is cancelled. It leaves stopping them to the store. */
export async function keepTasksRunning(run: Execution): Promise<never> {
  const followed = new Set<string>();
  /** Those of tasks that have ended. A store that goes back in time shows such a task as open again. */
  const claims = new Map<string, Claim | undefined>();
  const unfollowed = () => run.view.tasks?.filter(({ id }) => !followed.has(id)) ?? [];
  for (;;) {
    await condition(() => unfollowed().length > 0);
    for (const task of unfollowed()) {
      followed.add(task.id);
      keepRunning(run, task, claims).then(
        () => followed.delete(task.id),
        () => {},
      );
    }
  }
}

/** Resolves once the run's view no longer has the task. */
async function keepRunning(run: Execution, call: PlannedTask, claims: Map<string, Claim | undefined>): Promise<void> {
  const hasEnded = () => !run.view.tasks?.some(({ id }) => id === call.id);
  for (;;) {
    const request: TaskRequest = {
      runId: workflowInfo().workflowId,
      call,
      settings: run.settings,
      revision: run.view.revision,
      claim: claims.get(call.id),
    };
    let pause = HEARING_MS;
    try {
      const claim: Claim | undefined = await executeChild(TASK_WORKFLOW, {
        workflowId: taskWorkflowId(call.id),
        args: [request],
        priority: run.settings.priority,
        staticSummary: `Task ${call.task}: ${code(call.tool)}`,
        // Any other policy would end it when the run continues as new.
        parentClosePolicy: 'ABANDON',
        cancellationType: 'ABANDON',
      });
      claims.set(call.id, claim);
      // The task has woken the run. A timer would cost an action, and the answer is usually on its way.
      await run.caughtUp();
    } catch (error) {
      if (CancellationScope.current().consideredCancelled) throw error;
      pause = error instanceof ChildWorkflowFailure ? RESTART_AFTER_MS : LOOK_AGAIN_MS;
    }
    if (hasEnded() || (await condition(hasEnded, pause))) return;
    // A parked run rolls over only if something has happened in it.
    run.writes++;
  }
}
