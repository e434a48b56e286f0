// What both `agent-reins` and `agent-reins/client` export.
export type { Duration } from './duration.js';
export type { Finding, ToolEffect } from './effects.js';
export type { Entry } from './entries.js';
export { type ErrorCode, errorCodes, ReinsError } from './errors.js';
export type { AnswerPart, CallOutcome, RunEvent, ToolOutput } from './events.js';
export type { Json } from './json.js';
export type { KeyService } from './keys.js';
export type { Limits } from './limits.js';
export { consoleLink } from './links.js';
export type { Input } from './messages.js';
export type { InFlight, PausableCode, Pause, PauseReceipt, PauseScope, Resumption } from './pause.js';
export type { ApprovalQuery, EntryQuery, PageQuery, QuestionQuery, RunQuery, ThreadInfo } from './queries.js';
export type { Question } from './question.js';
export type { Budget, InboxKind, WhenBusy, WhenClosed } from './request.js';
export type {
  Approval,
  FinishReason,
  InboxItem,
  Outcome,
  Page,
  RunInfo,
  RunPause,
  RunResult,
  RunStatus,
  StatusName,
  Warning,
} from './run.js';
export type { Source } from './sources.js';
export type { TurnRequest } from './turns.js';
export type { DataPart } from './ui.js';
export type { Usage } from './usage.js';
export type { BudgetTotal, Period, UsageGroup, UsageQuery, UsageRow } from './usage-query.js';
