import type { RunContext, ToolContext } from '../../agent/context.js';
import type { AgentTool } from '../../agent/define-tool.js';
import type { Registered } from '../../agent/registry.js';
import { toJson } from '../../protocol/json.js';
import type { CallResult } from '../../protocol/wire.js';
import { type Call, type CallAnswer, failure, findCall, finishCall, saveCall } from '../../store/calls.js';
import type { Run } from '../../store/run-state.js';
import { enforceDeadline } from '../../store/stop.js';
import type { Tx, Write } from '../../store/tx.js';
import { type Attempt, Interrupted } from '../attempt.js';
import { runContextOf } from '../contexts.js';
import { type Effect, type EffectOptions, runEffect } from '../effect.js';
import { viewIn } from '../view.js';
import { type Produced, toAnswer } from './answer.js';

/** One attempt's hold on one call. Every write checks that no later attempt has taken the call over. */
export class CallRun {
  #reported = Promise.resolve();

  private constructor(
    readonly attempt: Attempt,
    readonly run: Run,
    readonly agent: Registered,
    readonly ctx: RunContext,
    public call: Call,
  ) {}

  static async of(attempt: Attempt, run: Run, call: Call): Promise<CallRun> {
    const agent = attempt.services.agents.get(call.detail.agent);
    return new CallRun(attempt, run, agent, await runContextOf(attempt, run, agent), call);
  }

  /** Reads the call again, and returns it if it is unfinished and nobody else has claimed it since this attempt looked. */
  async mine(tx: Tx): Promise<Call | undefined> {
    const call = await findCall(tx.db, this.call.id);
    const isMine = call?.epoch === this.attempt.epoch || call?.epoch === this.call.epoch;
    return isMine && call?.stage !== 'finished' ? call : undefined;
  }

  /** Records that the effect is about to happen, in the transaction that finds that the run has not stopped. */
  async claim<T>(also: (tx: Tx, run: Run, call: Call) => Promise<T>): Promise<T> {
    this.attempt.signal.throwIfAborted();
    const claimed = await this.attempt.write(async (tx, run) => {
      await enforceDeadline(tx, run);
      if (run.ending) return 'stopped';
      const call = await this.mine(tx);
      // An earlier attempt may have recorded a job or a child since this one looked.
      if (!call || (call.stage === 'waiting' && call.epoch !== this.attempt.epoch)) return 'superseded';
      call.epoch = this.attempt.epoch;
      call.attempts = this.call.attempts + 1;
      call.stage = 'claimed';
      const result = await also(tx, run, call);
      await saveCall(tx, call, call.stage);
      return { call, result };
    });
    if (typeof claimed === 'string') throw new Interrupted(claimed);
    this.call = claimed.call;
    return claimed.result;
  }

  /** Runs the effect that has been claimed. */
  perform<T>(work: (signal: AbortSignal) => T | PromiseLike<T>, options: EffectOptions): Promise<Effect<T>> {
    return this.attempt.services.telemetry.toolCall(this.run, this.call, () => runEffect(this.attempt, work, options));
  }

  /** Writes if the call is still this attempt's, and otherwise does nothing. */
  async update(change: (tx: Tx, run: Run, call: Call) => Promise<void>): Promise<void> {
    await this.attempt.write(async (tx, run) => {
      const call = await this.mine(tx);
      if (call) await change(tx, run, call);
    });
  }

  async finish(answer: CallAnswer): Promise<CallResult> {
    await this.#reported;
    const isFinished = await this.attempt.write(async (tx, run) => {
      const call = await this.mine(tx);
      if (call) await finishCall(tx, run, call, answer);
      return call !== undefined || (await findCall(tx.db, this.call.id))?.stage === 'finished';
    });
    if (!isFinished) throw new Interrupted('superseded');
    return { next: 'finished' };
  }

  async answer(tool: AgentTool | undefined, input: unknown, produced: Produced): Promise<CallResult> {
    const { agent, call, attempt } = this;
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
  park(prepare?: Write): Promise<CallResult> {
    return this.attempt.write(async (tx, run) => {
      await prepare?.(tx, run);
      return { next: 'wait', view: await viewIn(this.attempt.services, tx, run) };
    });
  }

  toolContext(abortSignal: AbortSignal): ToolContext {
    const { shutdown, settings } = this.attempt.services;
    return {
      ...this.ctx,
      abortSignal,
      toolCallId: this.call.id,
      shutdownSignal: shutdown,
      get shuttingDown() {
        return shutdown.aborted;
      },
      // In order, and never rejecting, because tools often do not await it.
      progress: (value) => {
        const report = async () => {
          const progress = toJson(value, 'Progress', settings.limits);
          await this.update(async (tx, run, call) => {
            call.detail.progress = this.call.detail.progress = progress;
            await saveCall(tx, call, call.stage);
            tx.emit(run, { type: 'tool_progress', toolCallId: call.id, progress });
          });
        };
        this.#reported = this.#reported.then(report).catch(() => {});
        return this.#reported;
      },
    };
  }
}
