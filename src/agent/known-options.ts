/** Every option that a definition may have. The compiler fails here when an option's type has one that is not listed. */
import type { ModelSettings } from '../protocol/model.js';
import type { InboxModes } from '../protocol/request.js';
import type { AgentOptions, AgentTool, ExternalAgentOptions } from './agent-options.js';
import type { Treatment } from './check-options.js';
import type { Guardrails, Hooks, StepChanges } from './hooks.js';
import type { Job } from './tool-options.js';

type TableOf<Options> = Record<keyof NonNullable<Options>, Treatment>;

const each = <const Name extends string>(treatment: Treatment, ...names: Name[]) =>
  Object.fromEntries(names.map((name) => [name, treatment])) as Record<Name, Treatment>;
const honoured = <const Name extends string>(...names: Name[]) => each('honoured', ...names);

export const MODEL_SETTINGS = {
  ...honoured('maxOutputTokens', 'temperature', 'topP', 'topK', 'presencePenalty', 'frequencyPenalty'),
  ...honoured('stopSequences', 'seed', 'reasoning', 'headers', 'providerOptions', 'toolChoice'),
} satisfies TableOf<ModelSettings>;

const EXTERNAL_HOOKS = honoured('beforeRun', 'onApprovalRequested', 'onApprovalClosed', 'onRunEnd');
const HOOKS = {
  ...EXTERNAL_HOOKS,
  ...honoured('prepareStep', 'beforeTool', 'afterTool', 'beforeCompaction', 'beforeNavigation', 'beforeRunEnd'),
  ...honoured('onQuestionAsked', 'onQuestionClosed', 'onRunPaused'),
} satisfies TableOf<Hooks>;

const SHARED = {
  ...honoured('name', 'description', 'contextSchema', 'cleanups', 'approvalTimeout', 'maxTurns', 'concurrency'),
  inbox: { group: honoured('steer', 'followUp') satisfies TableOf<InboxModes> },
};

const USE_CONTEXT = { ignored: 'Start the run with a `context`, and give the agent a `contextSchema`.' };
const USE_EVENTS = { ignored: 'Use `hooks`, or read `run.events()`.' };
const USE_DEADLINE = 'Start the run with a `deadline`.';

/** The settings of the AI SDK's `ToolLoopAgent` that are not options of Reins's own. */
const AI_SDK_AGENT = {
  // from-ai-sdk.ts turns these into options of Reins's.
  ...honoured('toolCallConcurrency', 'experimental_toolCallers'),
  timeout: {
    ignoredUnlessGroup: USE_DEADLINE,
    group: {
      ...honoured('toolMs', 'tools'),
      totalMs: { ignored: USE_DEADLINE },
      ...each({ ignored: "Set the worker's `timing.streamIdleTimeout`." }, 'stepMs', 'firstChunkMs', 'chunkMs'),
    },
  },
  ...each('harmless', 'id', 'include', '_internal', 'experimental_toolApprovalSecret'),
  prepareCall: {
    ignored:
      'A tool that it switches off or gates will run. Make `activeTools`, `toolApproval`, `model` or `instructions` a function.',
  },
  allowSystemInMessages: { ignored: 'Put system text in `instructions`.' },
  maxRetries: { ignored: "Set the worker's `retries.provider`." },
  ...each(USE_CONTEXT, 'runtimeContext', 'toolsContext', 'callOptionsSchema'),
  ...each({ ignored: 'Reins reports to OpenTelemetry by itself.' }, 'telemetry', 'experimental_telemetry'),
  ...each({ ignored: 'The model is told what to fix.' }, 'repairToolCall', 'experimental_repairToolCall'),
  experimental_refineToolInput: { ignored: 'Return `{ input }` from `hooks.beforeTool`.' },
  experimental_download: { ignored: "Files are fetched with the AI SDK's default download." },
  ...each(USE_EVENTS, 'onStart', 'experimental_onStart', 'onStepStart', 'experimental_onStepStart'),
  ...each(USE_EVENTS, 'onLanguageModelCallStart', 'onLanguageModelCallEnd', 'onToolExecutionStart'),
  ...each(USE_EVENTS, 'onToolExecutionEnd', 'onStepEnd', 'onStepFinish', 'onStepError'),
  ...each(USE_EVENTS, 'onWarning', 'onError', 'onAbort', 'onEnd', 'onFinish'),
};

export const AGENT_OPTIONS = {
  ...AI_SDK_AGENT,
  ...SHARED,
  ...MODEL_SETTINGS,
  ...honoured('model', 'instructions', 'fallbacks', 'deferred', 'prepareStep', 'stopWhen', 'output', 'handoffs'),
  ...honoured('tools', 'toolSources', 'activeTools', 'toolOrder', 'toolExecution', 'toolApproval'),
  // The schemas of a budget, a price and a limit refuse every unknown field.
  ...honoured('rateLimit', 'budget', 'prices', 'contextWindow', 'promptCache', 'loopGuard', 'pauseOn'),
  hooks: { group: HOOKS },
  guardrails: { group: honoured('input', 'output') satisfies TableOf<Guardrails> },
  compaction: { group: honoured('model', 'instructions', 'keepTokens') satisfies TableOf<AgentOptions['compaction']> },
} satisfies TableOf<AgentOptions>;

export const EXTERNAL_AGENT_OPTIONS = {
  ...SHARED,
  driver: 'honoured',
  hooks: { group: EXTERNAL_HOOKS satisfies TableOf<ExternalAgentOptions['hooks']> },
} satisfies TableOf<ExternalAgentOptions>;

const AI_SDK_TOOL = {
  // These tell a provider's own tools apart, and are sent to it.
  ...honoured('type', 'id', 'args'),
  // The AI SDK gives `_meta` to the tools of an MCP server.
  ...each('harmless', 'title', 'metadata', '_meta', 'supportsDeferredResults'),
  ...each(USE_EVENTS, 'onInputStart', 'onInputDelta', 'onInputAvailable'),
};

export const TOOL_OPTIONS = {
  ...AI_SDK_TOOL,
  ...honoured(
    'description',
    'inputSchema',
    'inputExamples',
    'strict',
    'deferLoading',
    'providerOptions',
    'contextSchema',
  ),
  ...honoured('execute', 'toModelOutput', 'needsApproval', 'approvalTimeout', 'isProviderExecuted', 'outputSchema'),
  ...honoured('background', 'idempotent', 'inline', 'timeout', 'taskQueue', 'concurrency', 'rateLimit'),
  ...honoured('reconcile', 'onUnknown'),
  job: { group: honoured('start', 'poll', 'cancel', 'timeout') satisfies TableOf<Job<never, never, never, never>> },
  reins: 'harmless',
} satisfies TableOf<AgentTool>;

/** What either kind of `prepareStep` may return. */
export const STEP_CHANGES = {
  ...MODEL_SETTINGS,
  ...honoured('model', 'instructions', 'system', 'messages', 'activeTools', 'toolOrder'),
  ...each(USE_CONTEXT, 'runtimeContext', 'toolsContext', 'experimental_sandbox'),
} satisfies TableOf<StepChanges>;
