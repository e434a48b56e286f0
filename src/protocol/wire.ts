import type { CallOutcome } from './events.js';
import type { Json } from './json.js';
import type { TemporalPriority } from './priority.js';
import type { Ending, Outcome, RunError, RunKind, RunResult, RunStatus } from './run.js';
import type { Usage } from './usage.js';

// What passes through Temporal. Recorded histories hold these shapes, so a change must keep old ones readable.

export const workflowTypes = {
  agent: 'agentRun',
  compaction: 'compactThread',
  navigation: 'navigateThread',
} as const satisfies Record<RunKind, string>;
export const SWEEP_WORKFLOW = 'reinsSweep';
export const RECOVER_WORKFLOW = 'reinsRecover';
export const NOTIFY_WORKFLOW = 'reinsNotify';
export const WAIT_FOR_TASKS = 'wait_for_tasks';
export const TASK_WORKFLOW = 'reinsTask';

export const taskWorkflowId = (callId: string) => `reins-task-${callId}`;

/** Stopping, settling and sweeping have a task queue of their own beside each of Reins's, so that they wait for no work. */
export const controlQueueOf = (taskQueue: string) => `reins-control-${taskQueue}`;

export type ControlSignal = 'steer' | 'followUp' | 'approve' | 'deny' | 'answer' | 'resume' | 'pause' | 'abort';
/** Says only that the store has news. It is always safe to send. */
export const WAKE_SIGNAL = 'wake';
export const STATUS_QUERY = 'status';

export const searchAttributes = {
  agent: 'ReinsAgent',
  status: 'ReinsStatus',
  thread: 'ReinsThread',
  tenant: 'ReinsTenant',
} as const;

/** A payload that nobody has decoded yet. `null` stands for one that is not JSON-encoded, or for several. */
export type RawPayload = { json: string } | 'none' | null;

/** The worker's settings that the workflow needs. They are fixed in history when an execution opens. */
export interface WorkflowSettings {
  heartbeatMs: number;
  rolloverEvents: number;
  searchAttributes: boolean;
  /** The id of the store that has the run. */
  store?: string;
  /** For its activities and children. Whoever started the workflow may not have given it. */
  priority?: TemporalPriority;
  consoleUrl?: string;
}

/** How often a call has been claimed, which is just before its tool runs. With 0 it says only that the call exists. */
export interface Claim {
  id: string;
  attempts: number;
}

/** What a workflow has seen of the store. By it an activity tells another store, and one that has gone back in time. */
export interface Seen {
  store?: string;
  revision?: number;
  /** The turn that its run has reached. */
  turn?: number;
  /** Those that earlier activities have made of calls that this one could run. */
  claims?: Claim[];
  /** When the work was first passed on, if it has been scheduled anew since. */
  passedOnAt?: number;
  /** Set by the workflow of a background task. Any other has its run's id. */
  task?: { runId: string; callId: string };
}

/** What the workflow needs to know of a wait, whatever its kind. */
export interface Parked {
  /** When to look again without being woken. */
  until?: number;
  /** What to poll meanwhile. */
  poll?: 'job' | 'child' | 'locks';
}

/** The Temporal UI passes a run's details to a frame in its URL, so they have to be short. */
export const APPROVALS_SHOWN = 5;
/** The most characters that the preview of an approval's or a question's arguments has, for the sake of their names. */
export const LONGEST_ARGUMENTS = 2000;

/** The key in `View.waits` for a wait of the run itself. Other keys are tool call ids. */
export const STEP = 'step';

/** The part of a run's status that never changes, and so enters history once. */
export type RunFacts = Pick<RunStatus, 'id' | 'kind' | 'thread' | 'tenant' | 'parentId' | 'labels' | 'createdAt'>;

/** All that the workflow knows of its run's progress. */
export interface View {
  /** Orders views, which can arrive out of order. */
  revision: number;
  status: Omit<RunStatus, keyof RunFacts | 'questions' | 'tasks'> & Partial<Pick<RunStatus, 'questions'>>;
  /** What the next step does, for the Temporal UI. */
  label: string;
  waits: Record<string, Parked>;
  /** The open background tasks. */
  tasks?: PlannedTask[];
  /** The approvals and questions of sub-agents or an external agent are left out: the workflow no longer hears of them. */
  hidesApprovals?: true;
  /** The first few messages that the model has yet to be given or, once the run has closed, never was. */
  undelivered?: string[];
}

/** For people who read the history. With `previews: false` it has neither `input` nor `result`. */
export interface CallReport {
  tool: string;
  input?: Json;
  outcome: CallOutcome;
  result?: string;
}

