import type { ErrorCode } from '../protocol/errors.js';
import { ReinsError } from '../protocol/errors.js';
import type { CompactionReason } from '../protocol/events.js';
import type { Json } from '../protocol/json.js';
import type { Budget, WhenBusy, WhenClosed } from '../protocol/request.js';
import type { Ending, FinishReason, RunKind, RunPause, RunStatus, StatusName } from '../protocol/run.js';
import { quote } from '../protocol/text.js';
import type { Usage } from '../protocol/usage.js';
import type { Phase } from './phases.js';
import type { LastRecord, RefusalSearch, SentRequest } from './sent-request.js';
import type { StoredWait } from './waits/wait.js';

export interface Run {
  tenant: string;
  /** The workflow id, and so unique across tenants. */
  id: string;
  kind: RunKind;
  threadId: string;
  mutex: number;
  rootId: string;
  parentId: string | null;
  taskQueue: string;
  /** The active agent, which a handoff changes. */
  agent: string;
  /** Follows from the rest: see `statusOf`. It is `unconfirmed` until Temporal is known to have the workflow. */
  readonly status: StatusName | 'unconfirmed';
  /** Temporal's id of the first execution. */
  firstExecution: string | null;
  /** The attempt that may take the run's steps. */
  epoch: number;
  /** On a root: rises with every change in its tree. */
  revision: number;
  /** On a root: the cursor of the last event in its tree. */
  cursor: number;
  spec: RunSpec;
  state: RunState;
  /** Only `stopRun` sets it, and only once. */
  readonly ending: Ending | null;
  createdAt: number;
  readonly stoppedAt: number | null;
  closedAt: number | null;
}

/** What was asked for. It does not change. */
export interface RunSpec {
  /** The agent that the run started with. */
  agent: string;
  context?: Json;
  labels: Record<string, string>;
  locks: string[];
  whenBusy: WhenBusy;
  whenClosed?: WhenClosed;
  deadline?: number;
  startAt?: number;
  priority?: number;
  budget?: Budget;
  /** Tells a repeat of a request from another request with the same key. */
  hash: string;
  depth: number;
  /** For a child: the call that it answers. */
  callId?: string;
  /** The ancestors for which this run works in the background, outermost first. */
  taskOwners?: string[];
  retry?: {
    of: string;
    /** Where that run left the thread. */
    tip: string | null;
    /** A stop condition held there. */
    isAnswered?: true;
    /** That run and, if it had no turn, those before it. Any of them may have handed messages back. */
    returners: string[];
  };
  /** For a compaction or a navigation. The `entry` of one that goes to the start of the thread is null. */
  summary?: { instructions?: string; entry?: string | null; summarize?: boolean; tellEffects?: boolean };
}

/** The span that a run's spans go below. */
export interface TraceParent {
  traceId: string;
  spanId: string;
  traceFlags: number;
}

/** How often one piece of a run's work has gone wrong in a row. */
export interface Faults {
  /** A hash of where the run was. */
  position: string;
  errors: number;
  crashes: number;
  /** The epoch of the repeat that has begun and not ended. */
  running?: number;
  lastError?: { epoch: number; message: string; at: number };
}

export interface PauseOn {
  codes: readonly ErrorCode[];
  /** The agent whose `onRunPaused` hook is due. */
  notify?: string;
}

