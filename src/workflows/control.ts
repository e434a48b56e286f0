import type { RawValue } from '@temporalio/common';
import {
  CancellationScope,
  defineQuery,
  defineSignal,
  patched,
  setHandler,
  sleep,
  workflowInfo,
} from '@temporalio/workflow';
import type { Ending, RunStatus } from '../protocol/run.js';
import { type ControlSignal, deadlineEnding, STATUS_QUERY, WAKE_SIGNAL } from '../protocol/wire.js';
import { localActivity } from './activities.js';
import type { Driver } from './driver.js';
import type { Execution } from './execution.js';
import { rawInput, toRawPayload } from './payloads.js';

/**
 * The SDK hands over the signals that came before an execution opened name by name, in this order. So of two opposite
 * decisions among them the denial wins, a pause outlasts a resume, and an abort returns the steers.
 */
const descriptions: Record<ControlSignal, string> = {
  steer: 'Adds a message before the next model request. Payload: "text" or {"text": "…"}.',
  followUp: 'Adds a message for when the run would finish. Payload: "text" or {"text": "…"}.',
  deny: 'Refuses a call. Payload: "a1" or {"id": "a1", "reason": "…", "by": "name"}.',
  approve: 'Lets a call run. Payload: "a1" or {"id": "a1", "input": {…}, "remember": true, "by": "name"}.',
  answer: 'Answers a question. Payload: {"id": "q1", "value": …} or {"id": "q1", "error": "…"}, and "by": "name".',
  resume: 'Lets a paused run go on. Payload: nothing, or {"by": "name", "budget": {"usd": 5}, "maxTurns": 100}.',
  pause:
    'Lets what is in flight finish, and starts nothing. Payload: nothing, "reason" or {"reason": "…", "by": "name"}.',
  abort: 'Stops the run. Payload: nothing, "reason" or {"reason": "…"}.',
};

/** The first release ignored these, so a history of its making may have one that led to nothing. */
const LATER_SIGNALS: ControlSignal[] = ['answer', 'resume', 'pause'];

/** Turns signals, a cancel request and the deadline into store writes. The store decides what each of them comes to. */
export function listenForControl(run: Execution): void {
  for (const name of Object.keys(descriptions) as ControlSignal[]) {
    const before = run.signals[name] ?? 0;
    const handle = (...payloads: RawValue[]) => {
      if (LATER_SIGNALS.includes(name) && !patched('answer-and-pause-signals')) return;
      // A Reset applies old signals again, in the same order, and so with the same key.
      run.signals[name] = (run.signals[name] ?? 0) + 1;
      const key = `${workflowInfo().firstExecutionRunId}/${name}/${run.signals[name]}`;
      const signal = { name, payload: toRawPayload(payloads), key, nth: run.signals[name] - before };
      return run.write(() => localActivity('reinsSignal', signal, run.seen));
    };
    setHandler(defineSignal<RawValue[]>(name, { typeInfo: rawInput }), handle, { description: descriptions[name] });
  }

  listenForWake(run);
  setHandler(defineQuery<RunStatus>(STATUS_QUERY), () => run.status, {
    description: 'The state, the usage and the pending approvals and questions, with previews for content.',
  });

  const stop = (ending: Ending) => run.write(() => localActivity('reinsStop', ending, run.seen));
  CancellationScope.current().cancelRequested.catch(() =>
    stop({ status: 'aborted', reason: 'The workflow was asked to cancel.' }),
  );

  const { deadline } = run.opened;
  if (deadline === undefined) return;
  sleep(Math.max(deadline - Date.now(), 1), { summary: 'Deadline' }).then(
    () => stop(deadlineEnding(deadline)),
    () => {},
  );
}

export function listenForWake(run: Driver): void {
  let isRefreshDue = false;
  const wake = () => {
    if (isRefreshDue) return;
    isRefreshDue = true;
    return run.write(() => {
      isRefreshDue = false;
      return localActivity('reinsRefresh', run.seen);
    });
  };
  setHandler(defineSignal<RawValue[]>(WAKE_SIGNAL, { typeInfo: rawInput }), wake, {
    description: 'Makes the run look at the store again. Reins sends it; it is always safe to send.',
  });
}
