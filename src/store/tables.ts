import type { ColumnType } from 'kysely';
import type { ModelMessage } from '../protocol/ai-types.js';
import type { EntryBody } from '../protocol/entries.js';
import type { CallOutcome, EventBody, ToolOutput } from '../protocol/events.js';
import type { Json } from '../protocol/json.js';
import type { ModelResponse, ProviderErrorKind } from '../protocol/model.js';
import type { InboxKind } from '../protocol/request.js';
import type { ApprovalStatus, Ending, RunKind, StatusName } from '../protocol/run.js';
import type { Notification } from '../protocol/wire.js';
import type { RunSpec, RunState } from './run-state.js';

/** Written as text by `JSON.stringify`, and parsed on the way out. Free text lives only in such columns. */
type JsonColumn<Value> = ColumnType<Value, null extends Value ? string | null : string, string | null>;
type Optional<Value> = ColumnType<Value | null, Value | null | undefined, Value | null>;

export const jsonColumns = new Set(['spec', 'state', 'ending', 'answer', 'body', 'messages', 'value', 'detail']);

// Times are milliseconds since 1970.
export interface Tables {
  migrations: { version: number };
  meta: { name: 'id' | 'namespace'; setting: string };

  threads: {
    tenant: string;
    id: string;
    /** Serialises all writes to the thread, its runs and their descendants, whose threads inherit it. */
    mutex: number;
    tip: Optional<string>;
    /** The entry that a fork started from. */
    base: Optional<string>;
    agent: Optional<string>;
    /** For a sub-agent's thread, the thread of the root run. */
    ownerThread: Optional<string>;
    createdAt: number;
    updatedAt: number;
  };

  entries: {
    tenant: string;
    id: string;
    /** Null once its thread is deleted while a fork still shares the entry. */
    threadId: string | null;
    parentId: string | null;
    runId: string;
    depth: number;
    floor: number;
    body: JsonColumn<EntryBody>;
    createdAt: number;
  };

  runs: {
    tenant: string;
    /** The workflow id, and so unique across tenants. */
    id: string;
    kind: RunKind;
    threadId: string;
    mutex: number;
    rootId: string;
    parentId: string | null;
    taskQueue: string;
    agent: string;
    /** `unconfirmed` until Temporal is known to have the workflow. */
    status: StatusName | 'unconfirmed';
    /** Temporal's id of the first execution. */
    firstExecution: string | null;
    /** The attempt that may take the run's steps. */
    epoch: number;
    /** On a root: rises with every change in its tree. */
    revision: number;
    /** On a root: the cursor of the last event in its tree. */
    cursor: number;
    spec: JsonColumn<RunSpec>;
    state: JsonColumn<RunState>;
    ending: JsonColumn<Ending | null>;
    createdAt: number;
    stoppedAt: number | null;
    closedAt: number | null;
  };

  /** What is too large to rewrite with a run's row. */
  runContents: {
    tenant: string;
    runId: string;
    /** The input, until it enters the transcript. */
    messages: JsonColumn<ModelMessage[] | null>;
    answer: JsonColumn<{ text: string; output?: Json } | null>;
  };

  labels: { tenant: string; name: string; label: string; createdAt: number; runId: string };

  events: {
    tenant: string;
    rootId: string;
    cursor: number;
    runId: string;
    type: EventBody['type'];
    body: JsonColumn<EventBody>;
    createdAt: number;
  };

  calls: {
    tenant: string;
    id: string;
    runId: string;
    turn: number;
    position: number;
    tool: string;
    /** `proposed` until vetted, `claimed` while its effect may be under way, `waiting` on a job or a child. */
    stage: 'proposed' | 'gated' | 'ready' | 'claimed' | 'waiting' | 'finished';
    epoch: number;
    attempts: number;
    detail: JsonColumn<CallDetail>;
    answer: JsonColumn<{ outcome: CallOutcome; output: ToolOutput } | null>;
    /** The tool's whole result. */
    value: JsonColumn<Json>;
  };

