import type { EntryBody, Origin } from '../protocol/entries.js';
import type { ErrorCode } from '../protocol/errors.js';
import type { AssistantPart, ProviderErrorKind } from '../protocol/model.js';
import type { FinishReason, Warning } from '../protocol/run.js';
import type { Source } from '../protocol/sources.js';
import type { ProposedCall } from './calls.js';
import { openBatch } from './calls.js';
import type { Draft } from './draft.js';
import { intendJob } from './jobs.js';
import { holdBack, LONGEST_THROTTLING_MS } from './limits/throttles.js';
import { failOrHold } from './pausing.js';
import { enterPhase } from './phases.js';
import type { Call, JobRecord } from './records.js';
import type { Run } from './run.js';
import type { LastRecord, Piece, RefusalSearch, RequestRecord, SentRequest } from './sent-request.js';
import { failRun } from './stop.js';
import type { CompactionPlan } from './summaries.js';
import { abandonCompaction, startSummary } from './summaries.js';
import { appendEntries } from './transcript.js';
import { endTurn, withdrawDeltas } from './turn-events.js';
import type { TurnRules } from './turns.js';
import { beginTurn, mayBeginTurn } from './turns.js';
import { parkForRetry } from './waits/retry.js';

/** A provider that asks for more than this is asked again after this. */
const LONGEST_RETRY_AFTER_MS = 60 * 60_000;

const CODES: Record<RequestFailure['kind'], ErrorCode> = {
  filtered: 'content_filtered',
  unavailable: 'provider_unavailable',
  auth: 'provider_auth',
  quota: 'provider_quota',
  rejected: 'provider_rejected',
  overflow: 'context_overflow',
};

export interface RequestFailure {
  kind: ProviderErrorKind | 'filtered';
  message: string;
  retryAfterMs?: number;
  /** It is a source of tools that failed, which another model would not cure. */
  isOfTools?: boolean;
  /** Set for a 429: names the model and the credential that it is about. */
  throttle?: string;
  /** It has been waited for long enough, and is not retried. */
  isLasting?: boolean;
}

export interface RetryRules {
  retries: number;
  /** The pause after so many failures in a row, in milliseconds. */
  backoff(failures: number): number;
  /** About how long all the retries of one model take. */
  patienceMs: number;
  /** Set if a 429 uses up no retry once there is no fallback left. */
  waitsOutThrottling: boolean;
  retryDelayMs: number;
  /** The names of the agent's fallback models. */
  fallbacks: string[];
}

/**
 * Schedules a retry, moves to the next fallback or fails the run. Failures are counted in the store and not by
 * Temporal, so that a lost worker costs no retry.
 */
export function recordFailure(draft: Draft, run: Run, rules: RetryRules, failed: RequestFailure): void {
  const { kind, message, throttle } = failed;
  const { state } = run;
  withdrawDeltas(draft, run);
  const { model = 0, failures = 0, throttles = 0, throttledSince = draft.now } = state.attempt ?? {};
  const fallback = failed.isOfTools ? undefined : rules.fallbacks[model];
  const askedMs = failed.retryAfterMs === undefined ? undefined : Math.min(failed.retryAfterMs, LONGEST_RETRY_AFTER_MS);
  const throttledMs = askedMs ?? rules.backoff(failures + throttles + 1);
  if (throttle) holdBack(draft, throttle, throttledMs, rules.retryDelayMs);
  const isWaitedOut = throttle !== undefined && !fallback && rules.waitsOutThrottling;

  if (isWaitedOut && draft.now - throttledSince < LONGEST_THROTTLING_MS) {
    state.attempt = { model, failures, throttledSince, throttles: throttles + 1 };
    parkForRetry(draft, run, failures + throttles + 1, Math.max(throttledMs, rules.backoff(1)), message);
  } else if (kind === 'unavailable' && failures < rules.retries && !isWaitedOut && !failed.isLasting) {
    state.attempt = { model, failures: failures + 1 };
    parkForRetry(draft, run, failures + 1, Math.max(askedMs ?? 0, rules.backoff(failures + 1)), message);
  } else if (kind === 'unavailable' && fallback) {
    state.attempt = { model: model + 1, failures: 0 };
    if (state.openTurn && state.phase.name === 'requesting')
      Object.assign(state.openTurn, { model: fallback, search: undefined });
    draft.emit(run, { type: 'retry', attempt: 0, at: new Date(draft.now).toISOString(), message, fallback });
  } else if (state.phase.name === 'summarising' && state.phase.purpose === 'threshold') {
    abandonCompaction(draft, run, message);
  } else {
    failOrHold(draft, run, { code: CODES[kind], message });
  }
}

/** An overflow is met by one compaction, and by a second if the first spared the input. */
export function mayCompactAgain({ state: { openTurn } }: Run): boolean {
  return openTurn?.compacted !== 'overflow' || openTurn.sparedInput === true;
}

