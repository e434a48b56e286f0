import type { PrepareStepFunction } from 'ai';
import type { AgentTypes } from '../protocol/agent-types.js';
import type {
  FlexibleSchema,
  Instructions,
  StopCondition,
  ToolApprovalConfiguration,
  ToolSet,
} from '../protocol/ai-types.js';
import type { Duration } from '../protocol/duration.js';
import type { ExternalDriver, ToolSource } from '../protocol/external.js';
import type { DeferredAdapter, Model, ModelSettings, Price } from '../protocol/model.js';
import type { PausableCode } from '../protocol/pause.js';
import type { Budget, InboxModes } from '../protocol/request.js';
import type { CleanupContext, RunIdentity } from './context.js';
import type { Guardrails, Hooks } from './hooks.js';
import type { Concurrency, RateLimit } from './limits.js';
import type { Awaitable, NeedsContext, ToolOptions, Tools } from './tool-options.js';

export type OfRun<Value, Context> =
  Value | ((context: Context, run: Pick<RunIdentity, 'tenant' | 'runId' | 'thread'>) => Awaitable<Value>);

type AiSdkStep = Parameters<PrepareStepFunction<ToolSet>>[0];

interface SharedOptions<Name extends string, Context> {
  /** Letters, digits, `_` and `-`: at most 52. */
  name: Name;
  /** Tells other agents what this one is for, as a handoff or a tool. */
  description?: string;
  /** A run whose context does not fit fails `invalid_input`. */
  contextSchema?: FlexibleSchema<Context>;
  /** What `ctx.onCleanup(name, data)` can register. They run in reverse order and at least once. */
  cleanups?: Record<string, (data: never, ctx: CleanupContext<Context>) => Awaitable<unknown>>;
  /** Whether queued steers and follow-ups are taken `all` at once, which is the default, or `one-at-a-time`. */
  inbox?: InboxModes;
  /** Denies an approval request, and closes a question, that nobody has answered by then. Default: never. */
  approvalTimeout?: Duration;
  /** Counts across handoffs: the limit is the first agent's. Default 50. */
  maxTurns?: number;
  /** How many of its runs may be at work at once. One that waits for a person, a job or a sub-agent does not count. */
  concurrency?: Concurrency<NoInfer<Context>>;
}

export interface AgentOptions<Name extends string = string, Context = unknown, Output = unknown>
  extends SharedOptions<Name, Context>,
    ModelSettings {
  model: OfRun<Model, Context>;
  instructions?: OfRun<Instructions, Context>;
  /** Covers its model requests, summaries and fallbacks included. */
  rateLimit?: RateLimit<NoInfer<Context>>;
  /** A function lets agents refer to one another, or to themselves. */
  tools?: Tools<NoInfer<Context>> | (() => Tools<NoInfer<Context>>);
  /** Tools that are known only at run time, such as an MCP server's. */
  toolSources?: ToolSource[];
  /** Offers only these tools, and refuses a call to any other. It covers handoffs and the tools of sources too. */
  activeTools?: OfRun<readonly string[], NoInfer<Context>>;
  /** These tools are sent to the model first, and the others after them by name. */
  toolOrder?: readonly string[];
  /** The AI SDK's `prepareStep`. It runs before `hooks.prepareStep`, and its changes apply to one request. */
  prepareStep?(step: AiSdkStep): ReturnType<PrepareStepFunction<ToolSet>>;
  /** Whether the calls of one batch run at once, which is the default, or one after another. */
  toolExecution?: 'parallel' | 'sequential';
  toolApproval?: ToolApprovalConfiguration<ToolSet, NoInfer<Context>>;
  /** Asked after each batch of tool calls. If one holds, the text of that turn is the answer. */
  stopWhen?: StopCondition<ToolSet> | StopCondition<ToolSet>[];
  /** Makes the result's `output` a validated value of this shape: a schema, or one of the AI SDK's `Output`s. */
  output?: FlexibleSchema<Output> | { parseCompleteOutput(...given: never[]): PromiseLike<Output> };
  /** Tells the model when it has had the same result from the same call `repeats` times, by default 3, or fails the run. */
  loopGuard?: boolean | { repeats?: number; fail?: boolean };
  /** Errors that pause the run, and those of its sub-agents, instead of failing them. `run.resume()` tries again. */
  pauseOn?: readonly PausableCode[];
  /** Each becomes a tool `transfer_to_<name>`. */
  handoffs?: AnyAgent[] | (() => AnyAgent[]);
  hooks?: Hooks<NoInfer<Context>>;
  guardrails?: Guardrails<NoInfer<Context>, NoInfer<Output>>;
  /** Covers each run that starts with this agent, and its descendants. A request can add a budget, not lift this one. */
  budget?: OfRun<Budget | null, NoInfer<Context>>;
  /** By model id. These come before the built-in prices. */
  prices?: Record<string, Price>;
  /** Asks the provider to cache the prompt, if it does not do so unasked. */
  promptCache?: boolean;
  /** Tried in order when the model stays unavailable. */
  fallbacks?: OfRun<OfRun<Model, NoInfer<Context>>[], NoInfer<Context>>;
  /** Sends this agent's requests to the provider as jobs, instead of streaming them. */
  deferred?: DeferredAdapter;
  /** In tokens. Default: what the table of models says. With neither, only an overflow starts a compaction. */
  contextWindow?: number;
  compaction?: {
    /** Writes the summaries. Default: the agent's model. */
    model?: OfRun<Model, NoInfer<Context>>;
    /** What a summary should keep. */
    instructions?: string;
    /** How much of the recent transcript stays as it is. Default 20,000, or a quarter of a small window. */
    keepTokens?: number;
  };
}

