import { listOf, quote } from '../../protocol/text.js';
import { STEP } from '../../protocol/wire.js';
import type { CallAnswer } from '../call-answers.js';
import { failure, success } from '../call-answers.js';
import { finishCall, hasStartedTask, openTasksOf, parkCall, resumeCall } from '../calls.js';
import type { Draft } from '../draft.js';
import { isSteered } from '../inbox.js';
import type { Call } from '../records.js';
import type { Run } from '../run.js';

import type { WaitKind } from './kind.js';
import { park, waitsOf, wake } from './parking.js';

const INTERRUPTED = success('A new message has ended the wait early. The tasks go on.');

/** The answer to a wait for all of `ids`, or for any task, if it is over. */
function outcomeOf(run: Run, ids: string[] | undefined): CallAnswer | undefined {
  const open = openTasksOf(run).map(({ id }) => id);
  const ended = ids ?? (run.state.tasks ?? []).flatMap(({ id, hasEnded }) => (hasEnded ? id : []));
  if (ended.some((id) => open.includes(id)) || (ended.length === 0 && open.length > 0)) return undefined;
  return success(`Ended: ${listOf(ended)}. Still open: ${listOf(open)}. Each result comes in a message of its own.`);
}

function endWait(draft: Draft, run: Run, key: string, answer: CallAnswer): void {
  if (key === STEP) {
    wake(run, key);
    draft.signal(run, 'wake');
  } else resumeCall(draft, run, key, answer);
}

/** A call, or a run that would otherwise complete, waits for background tasks. It still hears its user. */
export const taskWait: WaitKind = {
  describe(_draft, run, status) {
    const open = openTasksOf(run);
    if (open.length > 0) status.tasks = open.map(({ id, callId, tool }) => ({ id, toolCallId: callId, tool }));
    const waits = waitsOf(run, 'task');
    const awaited = open.filter(({ id }) => waits.some(({ ids }) => !ids || ids.includes(id)));
    for (const { id } of awaited) status.waitingFor = [...(status.waitingFor ?? []), `task:${id}`];
  },
  recheck(draft, run) {
    for (const { key, ids } of waitsOf(run, 'task')) {
      const answer = outcomeOf(run, ids);
      if (answer) endWait(draft, run, key, answer);
    }
    return undefined;
  },
  onMessage(draft, run, isSteer) {
    for (const { key } of waitsOf(run, 'task')) if (isSteer || key === STEP) endWait(draft, run, key, INTERRUPTED);
  },
  onStop(draft, run) {
    for (const { key } of waitsOf(run, 'task')) endWait(draft, run, key, failure('cancelled', 'The run stopped.'));
  },
};

export const parkForTasks = (run: Run) => park(run, STEP, { kind: 'task' });

/** Has a claimed call wait for all of `ids`, or without any for the next task to end. */
export function waitForTasks(draft: Draft, run: Run, call: Call, given: string[] = []): void {
  const ids = given.length > 0 ? [...new Set(given)] : undefined;
  const unknown = ids?.find((id) => !hasStartedTask(run, id));
  const answer =
    unknown === undefined
      ? (outcomeOf(run, ids) ?? (isSteered(draft, run) ? INTERRUPTED : undefined))
      : failure('error', `This run has started no task ${quote(unknown)}.`);
  if (answer) finishCall(draft, run, call, answer);
  else parkCall(run, call, { kind: 'task', ids });
}