/** What may be done about a failed request, short of repeating it. */
export interface TurnRemedy {
  compaction?: CompactionPlan;
  search?: RefusalSearch;
  /** The search begins with the same request again, after a pause. */
  isRepeat?: boolean;
  /** What in the run's input is at fault. */
  blame?: string;
  /** The model that was asked. */
  model?: string;
}

/** Like `recordFailure`, for a turn's own request. */
export function recordTurnFailure(
  draft: Draft,
  run: Run,
  rules: RetryRules,
  failed: RequestFailure,
  { compaction, search, isRepeat, blame, model }: TurnRemedy = {},
): void {
  const { openTurn } = run.state;
  enterPhase(run, { name: 'requesting' });
  if (openTurn) Object.assign(openTurn, { model: model ?? openTurn.model, sent: undefined });
  if (compaction) {
    startSummary(draft, run, 'overflow', compaction);
  } else if (search) {
    tryWithout(draft, run, search);
    if (isRepeat) parkForRetry(draft, run, 1, rules.backoff(1), failed.message);
  } else {
    // The last request was only a guess, and may have been refused for that.
    const cause = failed.kind === 'rejected' ? (openTurn?.search?.message ?? failed.message) : failed.message;
    recordFailure(draft, run, rules, { ...failed, message: blame ? `${cause} ${blame}` : cause });
  }
}

function tryWithout(draft: Draft, run: Run, search: RefusalSearch): void {
  const { state } = run;
  withdrawDeltas(draft, run);
  if (state.openTurn) state.openTurn.search = search;
  // A server that has used up its retries does not get more for each guess.
  if (search.about !== 'other') state.attempt &&= { ...state.attempt, failures: 0 };
}

/** A filtered answer is not stored as one, and its calls do not run. With a `search`, the turn has one more try. */
export function recordFilteredAnswer(
  draft: Draft,
  run: Run,
  model: string,
  message: string,
  search?: RefusalSearch,
): void {
  const { state } = run;
  enterPhase(run, { name: 'requesting' });
  if (search) {
    tryWithout(draft, run, search);
    return;
  }
  if (state.openTurn) Object.assign(state.openTurn, { model, isFiltered: true });
  state.lastAnswer = undefined;
  failRun(draft, run, { code: 'content_filtered', message });
}

export interface NewRecord {
  body: RequestRecord['body'];
  pieces: Omit<Piece, 'tenant'>[];
  last: LastRecord;
}

/** Keeps what a turn's request had, in place of an earlier try's. */
export function recordRequest(
  draft: Draft,
  { tenant, id: runId, state }: Run,
  { body, pieces, last }: NewRecord,
): void {
  state.recorded = last;
  draft.added('requests').push({ tenant, runId, turn: last.turn, body });
  for (const piece of pieces) draft.added('pieces').push({ tenant, runId, ...piece });
}

/** The turn's request is about to be handed to the provider as a job. */
export function deferRequest(
  draft: Draft,
  run: Run,
  sent: SentRequest,
  { modelId, timeoutMs }: { modelId: string; timeoutMs: number },
): JobRecord {
  const job = intendJob(draft, run, null, {
    agent: run.agent,
    modelId,
    expiresAt: draft.now + timeoutMs,
    polled: true,
  });
  enterPhase(run, { name: 'requesting', job: { id: job.id, prompt: sent.origin.prompt, offered: sent.offered } });
  if (run.state.openTurn) run.state.openTurn.sent = sent;
  return job;
}

export interface ModelAnswer {
  content: AssistantPart[];
  origin: Origin;
  finishReason: FinishReason;
  sources?: Source[];
  sourcesAt?: number[];
  /** What its request left out. */
  warnings?: Warning[];
  calls: ProposedCall[];
  needsVetting: boolean;
}

/** Stores an answer and ends the turn. Returns the batch that its calls make. */
export function recordAnswer(draft: Draft, run: Run, rules: TurnRules, answer: ModelAnswer): Call[] {
  const { content, origin, calls, sources, sourcesAt } = answer;
  const entry: EntryBody = { kind: 'message', message: { role: 'assistant', content }, origin, sources, sourcesAt };
  run.state.lastAnswer = appendEntries(draft, run, content.length > 0 ? [entry] : []);
  for (const warning of answer.warnings ?? []) draft.emit(run, { type: 'warning', ...warning });
  if (run.state.openTurn) run.state.openTurn.model = origin.model;
  if (sources) run.state.hasSources = true;
  // A deploy may have added guardrails since the turn began.
  if (rules.guardsOutput) run.state.guardsOutput = true;
  endTurn(draft, run, answer.finishReason, { sources, entry: run.state.lastAnswer });
  if (calls.length > 0) return openBatch(draft, run, calls, answer.needsVetting ? 'proposed' : 'ready');
  enterPhase(run, { name: 'answered', goesOn: origin.paused });
  if (origin.paused && mayBeginTurn(draft, run, rules)) beginTurn(draft, run, rules, []);
  return [];
}
