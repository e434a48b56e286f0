import type { Selectable } from 'kysely';
import { ReinsError } from '../protocol/errors.js';
import type { CompactionReason } from '../protocol/events.js';
import type { Json } from '../protocol/json.js';
import type { Budget, WhenBusy } from '../protocol/request.js';
import type { RunStatus } from '../protocol/run.js';
import { quote } from '../protocol/text.js';
import { noUsage, type Usage } from '../protocol/usage.js';
import type { Wait } from '../protocol/wire.js';
import type { Tables } from './tables.js';

export type Run = Selectable<Tables['runs']>;

/** What was asked for. It does not change. */
export interface RunSpec {
  /** The agent that the run started with. */
  agent: string;
  context?: Json;
  labels: Record<string, string>;
  locks: string[];
  whenBusy: WhenBusy;
  deadline?: number;
  budget?: Budget;
  /** Tells a repeat of a request from another request with the same key. */
  hash: string;
  depth: number;
  /** For a child: the call that it answers. */
  callId?: string;
  /** For a compaction or a navigation. */
  summary?: { instructions?: string; entry?: string; summarize?: boolean };
}

/** The span that a run's spans go below. */
export interface TraceParent {
  traceId: string;
  spanId: string;
  traceFlags: number;
}

/** A summary in the making. A long transcript is folded in piece by piece. */
export interface Summarising {
  name: 'summarising';
  purpose: CompactionReason | 'navigation';
  /** The hook has had its say. */
  decided: boolean;
  /** For a compaction, the depth at which its tail starts. */
  floor?: number;
  summary: string;
  /** How much of the rendered transcript the summary covers, and how much the next request adds. */
  offset: number;
  pieceLength?: number;
}

/** Where a run is. A step reads this, so any worker can carry on from it. */
export type Phase =
  | { name: 'opening' }
  | { name: 'requesting'; job?: { id: string; prompt: string; offered: string[] } }
  | { name: 'tools' }
  | { name: 'answered' }
  | { name: 'external'; isGone?: true }
  | Summarising;

export interface RunState {
  phase: Phase;
  turn: number;
  /** Set from `turn_start` to `turn_end`. */
  openTurn?: {
    usage: Usage;
    /** A cursor, set while there are deltas that a retry has to withdraw. */
    deltasAfter?: number;
    /** The last batch of deltas that was written. */
    lastBatch?: string;
    compacted?: CompactionReason;
    /** The tools of an external agent's open calls, by id. */
    reported?: Record<string, string>;
  };
  usage: Usage;
  /** Which of the agent's model and fallbacks is in use, and how often it has failed in a row. */
  attempt?: { model: number; failures: number };
  retry?: RunStatus['retry'];
  repairs?: number;
  /** The entry whose text is the run's answer so far. */
  lastAnswer?: string;
  /** Set once the run holds its locks. */
  fence?: number;
  /** What the workflow is parked on. */
  waits: Record<string, Wait>;
  /** Waits that have ended, and how many of them `beforeRun` has seen. */
  resumes: number;
  resumesChecked: number;
  /** Pending in this run and below it. */
  approvals: number;
  /** On a root: how many approvals its tree has asked for. */
  approvalsAsked?: number;
  jobs: number;
  /** The agent's own budget, as it was when the run opened. */
  agentBudget?: Budget;
  /** Temporal's id of the execution that last opened the run. Absent until a worker has. */
  execution?: string;
  trace?: TraceParent;
  /** The last model used, for the Temporal UI. */
  model?: string;
  lastRefusedSignal?: RunStatus['lastRefusedSignal'];
  /** The workflow was found closed, with this status. */
  orphanedAs?: string;
  isAudited?: true;
  erased?: true;
}

export function initialState(): RunState {
  return {
    phase: { name: 'opening' },
    turn: 0,
    usage: noUsage,
    waits: {},
    resumes: 0,
    resumesChecked: 0,
    approvals: 0,
    jobs: 0,
  };
}

export function statusOf({ firstExecution, ending, closedAt, state }: Run): Run['status'] {
  if (ending && closedAt !== null) return ending.status;
  if (firstExecution === null) return 'unconfirmed';
  if (ending) return 'stopping';
  if (state.fence === undefined || state.execution === undefined) return 'queued';
  if (state.approvals > 0) return 'awaiting_approval';
  return state.jobs > 0 ? 'awaiting_job' : 'running';
}

/** Ends the wait under `key`, if there is one. */
export function endWait({ state }: Run, key: string): void {
  if (!Object.hasOwn(state.waits, key)) return;
  delete state.waits[key];
  state.resumes++;
}

export function assertOpen({ id, ending }: Run): void {
  if (!ending) return;
  throw new ReinsError('run_closed', `Run ${quote(id)} has ended as ${ending.status}. Start a new run on its thread.`);
}
