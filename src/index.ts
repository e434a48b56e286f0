export type { Agent, AgentOptions, AnyAgent, ExternalAgentOptions } from './agent/agent-options.js';
export type {
  CleanupContext,
  JobContext,
  ReconcileContext,
  RunContext,
  RunIdentity,
  ToolContext,
} from './agent/context.js';
export { defineAgent, defineExternalAgent } from './agent/define-agent.js';
export { defineTool } from './agent/define-tool.js';
export type { Guardrail, Guardrails, Hooks, StepChanges } from './agent/hooks.js';
export type { Concurrency, RateLimit } from './agent/limits.js';
export type { Job, JobPoll, Reconciled, ReinsTool, ToolOptions, Tools } from './agent/tool-options.js';
export { RetryableError } from './protocol/errors.js';
export type {
  ExternalDriver,
  ExternalHost,
  ExternalSession,
  ExternalUpdate,
  PermissionRequest,
  ToolSource,
} from './protocol/external.js';
export type { DeferredAdapter, DeferredPoll, Model, ModelRequest, ModelResponse, Price } from './protocol/model.js';
export * from './protocol/public.js';
export { anthropicBatch, type DeferredOptions, openaiBackground, openaiBatch } from './providers/deferred/index.js';
