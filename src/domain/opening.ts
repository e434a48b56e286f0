import { canonical } from '../protocol/json.js';
import type { Budget } from '../protocol/request.js';
import type { RunError } from '../protocol/run.js';
import { quote } from '../protocol/text.js';
import { STEP } from '../protocol/wire.js';
import type { Draft } from './draft.js';
import { requeueReturned } from './inbox.js';
import {
  closedError,
  drawTickets,
  firstInQueue,
  lockResourcesOf,
  resourcesOf,
  runsQueuedOn,
  threadLock,
} from './locks.js';
import { withdrawQuestions } from './questions.js';
import type { PauseOn, Run, TraceParent } from './run.js';
import { enforceDeadline, failRun, recheckWaits, stopRun } from './stop.js';
import { ensureThread, movedOnError, tipOf } from './transcript.js';
import { park } from './waits/parking.js';

/** Temporal has the workflow: the run becomes visible and takes its place in the queues for its locks. */
export function confirmRun(draft: Draft, run: Run, firstExecution: string): void {
  if (run.firstExecution !== null) return;
  run.firstExecution = firstExecution;
  const { tenant, createdAt } = run;
  for (const [name, label] of Object.entries(run.spec.labels)) {
    draft.added('labels').push({ tenant, name, label, createdAt, runId: run.id });
  }
  ensureThread(draft, { tenant, id: run.threadId, mutex: run.mutex });
  enforceDeadline(draft, run);
  if (run.ending) return;
  const { startAt = 0 } = run.spec;
  if (startAt > draft.now) park(run, STEP, { kind: 'start', until: startAt });
  else joinQueues(draft, run);
}

/** The run's `startAt` has come. */
export function joinQueuesLate(draft: Draft, run: Run): void {
  joinQueues(draft, run);
  interruptIfDue(draft, run);
  recheckWaits(draft, run);
}

function joinQueues(draft: Draft, run: Run): void {
  lockResourcesOf(draft, run);
  const refusal = refusalFor(draft, run);
  if (refusal) {
    failRun(draft, run, refusal);
    return;
  }
  if (run.spec.whenBusy === 'interrupt') {
    const ahead = runsQueuedOn(draft, run.tenant, run.threadId);
    // A client cannot tell a misspelt agent or an unfit context, unless a worker has already gone on with the same.
    const request = ({ spec }: Run) => canonical([spec.agent, spec.context ?? null]);
    const isKnown = ahead.some((it) => it.state.turn > 0 && !it.ending && request(it) === request(run));
    if (isKnown) interrupt(draft, run, ahead);
    else run.state.isYetToInterrupt = true;
  }
  if (run.spec.retry) requeueReturned(draft, run, run.spec.retry.returners);
  drawTickets(draft, run);
  recheckWaits(draft, run);
  // The run's input is a new message to the one that has the thread, which might otherwise wait for an answer for ever.
  const first =
    run.kind === 'agent' && run.state.waits[STEP] && firstInQueue(draft, run.tenant, threadLock(run.threadId));
  if (first && first.runId !== run.id) withdrawQuestions(draft, draft.run(first.runId), false);
}

function interrupt(draft: Draft, by: Run, runs: Run[]): void {
  for (const run of runs) stopRun(draft, run, { status: 'aborted', reason: `Interrupted by run ${by.id}.` });
}

/** Why a new run may not even queue. */
export function refusalFor(draft: Draft, run: Run): RunError | undefined {
  const { retry } = run.spec;
  if (retry && (tipOf(draft, run)?.id ?? null) !== retry.tip) return movedOnError(retry.of, run.threadId);
  const closed = run.spec.locks.length > 0 ? closedError(run, resourcesOf(draft, run)) : undefined;
  if (closed || run.spec.whenBusy !== 'reject') return closed;
  const other = firstInQueue(draft, run.tenant, threadLock(run.threadId));
  if (!other) return undefined;
  return {
    code: 'thread_busy',
    message: `Thread ${quote(run.threadId)} is busy with run ${quote(other.runId)}. ${retry ? 'A retry needs it as it was left' : 'Wait for it, or use whenBusy "queue" or "interrupt"'}.`,
  };
}

export interface Opening {
  firstExecution: string;
  execution: string;
  /** What the worker knows of the run's agent: its settings, or why it cannot run it. */
  agent: { budget?: Budget; pauseOn?: PauseOn } | { error: RunError };
  trace?: TraceParent;
}

/** A worker has an execution of the run's workflow. */
export function openExecution(draft: Draft, run: Run, { firstExecution, execution, agent, trace }: Opening): void {
  if (run.state.execution === undefined) {
    run.state.trace ??= trace;
    // Before the run queues, so that a misspelt name interrupts nobody and waits for nothing.
    if ('error' in agent) failRun(draft, run, agent.error);
    else if (!run.ending) Object.assign(run.state, { agentBudget: agent.budget, pauseOn: agent.pauseOn });
  }
  confirmRun(draft, run, firstExecution);
  interruptIfDue(draft, run);
  recheckWaits(draft, run);
  run.state.execution = execution;
}

function interruptIfDue(draft: Draft, run: Run): void {
  if (run.state.isYetToInterrupt && !run.ending) {
    const queue = runsQueuedOn(draft, run.tenant, run.threadId);
    interrupt(draft, run, queue.slice(0, Math.max(queue.indexOf(run), 0)));
  }
  run.state.isYetToInterrupt = undefined;
}

/** The workflow was woken, perhaps as a new execution after a Reset. */
export function refreshRun(draft: Draft, run: Run, execution: string | undefined): void {
  if (run.closedAt === null) run.state.execution = execution;
  // A worker of the first release opens a run without this.
  interruptIfDue(draft, run);
  recheckWaits(draft, run);
}

export const isUnopened = (run: Run | undefined) => run?.state.execution === undefined && run?.closedAt === null;
