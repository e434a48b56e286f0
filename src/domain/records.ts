import type { Finding } from '../protocol/effects.js';
import type { CallOutcome, ToolOutput } from '../protocol/events.js';
import type { Json } from '../protocol/json.js';
import type { ModelResponse, ProviderErrorKind } from '../protocol/model.js';
import type { InFlight } from '../protocol/pause.js';
import type { Question, QuestionStatus } from '../protocol/question.js';
import type { InboxKind } from '../protocol/request.js';
import type { ApprovalStatus } from '../protocol/run.js';
import type { SentMessage } from '../protocol/ui.js';
import type { Charge, Ticket } from './limits/records.js';
import type { Run } from './run.js';

// Times are milliseconds since 1970.

/** What a transition can read, and change in place. */
export interface Records {
  runs: Run;
  calls: Call;
  approvals: ApprovalRecord;
  questions: QuestionRecord;
  inbox: InboxRecord;
  jobs: JobRecord;
  cleanups: Cleanup;
  memos: Memo;
  resources: Resource;
  locks: LockTicket;
  tickets: Ticket;
  pauses: PauseRecord;
}

/** What identifies a record of each kind, and which of its fields are written back. */
export const recordFields = {
  runs: {
    key: ['id'],
    changing: [
      'agent',
      'status',
      'firstExecution',
      'epoch',
      'revision',
      'cursor',
      'state',
      'ending',
      'stoppedAt',
      'closedAt',
    ],
  },
  calls: { key: ['id'], changing: ['stage', 'epoch', 'attempts', 'detail', 'answer', 'value', 'unclipped'] },
  approvals: { key: ['rootId', 'number'], changing: ['status', 'remember', 'closedAt', 'detail'] },
  questions: { key: ['rootId', 'number'], changing: ['status', 'closedAt', 'detail'] },
  inbox: { key: ['id'], changing: ['status', 'runId'] },
  jobs: { key: ['id'], changing: ['stage', 'retryAt', 'detail', 'answer'] },
  cleanups: { key: ['id'], changing: [] },
  memos: { key: ['rootId', 'name'], changing: ['value', 'leasedUntil'] },
  resources: { key: ['tenant', 'name'], changing: ['fence', 'closedAs', 'detail'] },
  locks: { key: ['runId', 'name'], changing: ['held'] },
  tickets: { key: ['id'], changing: [] },
  pauses: { key: ['id'], changing: ['liftedAt', 'detail'] },
} as const satisfies { [Table in keyof Records]: Record<'key' | 'changing', (keyof Records[Table])[]> };

export interface Call {
  tenant: string;
  id: string;
  runId: string;
  turn: number;
  position: number;
  tool: string;
  /** `proposed` until vetted, `claimed` while its effect may be under way, `waiting` while it is parked. */
  readonly stage: 'proposed' | 'gated' | 'ready' | 'claimed' | 'waiting' | 'finished';
  /** The attempt that claimed it last. */
  epoch: number;
  attempts: number;
  detail: CallDetail;
  answer: { outcome: CallOutcome; output: ToolOutput } | null;
  /** The tool's whole result. It may be large, so it is written but not loaded. */
  value?: Json;
  /** The text of a clipped result, where `toModelOutput` made that from `value`. It is not loaded either. */
  unclipped?: string;
}

export interface CallDetail {
  agent: string;
  /** The call's id in the transcript. */
  transcriptId: string;
  input: Json;
  /** Why the call cannot run, as far as its request shows. */
  problem?: string;
  /** The answer ran out of tokens, so calls that belong with this one may be missing. */
  isCutOff?: true;
  /** The worker whose rules cleared the call. Another may have newer ones. */
  clearedBy?: string;
  /** A person changed the arguments. */
  edited?: true;
  progress?: Json;
  /** Identifies its last report of progress or data, so that writing that twice emits one event. */
  progressId?: string;
  /** The call whose remembered approval let this one run. */
  coveredBy?: string;
  /** When it was first claimed. */
  startedAt?: number;
  /** Its tool had a `reconcile` when it was claimed. */
  reconciles?: true;
  /** Why its last attempt gave it up without a result. */
  doubt?: string;
  findings?: Finding[];
  /** Until when the attempt that runs the tool counts as alive. */
  leasedUntil?: number;
  /** How many of its attempts gave their claim back in order. */
  released?: number;
  /** What it has been charged by rate limits, until it is known to have reached its service. */
  charges?: Charge[];
  /** The agent that takes over if the call succeeds. */
  handoff?: string;
  childId?: string;
  jobId?: string;
  /** The number of the question that it has asked. */
  question?: number;
  /** The id of the background task that it has become. */
  task?: string;
  isCancelled?: true;
  /** The model has seen only the start of its result. */
  isClipped?: true;
}

