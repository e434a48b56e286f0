import { quote } from '../protocol/text.js';
import type { CallAnswer } from './call-answers.js';
import { awaitsReconcile, failure, givenUp, success, TASK_CANCELLED } from './call-answers.js';
import { finishCall, hasStartedTask, openTasksOf } from './calls.js';
import type { Draft } from './draft.js';
import { endJob, runningJobFor } from './jobs.js';
import { dropQuestions, questionOf } from './questions.js';
import type { Call } from './records.js';
import type { Run } from './run.js';
import { stopRun } from './stop.js';
import { wake } from './waits/parking.js';

/** Returns what the model is told. How the task ended, which may be well, it is told as for any other. */
export function cancelTask(draft: Draft, run: Run, id: string): CallAnswer {
  const task = openTasksOf(run).find((it) => it.id === id);
  if (task) cancelTaskCall(draft, run, task.callId);
  if (task) return success(`Task ${id} is being cancelled. A message will say how it ended.`);
  if (hasStartedTask(run, id)) return success(`Task ${id} has ended already.`);
  return failure('error', `This run has started no task ${quote(id)}.`);
}

/** From this commit on the call cannot be claimed. A tool that is running hears of it by its abort signal. */
export function cancelTaskCall(draft: Draft, run: Run, id: string): void {
  const call = draft.find('calls', { id });
  if (!call || call.stage === 'finished') return;
  if (!call.detail.isCancelled) draft.emit(run, { type: 'task_cancel', taskId: call.detail.task ?? '' });
  call.detail.isCancelled = true;
  if (call.stage === 'waiting') endCancelledWait(draft, run, call);
  if (call.stage !== 'ready') return;
  // One whose job or effect is in doubt is left to its workflow, which looks into that.
  if (call.detail.jobId || awaitsReconcile(call)) {
    wake(run, id);
    return;
  }
  const unstarted = failure('cancelled', 'The task was cancelled before it started.');
  finishCall(draft, run, call, call.attempts > 0 ? givenUp(call, TASK_CANCELLED) : unstarted);
}

/** Ends the job, the sub-agent or the question that a cancelled task waits for. */
export function endCancelledWait(draft: Draft, run: Run, call: Call): void {
  const { childId, jobId } = call.detail;
  const job = jobId === undefined ? undefined : runningJobFor(draft, run, call.id);
  if (job) endJob(draft, run, job, 'cancelled');
  if (childId) stopRun(draft, draft.run(childId), { status: 'aborted', reason: TASK_CANCELLED });
  const question = questionOf(draft, run, call);
  if (question?.status === 'pending') dropQuestions(draft, [question], 'cancelled', TASK_CANCELLED);
}
