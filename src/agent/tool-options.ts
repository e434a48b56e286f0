import type { FlexibleSchema, ModelMessage, Tool, ToolSet } from '../protocol/ai-types.js';
import type { Duration } from '../protocol/duration.js';
import type { ToolOutput } from '../protocol/events.js';
import type { Json } from '../protocol/json.js';
import type { JobContext, ReconcileContext, RunIdentity, ToolContext } from './context.js';
import type { Concurrency, RateLimit } from './limits.js';

export type Awaitable<Value> = Value | PromiseLike<Value>;

export type JobPoll<Output> = { done: false } | { done: true; result: Output } | { done: true; error: string };

/** Work that goes on elsewhere while the run waits without a worker slot. */
export interface Job<Input, Output, Handle, Context> {
  /**
   * Starts the work and returns a JSON handle to it. Its `abortSignal` fires only when the grace time after an abort is
   * over, because a submission that is cut short can leave a job that nobody has a handle to.
   */
  start(input: Input, ctx: JobContext<Context>): Awaitable<Handle>;
  /** A throw counts as transient. Leave it out if the job is completed from outside with `ctx.jobToken`. */
  poll?(handle: Handle, ctx: RunIdentity<Context>): Awaitable<JobPoll<Output>>;
  /** Called on every exit that finds the job open. It has to succeed for a job that has ended meanwhile. */
  cancel(handle: Handle, ctx: RunIdentity<Context>): Awaitable<unknown>;
  /** After this the job is cancelled and the model is told. Default: the tool's `timeout`, or the worker's `jobTimeout`. */
  timeout?: Duration;
}

/** `result` is what `execute` would have returned or, for a job tool, the handle that `start` would have. */
export type Reconciled<Result> = { done: true; result: Result } | { done: false } | undefined;

export interface ToolOptions<Input = unknown, Output = unknown, Context = unknown, Handle = Json> {
  description?: string;
  inputSchema: FlexibleSchema<Input>;
  execute?(input: Input, ctx: ToolContext<Context>): Awaitable<Output> | AsyncIterable<Output>;
  /** In place of `execute`. */
  job?: Job<Input, Output, Handle, Context>;
  /** A tool with neither `execute` nor `job` asks a question. This is what `run.answer()` has to give it. */
  outputSchema?: FlexibleSchema<Output>;
  /** Answers the call at once with a receipt. The conversation goes on, and the result comes in a message. */
  background?: boolean;
  /** Parks the call until a person decides. A predicate that throws counts as true. */
  needsApproval?:
    | boolean
    | ((input: Input, call: { toolCallId: string; context: Context; messages: ModelMessage[] }) => Awaitable<boolean>);
  /** Denies a request that nobody has decided by then. Default: the agent's, or never. */
  approvalTimeout?: Duration;
  /** The tool may run again, with the same `ctx.toolCallId`, after a crash or a `RetryableError`. */
  idempotent?: boolean;
  /**
   * Says whether an attempt that nobody saw finish took effect, or `undefined` if it cannot tell. After `{ done: false }`
   * the call runs again, so first have the outside system refuse whatever that attempt may still send.
   *
   * @example
   * reconcile: async (_, { toolCallId, attempt }) => {
   *   const charge = await payments.findOrBar(toolCallId, attempt);
   *   return charge ? { done: true, result: charge } : { done: false };
   * }
   */
  reconcile?(
    input: Input,
    ctx: ReconcileContext<Context>,
  ): Awaitable<Reconciled<NoInfer<[Json] extends [Handle] ? Output : Handle>>>;
  /** What to do when nobody knows whether a call took effect: tell the model, which is the default, or ask a person. */
  onUnknown?: 'tell-model' | 'ask';
  /** Runs in the model's activity when every call of the batch is inline, which halves the cost of a turn. */
  inline?: boolean;
  /**
   * Fires `ctx.abortSignal` and gives the model an error. Default: the worker's `toolTimeout`, or none. For a question,
   * the default is `approvalTimeout`.
   */
  timeout?: Duration;
  /** Runs the tool on the workers of another task queue. They need the same agent and store. */
  taskQueue?: string;
  /** How many of its calls may run at once. A job counts until it ends. */
  concurrency?: Concurrency<Context>;
  rateLimit?: RateLimit<Context>;
  toModelOutput?(call: { toolCallId: string; input: Input; output: Output }): Awaitable<ToolOutput>;
  providerOptions?: Tool['providerOptions'];
  strict?: boolean;
  /** The tool is offered only once the AI SDK's `toolSearch()` has found it. */
  deferLoading?: boolean;
  inputExamples?: { input: Input }[];
}

declare const brand: unique symbol;

/** What `defineTool` returns. It fits any agent whose context has what the tool needs. */
export type ReinsTool<Input = unknown, Output = unknown, Context = unknown, Handle = Json> = ToolOptions<
  Input,
  Output,
  // Inside `tools`, the AI SDK's tool type would otherwise lend its `any` to the context.
  NoInfer<Context>,
  Handle
> &
  NeedsContext<Context>;

export interface NeedsContext<Context> {
  [brand]: (context: Context) => void;
}

export type Tools<Context = unknown> = Record<string, ToolSet[string] | NeedsContext<Context>>;