export interface ExternalAgentOptions<Name extends string = string, Context = unknown>
  extends SharedOptions<Name, Context> {
  driver: ExternalDriver;
  hooks?: Pick<Hooks<NoInfer<Context>>, 'beforeRun' | 'onApprovalRequested' | 'onApprovalClosed' | 'onRunEnd'>;
}

export type SubAgentOptions<Context> = Pick<
  ToolOptions<{ input: string }, unknown, Context>,
  'description' | 'needsApproval' | 'approvalTimeout' | 'background'
>;

/** An agent's options as the worker reads them. One with a `driver` has no `model`. */
export type AgentSpec = Omit<AgentOptions, 'model'> &
  Partial<Pick<AgentOptions, 'model'>> & { driver?: ExternalDriver };

export interface AnyAgent extends AgentTypes {
  readonly spec: AgentSpec;
}

/** `Context` is what a request has to give, which the `contextSchema` may add defaults to or transform. */
export interface Agent<Name extends string = string, Context = unknown, Output = unknown, Parsed = Context>
  extends AgentTypes<Name, Context, Output> {
  readonly spec: AgentSpec;
  /** A tool that takes `{ input: string }` and runs this agent as a child workflow, on a thread of its own. */
  asTool(options?: SubAgentOptions<Parsed>): NeedsContext<Context>;
}

export type BuiltIn =
  { name: 'askUser' | 'readResult' | 'waitForTasks' | 'cancelTask' } | { name: 'sleep'; mostMs: number };

/** A tool as Reins reads it: from `defineTool`, the AI SDK's `tool`, `asTool`, a handoff or a tool source. */
export interface AgentTool extends ToolOptions {
  /** Tools of the AI SDK lack this, and get the `messages` that their `execute` expects. */
  reins?: { subAgent?: AnyAgent; handoff?: AnyAgent; builtIn?: BuiltIn };
  contextSchema?: FlexibleSchema<unknown>;
  isProviderExecuted?: boolean;
}

/** An agent with its tools and handoffs resolved. */
export interface Registered extends Omit<AgentSpec, 'tools' | 'handoffs' | 'output'> {
  tools: Map<string, AgentTool>;
  /** Tools that are never offered, whatever `activeTools` says. */
  withheld: string[];
  output?: FlexibleSchema<unknown>;
}
