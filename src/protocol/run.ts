import { z } from 'zod';
import type { ModelMessage } from './ai-types.js';
import { errorCodes } from './errors.js';
import type { Json } from './json.js';
import { askerShape, questionSchema } from './question.js';
import { inboxKindSchema } from './request.js';
import { sourceSchema } from './sources.js';
import { noUsage, type Usage } from './usage.js';

const json = z.unknown() as z.ZodType<Json>;
const time = z.iso.datetime();
const counters = Object.fromEntries(Object.keys(noUsage).map((key) => [key, z.number()]));
export const usageSchema = z.object({
  ...counters,
  unpricedRequests: z.number().optional(),
}) as unknown as z.ZodType<Usage>;

/** Why a turn ended: the model's reason, or `aborted` or `error` if it gave no answer. */
export const finishReasonSchema = z.enum([
  'stop',
  'length',
  'content-filter',
  'tool-calls',
  'paused',
  'other',
  'aborted',
  'error',
]);
export type FinishReason = z.output<typeof finishReasonSchema>;

export const outcomeSchema = z.enum(['completed', 'failed', 'aborted', 'orphaned']);
export type Outcome = z.output<typeof outcomeSchema>;

export const statusNameSchema = z.enum([
  'queued',
  'running',
  'awaiting_approval',
  'awaiting_answer',
  'awaiting_job',
  'sleeping',
  'paused',
  'stopping',
  ...outcomeSchema.options,
]);
export type StatusName = z.output<typeof statusNameSchema>;

const runKindSchema = z.enum(['agent', 'compaction', 'navigation']);
export type RunKind = z.output<typeof runKindSchema>;

const errorSchema = z.object({ code: z.enum(errorCodes), message: z.string() });
export type RunError = z.output<typeof errorSchema>;

/** How a run ends. It is written once, and from then on nothing new starts. */
export interface Ending {
  status: Outcome;
  error?: RunError;
  reason?: string;
  by?: string;
}

export const approvalStatusSchema = z.enum(['pending', 'approved', 'denied', 'expired', 'cancelled']);
export type ApprovalStatus = z.output<typeof approvalStatusSchema>;

export const approvalSchema = z.object({
  /** `a1`, `a2`, …: unique in a run and its children. */
  id: z.string(),
  ...askerShape,
  /** Why a person is asked, if the agent's `toolApproval` said. */
  note: z.string().optional(),
  status: approvalStatusSchema,
  requestedAt: time,
  expiresAt: time.optional(),
  closedAt: time.optional(),
  by: z.string().optional(),
  reason: z.string().optional(),
  editedInput: json.optional(),
  remember: z.boolean().optional(),
});
export type Approval = z.output<typeof approvalSchema>;

export const inboxItemSchema = z.object({
  id: z.string(),
  kind: inboxKindSchema,
  text: z.string(),
  messages: z.array(z.unknown()) as z.ZodType<ModelMessage[]>,
  createdAt: time,
});
export type InboxItem = z.output<typeof inboxItemSchema>;

export const warningSchema = z.object({
  code: z.enum([
    'cleanup_failed',
    'compaction_failed',
    'guardrail_tripped',
    'hook_failed',
    'job_cancel_failed',
    'part_omitted',
    'possible_orphan',
    'signal_refused',
    'tool_choice_ignored',
  ]),
  message: z.string(),
});
export type Warning = z.output<typeof warningSchema>;

const runPauseSchema = z.object({
  at: time,
  by: z.string().optional(),
  reason: z.string().optional(),
  /** Set if `pauseOn` has paused the run in place of failing it. */
  error: errorSchema.optional(),
});
/** A pause of one run. */
export type RunPause = z.output<typeof runPauseSchema>;

export const runInfoSchema = z.object({
  id: z.string(),
  kind: runKindSchema,
  status: statusNameSchema,
  /** The active agent, which a handoff changes. */
  agent: z.string(),
  thread: z.string(),
  tenant: z.string(),
  parentId: z.string().optional(),
  /** The run that this one goes on from. */
  retryOf: z.string().optional(),
  labels: z.record(z.string(), z.string()),
  turn: z.number(),
  /** Includes the run's descendants. */
  usage: usageSchema,
  createdAt: time,
  closedAt: time.optional(),
  error: errorSchema.optional(),
});
/** A run as lists show it. */
export type RunInfo = z.output<typeof runInfoSchema>;

export const runStatusSchema = runInfoSchema.extend({
  /** Pending requests of the run and its descendants. */
  approvals: z.array(approvalSchema),
  questions: z.array(questionSchema),
  /** The run's open background tasks. */
  tasks: z.array(z.object({ id: z.string(), toolCallId: z.string(), tool: z.string() })).optional(),
  /** Set while the run waits to repeat a model request, or repeats work that ended in an unexpected error. */
  retry: z.object({ attempt: z.number(), at: time, message: z.string() }).optional(),
  /** Set while the run itself is paused, by hand or for an error. An emergency stop shows in `waitingFor`. */
  pause: runPauseSchema.optional(),
  /** The locks, limits, tasks or pauses that the run is waiting for, or its time to start or to wake. */
  waitingFor: z.array(z.string()).optional(),
  lastRefusedSignal: z.object({ signal: z.string(), message: z.string(), at: time }).optional(),
  /** The cursor of the latest event. */
  cursor: z.number(),
});
export type RunStatus = z.output<typeof runStatusSchema>;

export const runResultSchema = z.object({
  id: z.string(),
  status: outcomeSchema,
  /** The last answer. After an abort in the middle of a stream, the partial text. */
  text: z.string(),
  output: json.optional(),
  error: errorSchema.optional(),
  reason: z.string().optional(),
  agent: z.string(),
  thread: z.string(),
  turns: z.number(),
  /** Of the last turn. `length` means that `text` was cut off by the limit on output tokens. */
  finishReason: finishReasonSchema.optional(),
  /** The model of the last turn, such as `openai.responses/gpt-5`. */
  model: z.string().optional(),
  /** What the run's answers cite. Output guardrails do not judge these, so with any there are none. */
  sources: z.array(sourceSchema).optional(),
  usage: usageSchema,
  /** Steers and follow-ups that an abort kept from being delivered. */
  returned: z.array(inboxItemSchema),
  /** The run's input, if it never reached the transcript. An input that tripped a guardrail does not come back. */
  undeliveredInput: (z.array(z.unknown()) as z.ZodType<ModelMessage[]>).optional(),
  /** What went wrong without changing the outcome: the first hundred. */
  warnings: z.array(warningSchema),
});
export type RunResult<Output = Json> = Omit<z.output<typeof runResultSchema>, 'output'> & { output?: Output };

export type Withdrawal = 'cancelled' | 'already_consumed' | 'not_found';

export interface ResourceStatus {
  key: string;
  /** The fence number of the latest holder, or 0. */
  fence: number;
  holder?: string;
  /** In the order in which they will get it. */
  waiters: string[];
  closed?: 'done' | 'cancelled';
  blocked?: { reason: string };
}

export interface Page<Item> {
  items: Item[];
  /** Pass this as `after` for the next page. Absent on the last. */
  next?: string;
}
