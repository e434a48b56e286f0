import { z } from 'zod';
import { callOutcomeSchema, toolEffectSchema } from '../protocol/effects.js';
import type { EventBody, RunEvent } from '../protocol/events.js';
import { budgetInfoSchema, limitInfoSchema, lockInfoSchema } from '../protocol/in-force.js';
import { inputSchema, toolOutputSchema } from '../protocol/messages.js';
import { pauseReceiptSchema, pauseRequestSchema, pauseSchema, resumptionSchema } from '../protocol/pause.js';
import { threadInfoSchema } from '../protocol/queries.js';
import { answerSchema, questionSchema } from '../protocol/question.js';
import {
  abortSchema,
  decisionSchema,
  inboxKindSchema,
  resumeSchema,
  retryRequestSchema,
  runRequestSchema,
  whenBusySchema,
} from '../protocol/request.js';
import {
  approvalSchema,
  inboxItemSchema,
  runInfoSchema,
  runResultSchema,
  runStatusSchema,
  usageSchema,
  warningSchema,
} from '../protocol/run.js';
import { sentRequestSchema, turnPageSchema } from '../protocol/turns.js';
import { dataPartSchema } from '../protocol/ui.js';
import { problemSchema } from './problem.js';

const text = z.string();
const count = z.int();
const summaryOutcome = z.enum(['completed', 'declined', 'stopped']);

const callEnd = {
  toolCallId: text,
  tool: text,
  outcome: callOutcomeSchema,
  output: toolOutputSchema,
};

const pausing = { by: text.optional(), reason: text.optional(), pauseId: text.optional(), toolCallId: text.optional() };

type FieldsOf<Type> = Exclude<keyof Extract<EventBody, { type: Type }>, 'type'>;

// The compiler refuses this table if it lacks an event or a field.
const eventFields: { [Type in RunEvent['type']]: Record<FieldsOf<Type>, z.ZodType> } = {
  run_start: { agent: text, thread: text, parentId: text.optional(), retryOf: text.optional() },
  message: {
    kind: z.enum(['input', 'repair', 'task', 'notice', ...inboxKindSchema.options]),
    text,
    itemId: text.optional(),
    entries: z.array(text).optional(),
  },
  turn_start: { turn: count, agent: text },
  text_delta: { text, isNewPart: z.literal(true).optional() },
  reasoning_delta: { text, isNewPart: z.literal(true).optional() },
  part_delta: {
    part: z.looseObject({ type: z.enum(['source', 'file', 'reasoning-file', 'provider-call', 'provider-result']) }),
  },
  reset: { turn: count },
  retry: { attempt: count, at: z.iso.datetime(), message: text, fallback: text.optional() },
  turn_end: {
    turn: count,
    entry: text.optional(),
    ...runResultSchema.pick({ usage: true, finishReason: true, model: true, sources: true }).shape,
  },
  tool_start: { toolCallId: text, tool: text, input: z.unknown() },
  tool_progress: { toolCallId: text, progress: z.unknown() },
  tool_data: { toolCallId: text, part: dataPartSchema },
  tool_end: callEnd,
  approval_requested: { approval: approvalSchema },
  approval_closed: { approval: approvalSchema },
  question_asked: { question: questionSchema },
  question_closed: { question: questionSchema },
  task_start: { taskId: text, toolCallId: text, tool: text },
  task_cancel: { taskId: text },
  task_end: { taskId: text, ...callEnd },
  job_start: { jobId: text, toolCallId: text.optional() },
  job_end: { jobId: text, outcome: z.enum(['done', 'failed', 'expired', 'cancelled', 'unknown']) },
  handoff: { from: text, to: text },
  compaction_start: { reason: z.enum(['manual', 'threshold', 'overflow']) },
  compaction_end: { outcome: summaryOutcome },
  navigation_start: { entry: text },
  navigation_end: { outcome: summaryOutcome },
  paused: { ...pausing, error: runResultSchema.shape.error },
  resumed: pausing,
  abort: { reason: text.optional(), by: text.optional(), returned: z.array(inboxItemSchema) },
  warning: warningSchema.shape,
  recovered: { workflowStatus: text, locks: z.array(text) },
  run_end: runResultSchema.pick({ status: true, error: true, reason: true, usage: true }).shape,
};

