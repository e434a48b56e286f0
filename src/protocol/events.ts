import type { ToolResultPart } from './ai-types.js';
import type { Json } from './json.js';
import type { Question } from './question.js';
import type { Approval, FinishReason, InboxItem, Outcome, RunError, Warning } from './run.js';
import type { Source } from './sources.js';
import type { DataPart } from './ui.js';
import type { Usage } from './usage.js';

/** A tool's result as the model sees it. */
export type ToolOutput = ToolResultPart['output'];

/** `unknown`: the tool started and nobody saw it finish. `cancelled`: it never started, or its job was stopped. */
export type CallOutcome = 'ok' | 'error' | 'denied' | 'cancelled' | 'unknown';
export type JobOutcome = 'done' | 'failed' | 'expired' | 'cancelled' | 'unknown';
export type SummaryOutcome = 'completed' | 'declined' | 'stopped';
export type CompactionReason = 'manual' | 'threshold' | 'overflow';

/** What an answer has beside its words and its calls to the agent's tools. A file's `data` is base64, or a URL. */
export type AnswerPart =
  | { type: 'source'; source: Source }
  | { type: 'file' | 'reasoning-file'; mediaType: string; data: string }
  | { type: 'provider-call'; toolCallId: string; tool: string; input: Json }
  | { type: 'provider-result'; toolCallId: string; result: Json; isError?: boolean };

export type EventBody =
  | { type: 'run_start'; agent: string; thread: string; parentId?: string; retryOf?: string }
  /** A `task` is a background task's result, and a `notice` is from Reins to the model. Neither is the user's. */
  | {
      type: 'message';
      kind: 'input' | 'repair' | 'task' | 'notice' | InboxItem['kind'];
      text: string;
      itemId?: string;
      entries?: string[];
    }
  | { type: 'turn_start'; turn: number; agent: string }
  /** With `isNewPart`, the text does not continue that of the delta before. */
  | { type: 'text_delta'; text: string; isNewPart?: true }
  | { type: 'reasoning_delta'; text: string; isNewPart?: true }
  | { type: 'part_delta'; part: AnswerPart }
  /** Withdraws the deltas of this turn so far: its request is made again. */
  | { type: 'reset'; turn: number }
  | { type: 'retry'; attempt: number; at: string; message: string; fallback?: string }
  | {
      type: 'turn_end';
      turn: number;
      usage: Usage;
      finishReason?: FinishReason;
      model?: string;
      sources?: Source[];
      entry?: string;
    }
  | { type: 'tool_start'; toolCallId: string; tool: string; input: Json }
  | { type: 'tool_progress'; toolCallId: string; progress: Json }
  | { type: 'tool_data'; toolCallId: string; part: DataPart }
  | { type: 'tool_end'; toolCallId: string; tool: string; outcome: CallOutcome; output: ToolOutput }
  | { type: 'approval_requested'; approval: Approval }
  | { type: 'approval_closed'; approval: Approval }
  | { type: 'question_asked'; question: Question }
  | { type: 'question_closed'; question: Question }
  /** The call's `tool_end` had its receipt. */
  | { type: 'task_start'; taskId: string; toolCallId: string; tool: string }
  | { type: 'task_cancel'; taskId: string }
  | { type: 'task_end'; taskId: string; toolCallId: string; tool: string; outcome: CallOutcome; output: ToolOutput }
  | { type: 'job_start'; jobId: string; toolCallId?: string }
  | { type: 'job_end'; jobId: string; outcome: JobOutcome }
  | { type: 'handoff'; from: string; to: string }
  | { type: 'compaction_start'; reason: CompactionReason }
  | { type: 'compaction_end'; outcome: SummaryOutcome }
  | { type: 'navigation_start'; entry: string }
  | { type: 'navigation_end'; outcome: SummaryOutcome }
  /** With a `pauseId`, an emergency stop has held the run's next request, or the call that is named. */
  | { type: 'paused'; by?: string; reason?: string; error?: RunError; pauseId?: string; toolCallId?: string }
  | { type: 'resumed'; by?: string; reason?: string; pauseId?: string; toolCallId?: string }
  | { type: 'abort'; reason?: string; by?: string; returned: InboxItem[] }
  | ({ type: 'warning' } & Warning)
  /** The audit record of a run that was settled after its workflow closed. */
  | { type: 'recovered'; workflowStatus: string; locks: string[] }
  | { type: 'run_end'; status: Outcome; error?: RunError; reason?: string; usage: Usage };

export type RunEvent = EventBody & {
  /** Rises through a run and its descendants. Pass it as `after` to resume. */
  cursor: number;
  runId: string;
  time: string;
};

/** Events that a run's readers get from its descendants too, because they are answered at the root. */
export const isForAPerson = ({ type }: EventBody) => type.startsWith('approval_') || type.startsWith('question_');