/** What the activities that do a run's work say besides. `revision` is the last that they committed, which may be later than their view's. */
export interface WorkReport {
  revision?: number;
  /** The calls that have ended in it, and how many more have that are not listed. */
  ended?: CallReport[];
  moreEnded?: number;
}

export interface PlannedCall {
  id: string;
  tool: string;
  taskQueue?: string;
}

export type PlannedTask = PlannedCall & { task: string };

export interface TaskRequest {
  runId: string;
  call: PlannedTask;
  settings: WorkflowSettings;
  revision: number;
  /** That of an earlier workflow, which took the task to an end that the store does not show. */
  claim?: Claim;
}

/** `claim` is the last that the step has made, of an inline call. */
export type StepResult = WorkReport & { claim?: Claim } & (
    | { next: 'step'; view: View }
    | { next: 'tools'; view: View; calls: PlannedCall[]; inOrder?: true }
    | { next: 'settle' }
  );

/** `attempts` is that of the call's claim, if the activity knows of one. */
export type CallResult = WorkReport & { view?: View; attempts?: number } & (
    | { next: 'finished' }
    | { next: 'wait' }
    | { next: 'retry'; afterMs: number }
    | { next: 'child'; id: string; agent: string; request: Json }
  );

export type OpenResult =
  | { refused: RunError }
  | { refused?: undefined; facts: RunFacts; view: View; settings: WorkflowSettings; deadline?: number };

/** What an execution hands to the next when it continues as new. */
export interface Continuation {
  /** How many of each signal have arrived since the first execution. */
  continued: { [Name in ControlSignal]?: number };
}

/** What a run's workflow returns. The store has the whole result. */
export interface RunSummary {
  id: string;
  status: Outcome;
  /** Clipped, and empty with `previews: false`. */
  text: string;
  /** Left out if it is large, and with `previews: false`. */
  output?: Json;
  error?: RunError;
  reason?: string;
  /** The first few steers and follow-ups that never reached the model. */
  neverDelivered?: string[];
  usage: Usage;
}

export interface Notification {
  runId: string;
  agent: string;
  hook:
    | 'onApprovalRequested'
    | 'onApprovalClosed'
    | 'onQuestionAsked'
    | 'onQuestionClosed'
    | 'onRunPaused'
    | 'onRunEnd';
  approval?: string;
  question?: string;
  /** Of the `paused` event. */
  cursor?: number;
}

export interface SweepReport {
  /** Open runs that Temporal was asked about. */
  checked: number;
  /** Runs that this pass found dead and had settled. */
  recovered: string[];
  /** Runs that Temporal gave no answer for. They are left alone. */
  unknown: number;
  /** Signals and notifications that were sent again. */
  resent: number;
  jobsCancelled: number;
  pruned: number;
}

export interface Settled extends WorkReport {
  summary: RunSummary;
  view: View;
}

/** The activities, as the workflows see them. Every one can be repeated. */
export interface Activities {
  reinsOpen(request: { kind: RunKind; payload: RawPayload; execution: string }, seen?: Seen): Promise<OpenResult>;
  reinsRefresh(seen?: Seen): Promise<View>;
  /** `nth` counts the signals of this name in the execution, and `key` those since the first execution. */
  reinsSignal(
    signal: { name: ControlSignal; payload: RawPayload; key: string; nth?: number },
    seen?: Seen,
  ): Promise<View>;
  /** For a task's workflow, it cancels only that task. */
  reinsStop(ending: Ending, seen?: Seen): Promise<View>;
  reinsStep(seen?: Seen): Promise<StepResult>;
  reinsTool(callId: string, seen?: Seen): Promise<CallResult>;
  /** Fails, retryably, until the wait is over. */
  reinsPoll(key: string, seen?: Seen): Promise<View>;
  /** Settles a run that needs nothing but store writes, and otherwise returns null. */
  reinsSettleQuickly(seen?: Seen): Promise<Settled | null>;
  reinsSettle(seen?: Seen): Promise<Settled>;
  /** Fails, retryably, until the run has closed. Null if no worker ever opened it. */
  reinsResult(runId: string): Promise<RunResult | null>;
  reinsSettleOrphan(runId: string, seen?: Seen): Promise<void>;
  reinsSweepQueue(): Promise<SweepReport>;
  reinsDeliver(notification: Notification, seen?: Seen): Promise<void>;
}

export function deadlineEnding(deadline: number): Ending {
  const message = `The run passed its deadline of ${new Date(deadline).toISOString()}.`;
  return { status: 'failed', error: { code: 'deadline_exceeded', message } };
}
