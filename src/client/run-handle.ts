import { z } from 'zod';
import { decideApproval } from '../domain/decisions.js';
import type { Transition } from '../domain/draft.js';
import { randomId } from '../domain/ids.js';
import { toItem } from '../domain/inbox.js';
import { pauseRun, resumeRun } from '../domain/pausing.js';
import { answerQuestion } from '../domain/questions.js';

import { assertOpen } from '../domain/run.js';
import { sendToRun, sendToRunOnce } from '../domain/sending.js';
import { describeRun } from '../domain/status.js';
import { abortRun } from '../domain/stop.js';
import type { ToolEffect } from '../protocol/effects.js';
import { ReinsError } from '../protocol/errors.js';
import type { CallOutcome, RunEvent, ToolOutput } from '../protocol/events.js';
import type { Json } from '../protocol/json.js';
import { type Input, inputSchema, toMessages } from '../protocol/messages.js';
import type { Question } from '../protocol/question.js';
import { answerSchema } from '../protocol/question.js';
import { abortSchema, decisionSchema, resumeSchema, retryRequestSchema } from '../protocol/request.js';
import type { Approval, InboxItem, RunResult, RunStatus } from '../protocol/run.js';
import { quote } from '../protocol/text.js';
import type { TurnRequest } from '../protocol/turns.js';
import { readCallResult } from '../store/calls.js';
import { readEffects } from '../store/effects.js';
import { excludeOlderReleases, RECOVERY } from '../store/migrate.js';
import { readRequest } from '../store/requests.js';
import { awaitResult, type EventOptions, followEvents } from './follow.js';
import type { MessageOptions, PauseOptions, ResumeOptions, RetryOptions } from './options.js';
import { retryRun } from './retry.js';
import type { Scope } from './scope.js';

export interface DecisionOptions {
  reason?: string;
  /** Who decides. Default: the client's actor. */
  by?: string;
}

export interface ApproveOptions extends DecisionOptions {
  /** Runs the tool on these arguments instead. They are validated like the model's. */
  input?: Record<string, unknown>;
  /** Also approves this tool's other calls, pending and future, for the rest of the run. */
  remember?: boolean;
}

export interface AnswerOptions {
  /** Tells the model that there is no value, and why. */
  error?: string;
  /** Who answers. Default: the client's actor. */
  by?: string;
}

export interface ToolResult {
  outcome: CallOutcome;
  /** What the model saw. */
  output: ToolOutput;
  /** What the tool returned, whole. */
  value: Json;
}

const cursorSchema = z.int().min(0).optional();

/** Reads and controls one run, from any process. Reads come from the store, and nothing here needs a worker. */
export class RunHandle<Output = Json> {
  constructor(
    private readonly scope: Scope,
    readonly id: string,
  ) {}

  async status(): Promise<RunStatus> {
    const run = await this.scope.getRun(this.id);
    return this.scope.store.read((draft) => describeRun(draft, run), [run]);
  }

  /** Resolves for every outcome, once the run has cleaned up and released its locks. `signal` ends only the waiting. */
  result({ signal }: { signal?: AbortSignal } = {}): Promise<RunResult<Output>> {
    return awaitResult(this.scope, this.id, signal) as Promise<RunResult<Output>>;
  }

  /** The run's events in order, stored ones first, up to its `run_end`. */
  events(options: EventOptions = {}): AsyncGenerator<RunEvent> {
    this.scope.parse(cursorSchema, options.after ?? 0, '"after"');
    return followEvents(this.scope, this.id, options);
  }

  /** Adds a message before the next model request. It cuts neither a stream nor a tool short. Throws `run_closed`. */
  steer(input: Input, options?: MessageOptions): Promise<InboxItem> {
    return this.#send('steer', input, options?.idempotencyKey);
  }

  /** Adds a message for when the run would otherwise finish. Throws `run_closed`. */
  followUp(input: Input, options?: MessageOptions): Promise<InboxItem> {
    return this.#send('followUp', input, options?.idempotencyKey);
  }