export interface RunState {
  /** Only `enterPhase` sets it. */
  readonly phase: Phase;
  turn: number;
  /** Identifies the last write of a step, which so knows its own commit when the answer to it was lost. */
  lastWrite?: string;
  /** Set from `turn_start` to `turn_end`. */
  openTurn?: {
    usage: Usage;
    /** A cursor, set while there are deltas that a retry has to withdraw. */
    deltasAfter?: number;
    compacted?: CompactionReason;
    /** That compaction kept more than usual, so as to leave out what the model has yet to answer. */
    sparedInput?: true;
    search?: RefusalSearch;
    /** The request, while it is a job at the provider. */
    sent?: SentRequest;
    model?: string;
    /** The provider filtered the answer, or the model refused to give one. */
    isFiltered?: true;
    /** The tools of an external agent's open calls, by id. */
    reported?: Record<string, string>;
  };
  usage: Usage;
  /** The depths of the first and the last entry of the run's input. */
  input?: [first: number, last: number];
  /** The entry with the last message of its input. */
  inputEntry?: string;
  /** The last request that was recorded, which the next one's record builds on. */
  recorded?: LastRecord;
  /** It has been sent a steer or a follow-up. */
  wasSentTo?: true;
  /** The first few of those that a guardrail has refused, or that it has ended without. */
  leftItems?: string[];
  /** Which of the agent's model and fallbacks is in use, and how often it has failed in a row. */
  attempt?: {
    model: number;
    failures: number;
    /** Since when its provider's rate limit has kept the request back, and how many 429s have been waited out. */
    throttledSince?: number;
    throttles?: number;
  };
  retry?: RunStatus['retry'];
  faults?: Record<string, Faults>;
  /** For each tool, how often in a row its worker was lost, and in which turn last. */
  lostCalls?: { tool: string; turn: number; count: number }[];
  repairs?: number;
  /** The turn in which a compaction at the threshold last failed. */
  compactionFailedIn?: number;
  /** What `toolSearch()` had found in entries that are summarised by now. */
  foundTools?: string[];
  /** One of its answers cites something. */
  hasSources?: true;
  /** The run interrupts those ahead of it on its thread as soon as a worker is seen to have its agent. */
  isYetToInterrupt?: true;
  /** On a closed child: the cursor of its end, so that a reader need not search its root's later events for it. */
  endCursor?: number;
  /** On a root: a cursor, set while its tree has emitted data that is not in the transcript yet. */
  dataAfter?: number;
  /** On a root: an external agent in its tree was lost. */
  hasLostAgent?: true;
  /** On a root: the store has lost some of what its tree did. */
  wasRolledBack?: true;
  /** How often the workflow has been woken for approvals and questions, since the step with this epoch, while it could not roll over. */
  busyWakes?: { epoch: number; count: number };
  /** The entry whose text is the run's answer so far. */
  lastAnswer?: string;
  /** An agent with output guardrails has had a turn, so the result takes no text that has not been judged. */
  guardsOutput?: true;
  /** The run has rows among the tickets. Without this they are not even read. */
  hasTickets?: true;
  /** The place that it holds in an agent's `concurrency`. */
  place?: { name: string; agent: string };
  /** Set once the run holds its locks. */
  fence?: number;
  /** What the workflow is parked on, by tool call id or `STEP`. Only `waits/parking.ts` changes it. */
  readonly waits: Readonly<Record<string, StoredWait>>;
  /** Waits that have ended, and how many of them `beforeRun` has seen. */
  resumes: number;
  resumesChecked: number;
  /** Pending in this run and below it. */
  approvals: number;
  questions?: number;
  /** On a root: how many of each its tree has asked. */
  approvalsAsked?: number;
  questionsAsked?: number;
  /** The background tasks whose results the model has yet to be told. */
  tasks?: { id: string; callId: string; tool: string; taskQueue?: string; hasEnded?: true }[];
  tasksStarted?: number;
  /** The last turn after which a stop condition held. If the run goes on, its steps are counted from there. */
  stoppedAfterTurn?: number;
  /** For the loop guard: hashes of calls with their results, and how often each has come. */
  recentCalls?: [string, number][];
  jobs: number;
  /** The agent's own budget, as it was when the run opened or, from a function, when it began. */
  agentBudget?: Budget;
  /** What a resume or a retry has given in place of the request's budget, and of the agent's `maxTurns`. */
  budget?: Budget;
  maxTurns?: number;
  pause?: RunPause;
  /** Somebody has asked for the pause, whether or not an error has too. */
  isPausedByHand?: true;
  pauseOn?: PauseOn;
  /** The descendants that are paused or held. */
  pausedBelow?: string[];
  /** Its next step was held, and has yet to catch up. */
  isBackFromPause?: true;
  /** An external agent has had a turn. */
  hadProcess?: true;
  /** For a root that closed without completing: the thread's tip then. */
  leftAt?: string | null;
  /** In a root: a run of its tree has registered a cleanup. */
  hadCleanup?: true;
  /** A retry has added a follow-up or a repair, and was held before its first turn. */
  hasAskedForMore?: true;
  /** Temporal's id of the execution that last opened the run. Absent until a worker has. */
  execution?: string;
  trace?: TraceParent;
  /** Of the last turn that has ended. */
  model?: string;
  finishReason?: FinishReason;
  lastRefusedSignal?: RunStatus['lastRefusedSignal'];
  /** The workflow was found closed, with this status. */
  orphanedAs?: string;
  isAudited?: true;
  erased?: true;
}

export const hasFailed = ({ ending }: Run) => ending?.status === 'failed' || ending?.status === 'orphaned';

export function runNotFound(id: string): ReinsError {
  return new ReinsError('run_not_found', `There is no run ${quote(id)}. Check the id, the tenant and the store.`);
}

export function assertOpen({ id, ending }: Run): void {
  if (!ending) return;
  throw new ReinsError('run_closed', `Run ${quote(id)} has ended as ${ending.status}. Start a new run on its thread.`);
}