/** An approval or a question. */
export interface Asked {
  tenant: string;
  rootId: string;
  number: number;
  runId: string;
  callId: string;
  agent: string;
  tool: string;
  detail: {
    input: Json;
    request?: string;
    said?: string;
    /** The run that asked, and its ancestors. */
    lineage: string[];
    /** The agent whose hook is due when it closes. */
    notify?: string;
    by?: string;
    /** Identifies the signal that closed it, so that handling that twice is no conflict. */
    signal?: string;
  };
  createdAt: number;
  expiresAt: number | null;
  closedAt: number | null;
}

export interface ApprovalRecord extends Asked {
  readonly status: ApprovalStatus;
  /** `schema` is the JSON Schema of the tool's arguments, to check an edit against. */
  detail: Asked['detail'] & { note?: string; schema?: object; editedInput?: Json; reason?: string };
  /** 1 if the decision covers the tool from now on. */
  remember: 0 | 1;
}

export interface QuestionRecord extends Asked {
  readonly status: QuestionStatus;
  /** A message to any of the runs in `withdrawnBy` withdraws it. */
  detail: Asked['detail'] & Pick<Question, 'note' | 'schema' | 'value' | 'error'> & { withdrawnBy: string[] };
}

export interface InboxRecord {
  tenant: string;
  id: string;
  threadId: string;
  position: number;
  kind: InboxKind;
  /** While queued, the run that it was sent to, if any. Afterwards, the run that took or returned it. */
  runId: string | null;
  readonly status: 'queued' | 'delivered' | 'returned' | 'withdrawn';
  messages: SentMessage[];
  createdAt: number;
}

export interface JobRecord {
  tenant: string;
  id: string;
  runId: string;
  /** Null for a deferred model request. */
  callId: string | null;
  token: string;
  taskQueue: string;
  readonly stage: 'intended' | 'running' | 'done' | 'failed' | 'unknown' | 'cancelling' | 'cancelled';
  detail: {
    agent: string;
    tool?: string;
    /** The model that a deferred request went to, which a hook may have chosen. */
    modelId?: string;
    handle?: Json;
    expiresAt: number;
    polled: boolean;
    cancelAttempts?: number;
  };
  answer: JobAnswer | null;
  /** When the sweeper may try the cancel again. */
  retryAt: number | null;
}

export type JobAnswer =
  | { result: Json }
  | { response: ModelResponse }
  | { error: string; kind?: ProviderErrorKind; mayBlameContent?: boolean };

export interface Cleanup {
  tenant: string;
  id: string;
  runId: string;
  position: number;
  taskQueue: string;
  /**
   * `by` is the sub-agent's run that registered it, where it is left to the root. It `isInOnce` if a value of
   * `ctx.once()` was being computed as it was registered.
   */
  detail: { agent: string; name: string; data: Json; by?: string; isInOnce?: true };
  /** Set for a cleanup that was registered after its run closed: when the sweeper takes it over. */
  retryAt: number | null;
}

/** A result of `ctx.once()`. While `value` is null, somebody is computing it until `leasedUntil`. */
export interface Memo {
  tenant: string;
  rootId: string;
  name: string;
  /** It `lasts` until a cleanup that may be for it has run. Until then a retry can have it too. */
  value: { result?: Json; lasts?: boolean } | null;
  leasedUntil: number;
}

export interface Resource {
  tenant: string;
  /** `thread:<id>` or `resource:<key>`. */
  name: string;
  fence: number;
  closedAs: 'done' | 'cancelled' | null;
  /** Set while the resource is blocked. */
  detail: { reason: string } | null;
}

/** A run's place in the queue for one resource. */
export interface LockTicket {
  tenant: string;
  name: string;
  runId: string;
  ticket: number;
  held: 0 | 1;
}

/** An emergency stop. */
export interface PauseRecord {
  tenant: string;
  id: string;
  agent: string | null;
  toolName: string | null;
  createdAt: number;
  liftedAt: number | null;
  detail: { by?: string; reason?: string; resumedBy?: string; resumeReason?: string; caught: Caught[] };
}

/** Work that a pause found in flight. A request is known by the cursor that its tree had reached. */
export type Caught = Omit<InFlight, 'outcome'> & { rootId: string; cursor: number };
