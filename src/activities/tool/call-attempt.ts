import type { AgentTool, Registered } from '../../agent/agent-options.js';
import type { RunContext, ToolContext } from '../../agent/context.js';
import { limitsOn } from '../../agent/limits.js';
import type { CallAnswer } from '../../domain/call-answers.js';
import { failure, outcomeUnknown } from '../../domain/call-answers.js';
import type { Claimant } from '../../domain/claims.js';
import {
  claimCall,
  holdCall,
  noteReconciles,
  ownCall,
  recordData,
  recordProgress,
  recordResult,
  renewClaim,
} from '../../domain/claims.js';
import { leaveInDoubt } from '../../domain/doubts.js';
import type { Draft, Transition } from '../../domain/draft.js';
import { randomId } from '../../domain/ids.js';
import { admitCall } from '../../domain/limits/passing.js';
import type { Need } from '../../domain/limits/records.js';
import type { Call } from '../../domain/records.js';
import type { Run } from '../../domain/run.js';
import { endCancelledWait } from '../../domain/task-cancel.js';
import { toJson } from '../../protocol/json.js';
import { parse } from '../../protocol/parse.js';
import type { Warning } from '../../protocol/run.js';
import { after, untilAborted } from '../../protocol/timers.js';
import { dataPartSchema } from '../../protocol/ui.js';
import type { CallResult, View } from '../../protocol/wire.js';
import { excludeOlderReleases, WAITS } from '../../store/migrate.js';
import type { TransitionOptions } from '../../store/unit-of-work.js';
import { recoverOnSuspicion } from '../../temporal/recover.js';
import { workflowStatus } from '../../temporal/workflow-status.js';
import type { Attempt } from '../runtime/attempt.js';
import { Interrupted } from '../runtime/attempt.js';
import { runContextOf } from '../runtime/contexts.js';
import { runEffect } from '../runtime/effect.js';
import { keepRenewing, leaseMsOf } from '../runtime/lease.js';
import { needsOf, placeOf, tryTwice } from '../runtime/limits.js';
import { callResultOf, viewOf } from '../runtime/view.js';
import type { Produced } from './answer.js';
import { afterTool, toAnswer } from './answer.js';
import { ProgressQueue } from './progress.js';
import { watchForCancel } from './task.js';

const PROGRESS_HOOK_GRACE_MS = 1000;

/** The call has been parked in place of being claimed: for a limit, or by a pause. */
export class CallParked {
  constructor(readonly view: View) {}
}

/** One attempt's hold on one call. Every write checks that no later attempt has taken the call over. */
export class CallAttempt {
  readonly #progress = new ProgressQueue();
  /** Fires when the call is being finished, which a hook that hangs on its progress must not hold up. */
  readonly #finishing = new AbortController();

  private constructor(
    readonly attempt: Attempt,
    readonly run: Run,
    readonly agent: Registered,
    readonly ctx: RunContext,
    /** The call as this attempt last saw it. */
    public record: Call,
    /** What to write together with the result, and to do once that is committed. */
    readonly withResult?: Transition<() => void>,
  ) {}

  static async of(
    attempt: Attempt,
    run: Run,
    record: Call,
    withResult?: CallAttempt['withResult'],
  ): Promise<CallAttempt> {
    const agent = attempt.services.agents.get(record.detail.agent);
    return new CallAttempt(attempt, run, agent, await runContextOf(attempt, run, agent), record, withResult);
  }

  get claimant(): Claimant {
    return { epoch: this.attempt.epoch, seen: this.record };
  }

  /**
   * Throws `Interrupted` unless the effect may happen, or `CallParked` if it may not yet.
   *
   * @param withClaim What to record in the same transaction: a job or a child.
   */
  async claim<T>(
    tool: AgentTool,
    withClaim: (draft: Draft, run: Run, call: Call) => T,
    options?: TransitionOptions,
  ): Promise<T> {
    const { attempt, claimant } = this;
    const needs = await this.#needsFor(tool);
    attempt.signal.throwIfAborted();
    const tryToClaim = (parks: boolean) =>
      attempt.write((draft, run) => {
        const isLimited = needs.length > 0 || run.state.hasTickets;
        const ticket = isLimited ? admitCall(draft, run, claimant, { needs, parks }) : undefined;
        if (ticket !== undefined) return { ticket, view: viewOf(attempt.services, draft, run) };
        const call = claimCall(draft, run, claimant, leaseMsOf(attempt));
        if (call === 'held') return { view: viewOf(attempt.services, draft, run) };
        if (typeof call === 'string') return { refusal: call };
        if (tool.reconcile) noteReconciles(call);
        return { call, result: withClaim(draft, run, call) };
      }, options);
    const claimed = await tryTwice(attempt, tryToClaim);
    if (claimed.view) throw new CallParked(claimed.view);
    if (claimed.refusal) throw new Interrupted(claimed.refusal);
    this.record = claimed.call as Call;
    attempt.noteClaim(this.record);
    return claimed.result as T;
  }

