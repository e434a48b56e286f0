import type { Instructions, ModelMessage } from '../protocol/ai-types.js';
import type { CompactionReason } from '../protocol/events.js';
import type { Json } from '../protocol/json.js';
import type { Model, ModelSettings } from '../protocol/model.js';
import type { Question } from '../protocol/question.js';
import type { Approval, RunError, RunPause, RunResult } from '../protocol/run.js';
import type { RunContext, RunIdentity } from './context.js';
import type { Awaitable } from './tool-options.js';

// biome-ignore lint/suspicious/noConfusingVoidType: a hook may have no return statement at all
type Maybe<Value> = Awaitable<Value | undefined | void>;

export interface StepChanges {
  model?: Model;
  instructions?: Instructions;
  /** Replaces the messages of this request only. The transcript stays as it is. */
  messages?: ModelMessage[];
  /** Offers only these tools. A call to another is refused. */
  activeTools?: string[];
  toolChoice?: ModelSettings['toolChoice'];
  providerOptions?: ModelSettings['providerOptions'];
}

export interface HookCall {
  toolCallId: string;
  tool: string;
  input: Json;
}

export type SummaryChoice = { decline: true } | { summary: string };

/** Hooks run in activities, so they may do I/O, and may run again after a crash. */
export interface Hooks<Context = unknown> {
  /** At the start and after each wait. A throw fails the run `hook_failed`, with the transcript untouched. */
  beforeRun?(event: { resumed: boolean }, ctx: RunContext<Context>): Awaitable<unknown>;
  /** Before each model request. A throw fails the run `hook_failed`. */
  prepareStep?(
    event: { turn: number; model: Model; messages: ModelMessage[]; tools: string[] },
    ctx: RunContext<Context>,
  ): Maybe<StepChanges>;
  /** Before a call is gated or run. A throw blocks the call. */
  beforeTool?(call: HookCall, ctx: RunContext<Context>): Maybe<{ block: string } | { input: Json }>;
  /** Before a result, an error or a report of progress is stored, even while the run stops. A throw withholds it. */
  afterTool?(
    call: HookCall & { result: Json; isError: boolean; isProgress?: true },
    ctx: RunContext<Context>,
  ): Maybe<{ result: unknown }>;
  /** `messages` are what the summary replaces. A throw is reported, and Reins writes the summary. */
  beforeCompaction?(
    event: { reason: CompactionReason; messages: ModelMessage[]; previousSummary?: string },
    ctx: RunContext<Context>,
  ): Maybe<SummaryChoice>;
  /** `messages` are the branch that is left. `entry` is empty for the thread's start. A throw is reported, and the navigation goes ahead. */
  beforeNavigation?(event: { entry: string; messages: ModelMessage[] }, ctx: RunContext<Context>): Maybe<SummaryChoice>;
  /** When the run is about to complete. A throw is reported, and it completes. */
  beforeRunEnd?(event: { text: string; turn: number }, ctx: RunContext<Context>): Maybe<{ followUp: string }>;

  // These are delivered at least once, in no fixed order, and are retried if they throw. They cannot change a run.
  onApprovalRequested?(approval: Approval, ctx: RunIdentity<Context>): Awaitable<unknown>;
  onApprovalClosed?(approval: Approval, ctx: RunIdentity<Context>): Awaitable<unknown>;
  onQuestionAsked?(question: Question, ctx: RunIdentity<Context>): Awaitable<unknown>;
  onQuestionClosed?(question: Question, ctx: RunIdentity<Context>): Awaitable<unknown>;
  /** When `pauseOn` has paused the run or one of its sub-agents, which `ctx.runId` then names. */
  onRunPaused?(pause: RunPause & { error: RunError }, ctx: RunIdentity<Context>): Awaitable<unknown>;
  onRunEnd?(result: RunResult, ctx: RunIdentity<Context>): Awaitable<unknown>;
}

/** Returns `{ tripped: 'why' }` to fail the run `guardrail_tripped`. A throw does the same. */
export type Guardrail<Subject, Context> = (subject: Subject, ctx: RunContext<Context>) => Maybe<{ tripped: string }>;

export interface Guardrails<Context = unknown, Output = unknown> {
  /** Judge the run's input and each later message before it enters the transcript. `text` includes attached text files. */
  input?: Guardrail<{ text: string; messages: ModelMessage[] }, Context>[];
  /** Judge the final answer before it becomes the result. */
  output?: Guardrail<{ text: string; output?: Output }, Context>[];
}