const events = Object.entries(eventFields).map(([type, fields]) =>
  z.object({ type: z.literal(type), cursor: count, runId: text, time: z.iso.datetime(), ...fields }),
);

const pageOf = (item: z.ZodType) => z.object({ items: z.array(item), next: text.optional() });

/** Bodies, under their names in the OpenAPI document. No request has a field for the tenant or the actor. */
export const schemas = {
  Input: inputSchema,
  StartRequest: runRequestSchema,
  SendRequest: runRequestSchema
    .omit({ thread: true })
    .extend({ whenBusy: z.enum([...whenBusySchema.options, 'steer']).optional() }),
  MessageRequest: z.strictObject({ input: inputSchema }),
  ImportRequest: z.strictObject({ messages: z.array(z.looseObject({ role: text })) }),
  AbortRequest: abortSchema.omit({ by: true }),
  PauseRunRequest: abortSchema.omit({ by: true }),
  ResumeRunRequest: resumeSchema.omit({ by: true }),
  RetryRequest: retryRequestSchema,
  PauseRequest: pauseRequestSchema.omit({ by: true }),
  ApproveRequest: decisionSchema.omit({ id: true, by: true }),
  EditRequest: z.strictObject({ input: z.record(text, z.unknown()) }),
  DenyRequest: decisionSchema.pick({ reason: true }),
  AnswerRequest: answerSchema.pick({ value: true, error: true }),
  EraseRequest: z.strictObject({}),
  JobResult: z.strictObject({ result: z.unknown() }),
  JobFailure: z.strictObject({ message: text.min(1) }),

  Usage: usageSchema,
  RunInfo: runInfoSchema,
  RunStatus: runStatusSchema,
  RunResult: runResultSchema,
  RunEvent: z.union(events),
  ToolOutput: toolOutputSchema,
  Approval: approvalSchema,
  Question: questionSchema,
  InboxItem: inboxItemSchema,
  ThreadInfo: threadInfoSchema,
  PauseReceipt: pauseReceiptSchema,
  Resumption: resumptionSchema,
  Pauses: z.object({ items: z.array(pauseSchema) }),
  Effects: z.object({ items: z.array(toolEffectSchema) }),
  TurnPage: turnPageSchema,
  TurnRequest: sentRequestSchema,
  EditCheck: z.object({ isChecked: z.boolean(), problem: text.optional() }),
  Permissions: z.object({ allowed: z.array(text) }),
  Locks: z.object({ items: z.array(lockInfoSchema) }),
  Limits: z.object({ items: z.array(limitInfoSchema) }),
  Budgets: z.object({ items: z.array(budgetInfoSchema) }),
  RunPage: pageOf(runInfoSchema),
  ApprovalPage: pageOf(approvalSchema),
  QuestionPage: pageOf(questionSchema),
  ThreadPage: pageOf(threadInfoSchema),
  Messages: z.object({
    messages: z.array(
      z.looseObject({
        role: z.enum(['user', 'assistant', 'tool']),
        content: z.union([text, z.array(z.looseObject({ type: text }))]),
      }),
    ),
  }),
  UsageRows: z.object({
    items: z.array(
      z.object({
        ...{ day: z.iso.date().optional(), agent: text.optional(), model: text.optional(), label: text.nullish() },
        ...(usageSchema as unknown as z.ZodObject).shape,
      }),
    ),
  }),
  BudgetTotal: z.object({ tokens: count, usd: z.number() }),
  Erasure: z.object({ uncancelledJobs: z.array(text), skippedCleanups: count }),
  JobReceipt: z.object({ runId: text, duplicate: z.boolean() }),
  Document: z.looseObject({ openapi: text }),
  Problem: problemSchema,
};
