import type { Json } from '../protocol/json.js';
import type { Outcome } from '../protocol/run.js';
import type { DataPart } from '../protocol/ui.js';

/** Says which run some code of yours is working for. */
export interface RunIdentity<Context = unknown> {
  runId: string;
  tenant: string;
  thread: string;
  /** What the run was started with, parsed by the agent's `contextSchema`. */
  context: Context;
  abortSignal: AbortSignal;
}

/** What hooks get. Their `abortSignal` fires when the run stops. */
export interface RunContext<Context = unknown> extends RunIdentity<Context> {
  /** Higher for each later holder of the run's thread or locks. A service that remembers it can refuse a stale write. */
  fence: number;
  /**
   * Calls `compute` once for the whole tree of runs and stores its result, as JSON, for every later call with this key.
   * If a worker dies inside `compute`, it is called again.
   *
   * @example const sandbox = await ctx.once('sandbox', () => sandboxes.create());
   */
  once<Value>(key: string, compute: () => Value | Promise<Value>): Promise<Value>;
  /** Has one of the agent's `cleanups` run with `data` when the run ends, however it ends. Await it. */
  onCleanup(name: string, data?: Json): Promise<void>;
}

export interface ToolContext<Context = unknown> extends RunContext<Context> {
  /** Unique, and the same in every attempt at this call: use it as an idempotency key. */
  toolCallId: string;
  /** Counts the attempts at this call from 1. In `reconcile` it is the attempt that is in doubt. */
  attempt: number;
  /** Emits an event, and tells the model how far the tool got if its worker dies. */
  progress(progress: Json): Promise<void>;
  /**
   * Sends a data part to the run's readers and to its chat, where it outlasts a reload. The model does not see it.
   * Throws `invalid_input` and `too_large`.
   *
   * @example await ctx.emit({ type: 'data-chart', id: ctx.toolCallId, data: { points } });
   */
  emit(part: Omit<DataPart, 'data'> & { data: unknown }): Promise<void>;
  /** True once the worker has begun to shut down. A tool that is still running after the grace time counts as crashed. */
  readonly shuttingDown: boolean;
  /** Fires when `shuttingDown` becomes true. */
  shutdownSignal: AbortSignal;
}

export interface JobContext<Context = unknown> extends ToolContext<Context> {
  /** Whoever has this can finish the job with `reins.jobs.complete(token, result)`. */
  jobToken: string;
}

export interface ReconcileContext<Context = unknown> extends ToolContext<Context> {
  /** For a job tool: the token that its `start` was given. */
  jobToken?: string;
}

/** A cleanup's `abortSignal` fires at its own timeout. The run's abort does not touch it. */
export interface CleanupContext<Context = unknown> extends Omit<RunContext<Context>, 'onCleanup'> {
  outcome: Outcome;
}
