import type { EntryBody } from '../protocol/entries.js';
import type { ErrorCode } from '../protocol/errors.js';
import type { AssistantPart, ProviderErrorKind } from '../protocol/model.js';
import type { ProposedCall } from './calls.js';
import { openBatch } from './calls.js';
import type { Draft } from './draft.js';
import { intendJob } from './jobs.js';
import type { DeferredRequest } from './phases.js';
import { enterPhase } from './phases.js';
import type { Call, JobRecord } from './records.js';
import type { Run } from './run.js';
import { failRun } from './stop.js';
import { startSummary } from './summaries.js';
import { appendEntries } from './transcript.js';
import { endTurn, withdrawDeltas } from './turn-events.js';
import type { TurnRules } from './turns.js';
import { beginTurn } from './turns.js';
import { parkForRetry } from './waits/retry.js';

/** A provider that asks for more than this is asked again after this. */
const LONGEST_RETRY_AFTER_MS = 60 * 60_000;

const CODES: Record<ProviderErrorKind, ErrorCode> = {
  unavailable: 'provider_unavailable',
  auth: 'provider_auth',
  quota: 'provider_quota',
  rejected: 'provider_rejected',
  overflow: 'context_overflow',
};

export interface RequestFailure {
  kind: ProviderErrorKind;
  message: string;
  retryAfterMs?: number;
}

export interface RetryRules {
  retries: number;
  /** The pause after so many failures in a row, in milliseconds. */
  backoff(failures: number): number;
  /** The names of the agent's fallback models. */
  fallbacks: string[];
}

/**
 * Schedules a retry, moves to the next fallback or fails the run. Failures are counted in the store and not by
 * Temporal, so that a lost worker costs no retry.
 */
export function recordFailure(draft: Draft, run: Run, rules: RetryRules, failed: RequestFailure): void {
  const { kind, message, retryAfterMs = 0 } = failed;
  const { state } = run;
  withdrawDeltas(draft, run);
  const { model = 0, failures = 0 } = state.attempt ?? {};
  const fallback = rules.fallbacks[model];

  if (kind === 'unavailable' && failures < rules.retries) {
    state.attempt = { model, failures: failures + 1 };
    const afterMs = Math.max(Math.min(retryAfterMs, LONGEST_RETRY_AFTER_MS), rules.backoff(failures + 1));
    parkForRetry(draft, run, failures + 1, afterMs, message);
  } else if (kind === 'unavailable' && fallback) {
    state.attempt = { model: model + 1, failures: 0 };
    draft.emit(run, { type: 'retry', attempt: 0, at: new Date(draft.now).toISOString(), message, fallback });
  } else {
    failRun(draft, run, { code: CODES[kind], message });
  }
}

/** Like `recordFailure`, for a turn's own request, whose first overflow is met by a compaction. */
export function recordTurnFailure(draft: Draft, run: Run, rules: RetryRules, failed: RequestFailure): void {
  enterPhase(run, { name: 'requesting' });
  if (failed.kind === 'overflow' && run.state.openTurn?.compacted !== 'overflow') startSummary(draft, run, 'overflow');
  else recordFailure(draft, run, rules, failed);
}

/** The turn's request is about to be handed to the provider as a job. */
export function deferRequest(
  draft: Draft,
  run: Run,
  request: Omit<DeferredRequest, 'id'>,
  { modelId, timeoutMs }: { modelId: string; timeoutMs: number },
): JobRecord {
  const job = intendJob(draft, run, null, {
    agent: run.agent,
    modelId,
    expiresAt: draft.now + timeoutMs,
    polled: true,
  });
  enterPhase(run, { name: 'requesting', job: { id: job.id, ...request } });
  return job;
}

export interface ModelAnswer {
  content: AssistantPart[];
  origin: NonNullable<Extract<EntryBody, { kind: 'message' }>['origin']>;
  model: string;
  calls: ProposedCall[];
  needsVetting: boolean;
}

/** Stores an answer and ends the turn. Returns the batch that its calls make. */
export function recordAnswer(draft: Draft, run: Run, rules: TurnRules, answer: ModelAnswer): Call[] {
  const { content, origin, calls } = answer;
  const entry: EntryBody = { kind: 'message', message: { role: 'assistant', content }, origin };
  run.state.lastAnswer = appendEntries(draft, run, content.length > 0 ? [entry] : []);
  run.state.model = answer.model;
  // A deploy may have added guardrails since the turn began.
  if (rules.guardsOutput) run.state.guardsOutput = true;
  endTurn(draft, run);
  if (calls.length > 0) return openBatch(draft, run, calls, answer.needsVetting ? 'proposed' : 'ready');
  enterPhase(run, { name: 'answered' });
  if (origin.paused) beginTurn(draft, run, rules, []);
  return [];
}