  /** Throws `CallParked` if a pause is over the call. */
  async holdIfPaused(): Promise<void> {
    const view = await this.attempt.write((draft, run) => {
      const call = ownCall(draft, this.claimant);
      const isHeld = call && call.stage !== 'waiting' && !run.ending && holdCall(draft, run, call);
      return isHeld && viewOf(this.attempt.services, draft, run);
    });
    if (view) throw new CallParked(view);
  }

  /** For a call that needs nothing but the store: `decide` parks or finishes it, in the transaction that claims it. */
  async claimAndDecide(tool: AgentTool, decide: (draft: Draft, run: Run, call: Call) => void): Promise<CallResult> {
    const { attempt } = this;
    await attempt.retryStoreOutage(() => excludeOlderReleases(attempt.services.store.database, WAITS));
    const once = (draft: Draft, run: Run, call: Call) => {
      if (call.stage === 'claimed') decide(draft, run, call);
      return callResultOf(attempt.services, draft, run, call.id);
    };
    return this.claim(tool, once, { skipSignalFor: attempt.workflowId });
  }

  /** A call is work of its agent as well, unless the run only waits for it or has been handed to another agent since. */
  async #needsFor(tool: AgentTool): Promise<Need[]> {
    const { attempt, agent, ctx, record, run } = this;
    if (tool.reins?.subAgent) return [];
    const own = await needsOf(attempt, ctx, limitsOn('tool', record.tool, tool), { holder: record.id });
    const isWork = (tool.execute || tool.job) && agent.name === run.agent;
    return [...(isWork ? await placeOf(attempt, ctx, agent) : []), ...own];
  }

  /**
   * Keeps the claim alive until the returned function is called. Temporal gives up on a healthy activity after an
   * outage of its own, and after a Reset, so the work goes on then too.
   */
  holdLease(): () => void {
    const { attempt } = this;
    const { shutdown, temporal } = attempt.services;
    const isWorkflowClosed = async () => {
      const checked = await recoverOnSuspicion(attempt.services, attempt.runId);
      return (checked?.workflow ?? (await workflowStatus(temporal, attempt.runId))).isClosed;
    };
    let isHeld = true;
    let isAsking = false;
    const stopIfWorkflowClosed = async () => {
      if (isAsking) return;
      isAsking = true;
      if ((await isWorkflowClosed().catch(() => false)) && isHeld) attempt.interrupt('superseded');
      isAsking = false;
    };
    const stopRenewing = keepRenewing(attempt, async () => {
      const isOwn = await attempt.write((draft) => renewClaim(draft, this.claimant, leaseMsOf(attempt)));
      // Temporal cancels an activity only once, so what it would have said later has to be found out.
      if (!attempt.isAbandonedByTemporal || !isHeld) return true;
      if (shutdown.aborted) attempt.interrupt('shutdown');
      else if (!isOwn) attempt.interrupt('superseded');
      // Not awaited: a Temporal that is slow to answer must not hold up the next renewal.
      else void stopIfWorkflowClosed();
      return true;
    });
    const stopOutlasting = attempt.outlastTemporal();
    const stopWatching = this.record.detail.task ? watchForCancel(attempt, this.run.rootId, this.record.id) : undefined;
    return () => {
      isHeld = false;
      stopRenewing();
      stopOutlasting();
      stopWatching?.();
    };
  }

  async finish(answer: CallAnswer, warning?: Warning): Promise<CallResult> {
    await this.#closeProgress();
    const { attempt, withResult } = this;
    const record = (more?: typeof withResult) =>
      attempt.write(
        (draft, run) => {
          if (warning && ownCall(draft, this.claimant)) draft.emit(run, { type: 'warning', ...warning });
          return recordResult(draft, run, this.claimant, answer) && { onCommit: more?.(draft, run) };
        },
        { skipSignalFor: more && attempt.runId },
      );
    const recorded = await record(withResult).catch((error: unknown) => {
      // Whatever keeps the rest from being written must not cost the result.
      if (!withResult || attempt.services.store.database.isTransient(error)) throw error;
      return record();
    });
    if (!recorded) throw new Interrupted('superseded');
    recorded.onCommit?.();
    return { next: 'finished' };
  }

  /** Tells the model that nobody saw the tool finish, and how far it got. */
  async finishAsUnknown(why: string): Promise<CallResult> {
    await this.#closeProgress();
    return this.finish(outcomeUnknown(this.record, why));
  }

  /** Leaves it to the next attempt, or to settling, to find out what this one did. */
  async leaveInDoubt(why: string, { hasEnded = false } = {}): Promise<CallResult> {
    await this.#closeProgress();
    await this.attempt.write((draft) => leaveInDoubt(draft, this.claimant, why, hasEnded));
    return { next: 'retry', afterMs: hasEnded ? 1 : leaseMsOf(this.attempt) };
  }

  /** Finishes the call with what its tool, job or child produced, once `afterTool` has seen that. */
  async finishWith(tool: AgentTool | undefined, input: unknown, produced: Produced): Promise<CallResult> {
    const { agent, record: call, attempt } = this;
    const { limits, abortGrace } = attempt.services.settings;
    const made = await runEffect(
      attempt,
      (abortSignal) => toAnswer({ agent, tool, call, input, ctx: { ...this.ctx, abortSignal }, limits }, produced),
      // Settling is never interrupted, so there the grace time starts at once.
      { shielded: true, timeoutMs: this.run.ending ? abortGrace : undefined },
    );
    // The result of a job or a child is in the store, so the next attempt can start over.
    if (made.ended === 'abandoned' && call.stage === 'waiting' && attempt.interruption !== 'stopped') {
      attempt.signal.throwIfAborted();
    }
    const withheld = failure('error', 'The tool ran, but its result is withheld, because a hook did not finish.');
    return this.finish(made.ended === 'returned' ? made.value : withheld);
  }

  /** Tells the workflow what the call waits for. */
  park(transition?: Transition): Promise<CallResult> {
    const { id, detail } = this.record;
    return this.attempt.write((draft, run) => {
      transition?.(draft, run);
      // It may have been cancelled while its job was being started.
      const task = detail.task ? draft.find('calls', { id }) : undefined;
      if (task?.detail.isCancelled && task.stage === 'waiting') endCancelledWait(draft, run, task);
      return callResultOf(this.attempt.services, draft, run, id);
    });
  }

  toolContext(abortSignal: AbortSignal): ToolContext {
    const { shutdown } = this.attempt.services;
    return {
      ...this.ctx,
      abortSignal,
      toolCallId: this.record.id,
      attempt: this.record.attempts,
      shutdownSignal: shutdown,
      get shuttingDown() {
        return shutdown.aborted;
      },
      progress: (value) => this.#progress.add({ topic: 'progress', write: () => this.#reportProgress(value) }),
      emit: (part) => this.#emit(part),
    };
  }

  /** Throws at once for a wrong part, so that a tool which does not await this hears of it too. */
  #emit(given: unknown): Promise<void> {
    const { attempt } = this;
    const part = parse(dataPartSchema, given, 'The data part', attempt.services.settings.limits);
    const id = randomId('progress');
    const write = () => attempt.write((draft, run) => recordData(draft, run, this.claimant, id, part));
    const topic = part.id === undefined || part.transient ? undefined : `${part.type} ${part.id}`;
    return this.#progress.add({ topic, write });
  }

  async #reportProgress(value: unknown): Promise<void> {
    const { agent, attempt, record, ctx } = this;
    const { limits } = attempt.services.settings;
    const given = toJson(value, 'Progress', limits);
    // A generator's last value is its result, and the model may get the last progress, so a redactor has to see it.
    const event = { toolCallId: record.id, tool: record.tool, input: record.detail.input, isError: false };
    const redact = () => afterTool(agent, { ...event, result: given, isProgress: true }, ctx);
    const changed = agent.hooks?.afterTool && (await untilAborted(this.#finishing.signal, redact));
    const progress = changed ? toJson(changed.result, 'Progress', limits) : given;
    const id = randomId('progress');
    await attempt.write((draft, run) => recordProgress(draft, run, this.claimant, id, progress));
    this.record.detail.progress = progress;
  }

  async #closeProgress(): Promise<void> {
    const cancel = after(PROGRESS_HOOK_GRACE_MS, () => this.#finishing.abort());
    await this.#progress.close().finally(cancel);
  }
}