  async #send(kind: 'steer' | 'followUp', input: Input, key?: string): Promise<InboxItem> {
    const { scope } = this;
    const messages = toMessages(scope.parse(inputSchema, input, 'The message'));
    const { limits } = scope.connected;
    const once = key !== undefined && { key: scope.key(key, 'idempotencyKey'), kind, messages };
    const item = { id: randomId('item'), kind, messages };
    return toItem(
      await scope.withRun(this.id, (draft, run) =>
        once ? sendToRunOnce(draft, run, once, limits) : sendToRun(draft, run, item, limits),
      ),
    );
  }

  /** Throws `approval_closed` if somebody was first, and `approval_not_found`. */
  approve(id: string, options: ApproveOptions = {}): Promise<Approval> {
    return this.#decide('approved', id, options);
  }

  /** The model is told the reason. Throws as `approve` does. */
  deny(id: string, options: DecisionOptions = {}): Promise<Approval> {
    return this.#decide('denied', id, options);
  }

  async #decide(verdict: 'approved' | 'denied', id: string, options: ApproveOptions): Promise<Approval> {
    const given = { ...options, by: options.by ?? this.scope.actor, id };
    const decision = this.scope.parse(decisionSchema, given, 'The decision');
    const outcome = await this.scope.withRun(this.id, (draft, run) => decideApproval(draft, run, verdict, decision));
    if (outcome instanceof ReinsError) throw outcome;
    return outcome;
  }

  /**
   * Gives a question its result. Throws `question_closed` if somebody was first, `question_not_found`, and `invalid_input`
   * for a value that does not fit, which leaves the question open.
   *
   * @example await run.answer('q1', 'Frankfurt');
   * @example await run.answer('q2', undefined, { error: 'The user has not shared their location.' });
   */
  async answer(id: string, value: unknown, options: AnswerOptions = {}): Promise<Question> {
    const answer = this.scope.parse(
      answerSchema,
      { ...options, by: options.by ?? this.scope.actor, id, value },
      'The answer',
    );
    const outcome = await this.scope.withRun(this.id, (draft, run) => answerQuestion(draft, run, answer));
    if (outcome instanceof ReinsError) throw outcome;
    return outcome;
  }

  /**
   * Once this resolves, no new effect starts and the result will be `aborted`. Await `result()` for the cleaning up.
   * Throws `run_closed` if the run has closed or its outcome is decided.
   */
  async abort(reason?: string | DecisionOptions): Promise<void> {
    const given = typeof reason === 'string' ? { reason } : reason;
    const details = this.scope.parse(abortSchema, { ...given, by: given?.by ?? this.scope.actor }, 'The abort');
    await this.scope.withRun(this.id, (draft, run) => abortRun(draft, run, details));
  }

  /**
   * Once this resolves, no call or request starts in the run or below it. What is in flight finishes, and may complete
   * the run. It keeps its locks, and takes messages, decisions and aborts. Throws `run_closed`.
   */
  async pause(reason?: string | PauseOptions): Promise<void> {
    const given = typeof reason === 'string' ? { reason } : reason;
    const who = this.scope.parse(abortSchema, { ...given, by: given?.by ?? this.scope.actor }, 'The pause');
    await this.#toggle((draft, run) => pauseRun(draft, run, who));
  }

  /**
   * Lifts the pauses of the run and its sub-agents, but not an emergency stop. Throws `run_closed`.
   *
   * @example await run.resume({ budget: { usd: 20 } });
   */
  async resume(options: ResumeOptions = {}): Promise<void> {
    const terms = this.scope.parse(resumeSchema, { ...options, by: options.by ?? this.scope.actor }, 'The resume');
    await this.#toggle((draft, run) => resumeRun(draft, run, terms));
  }

  async #toggle(transition: Transition): Promise<void> {
    assertOpen(await this.scope.getRun(this.id));
    await excludeOlderReleases(this.scope.store.database, RECOVERY);
    await this.scope.withRun(this.id, transition);
  }

  /**
   * Starts a run that goes on from where this failed, aborted or orphaned one stopped. It adds no message, and repeats no
   * finished call or request. A run has one retry: every later call gives that one, with the options of the first.
   * Throws `retry_refused`, `thread_busy` and `resource_closed`.
   *
   * @example const again = await run.retry({ maxTurns: 100 });
   */
  async retry(options: RetryOptions = {}): Promise<RunHandle<Output>> {
    const request = this.scope.parse(retryRequestSchema, options, 'The retry');
    return new RunHandle(this.scope, await retryRun(this.scope, this.id, request));
  }

  /** Every tool call of the run and its sub-agents, with its approval, its attempts and its outcome. */
  async effects(): Promise<ToolEffect[]> {
    return readEffects(this.scope.store.db, await this.scope.getRun(this.id));
  }

  /**
   * What the model was sent in a turn, counted from 1: after hooks and translation, and without credentials. Of several
   * tries it is the last. Throws `request_not_found`.
   */
  async request(turn: number): Promise<TurnRequest> {
    this.scope.parse(z.int().min(1), turn, 'The turn');
    const { state } = await this.scope.getRun(this.id);
    const isRecorded = !state.erased && turn <= (state.recorded?.turn ?? 0);
    const request = isRecorded && (await readRequest(this.scope.store.db, this.id, turn));
    if (request) return request;
    let why = "Its answer has not begun, it was never sent, or it was an external agent's or an older release's";
    if (state.erased) why = 'Its thread was deleted';
    if (turn > state.turn) why = `It has had ${state.turn} ${state.turn === 1 ? 'turn' : 'turns'}`;
    throw new ReinsError('request_not_found', `Run ${quote(this.id)} has no request for turn ${turn}. ${why}.`);
  }

  /** The result of a finished call, of which the model may have seen only the start. */
  async toolResult(toolCallId: string): Promise<ToolResult> {
    const id = this.scope.key(toolCallId, 'The tool call id');
    await this.scope.getRun(this.id);
    const call = await readCallResult(this.scope.store.db, this.id, id);
    if (!call?.answer) {
      throw new ReinsError('tool_call_not_found', `Run ${quote(this.id)} has no finished tool call ${quote(id)}.`);
    }
    const { outcome, output } = call.answer;
    return { outcome, output, value: call.value ?? ('value' in output ? (output.value as Json) : null) };
  }
}
