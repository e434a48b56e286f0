import { CancellationScope, ChildWorkflowFailure, condition, executeChild, workflowInfo } from '@temporalio/workflow';
import { code } from '../protocol/markdown.js';
import type { PlannedTask, TaskRequest } from '../protocol/wire.js';
import { TASK_WORKFLOW, taskWorkflowId } from '../protocol/wire.js';
import type { Execution } from './execution.js';

const RESTART_AFTER_MS = 1000;
/** An execution is not told if a child of an earlier one is terminated. Temporal bills for each look. */
const LOOK_AGAIN_MS = 15 * 60_000;

/** Sees to it that each open task has a workflow, until the scope is cancelled. It leaves stopping them to the store. */
export async function keepTasksRunning(run: Execution): Promise<never> {
  const followed = new Set<string>();
  const unfollowed = () => run.view.tasks?.filter(({ id }) => !followed.has(id)) ?? [];
  for (;;) {
    await condition(() => unfollowed().length > 0);
    for (const task of unfollowed()) {
      followed.add(task.id);
      keepRunning(run, task).catch(() => {});
    }
  }
}

async function keepRunning(run: Execution, call: PlannedTask): Promise<void> {
  const hasEnded = () => !run.view.tasks?.some(({ id }) => id === call.id);
  for (;;) {
    const request: TaskRequest = {
      runId: workflowInfo().workflowId,
      call,
      settings: run.settings,
      revision: run.view.revision,
    };
    try {
      return await executeChild(TASK_WORKFLOW, {
        workflowId: taskWorkflowId(call.id),
        args: [request],
        priority: run.settings.priority,
        staticSummary: `Task ${call.task}: ${code(call.tool)}`,
        // Any other policy would end it when the run continues as new.
        parentClosePolicy: 'ABANDON',
        cancellationType: 'ABANDON',
      });
    } catch (error) {
      if (CancellationScope.current().consideredCancelled) return;
      const pause = error instanceof ChildWorkflowFailure ? RESTART_AFTER_MS : LOOK_AGAIN_MS;
      if (await condition(hasEnded, pause)) return;
      // A parked run rolls over only if something has happened in it.
      run.writes++;
    }
  }
}