  approvals: {
    tenant: string;
    rootId: string;
    number: number;
    runId: string;
    callId: string;
    agent: string;
    tool: string;
    status: ApprovalStatus;
    detail: JsonColumn<ApprovalDetail>;
    /** 1 if the decision covers the tool from now on. */
    remember: 0 | 1;
    createdAt: number;
    expiresAt: number | null;
    closedAt: number | null;
  };

  inbox: {
    tenant: string;
    id: string;
    threadId: string;
    position: number;
    kind: InboxKind;
    /** While queued, the run that it was sent to, if any. Afterwards, the run that took or returned it. */
    runId: string | null;
    status: 'queued' | 'delivered' | 'returned' | 'withdrawn';
    messages: JsonColumn<ModelMessage[]>;
    createdAt: number;
  };

  jobs: {
    tenant: string;
    id: string;
    runId: string;
    /** Null for a deferred model request. */
    callId: string | null;
    token: string;
    taskQueue: string;
    stage: 'intended' | 'running' | 'done' | 'failed' | 'unknown' | 'cancelling' | 'cancelled';
    detail: JsonColumn<JobDetail>;
    answer: JsonColumn<JobAnswer | null>;
    /** When the sweeper may try the cancel again. */
    retryAt: number | null;
  };

  cleanups: {
    tenant: string;
    id: string;
    runId: string;
    position: number;
    taskQueue: string;
    detail: JsonColumn<{ agent: string; name: string; data: Json }>;
    /** Set for a cleanup that was registered after its run closed: when the sweeper takes it over. */
    retryAt: number | null;
  };

  /** The results of `ctx.once()`. While `value` is null, somebody is computing it until `leasedUntil`. */
  memos: {
    tenant: string;
    rootId: string;
    name: string;
    value: JsonColumn<{ result?: Json } | null>;
    leasedUntil: number;
  };

  /** `name` is `thread:<id>` or `resource:<key>`. */
  resources: {
    tenant: string;
    name: string;
    fence: number;
    closedAs: Optional<'done' | 'cancelled'>;
    /** Set while the resource is blocked. */
    detail: JsonColumn<{ reason: string } | null>;
  };

  locks: { tenant: string; name: string; runId: string; ticket: number; held: 0 | 1 };

  budgets: { tenant: string; name: string; tokens: number; usd: number };

  /** What Temporal has to be told about a committed write. A row stays until it has been. */
  outbox: { tenant: string; id: string; taskQueue: string; body: JsonColumn<Message>; createdAt: number };
}

export type Message = { signal: 'wake' | 'abort'; runId: string } | { notify: Notification };

export interface CallDetail {
  agent: string;
  /** The call's id in the transcript. */
  transcriptId: string;
  input: Json;
  /** Why the call cannot run, as far as its request shows. */
  problem?: string;
  /** A person changed the arguments. */
  edited?: true;
  progress?: Json;
  /** Until when the attempt that runs the tool counts as alive. */
  leasedUntil?: number;
  /** The agent that takes over if the call succeeds. */
  handoff?: string;
  childId?: string;
  jobId?: string;
}

export interface ApprovalDetail {
  input: Json;
  note?: string;
  /** The run that asked, and its ancestors. */
  lineage: string[];
  /** The agent whose `onApprovalClosed` hook is due. */
  notify?: string;
  editedInput?: Json;
  reason?: string;
  by?: string;
  /** Identifies the signal that decided, so that handling it twice is no conflict. */
  signal?: string;
}

export interface JobDetail {
  agent: string;
  tool?: string;
  /** The model that a deferred request went to, which a hook may have chosen. */
  modelId?: string;
  handle?: Json;
  expiresAt: number;
  polled: boolean;
  cancelAttempts?: number;
}

export type JobAnswer = { result: Json } | { response: ModelResponse } | { error: string; kind?: ProviderErrorKind };
