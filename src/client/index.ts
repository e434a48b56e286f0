export * from '../protocol/public.js';
export type { ResourceStatus, Withdrawal } from '../protocol/run.js';
export type { ChatMessage } from '../protocol/ui.js';
export type { RekeyOptions, RekeyProgress, RekeyReport } from '../store/encryption/rekey.js';
export { type ConnectOptions, connect } from './connect.js';
export type { Erasure } from './erase-tenant.js';
export type { EventOptions } from './follow.js';
export type { JobReceipt, Jobs } from './jobs.js';
export type {
  AgentSet,
  CompactOptions,
  MessageOptions,
  NavigateOptions,
  PauseOptions,
  ResumeOptions,
  RetryOptions,
  SendOptions,
  StartOptions,
} from './options.js';
export type { Pauses } from './pauses.js';
export type { Reins } from './reins.js';
export { rekey } from './rekey.js';
export type { ResourceHandle } from './resource-handle.js';
export type { AnswerOptions, ApproveOptions, DecisionOptions, RunHandle, ToolResult } from './run-handle.js';
export type { ThreadHandle } from './thread-handle.js';
export type { ImportOptions } from './ui/import.js';
export type { UiOptions } from './ui/parts.js';
