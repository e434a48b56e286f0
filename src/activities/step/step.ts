import type { RunContext } from '../../agent/context.js';
import type { Registered } from '../../agent/registry.js';
import type { Delta, ModelRequest, ModelResponse } from '../../protocol/model.js';
import { STEP, type View } from '../../protocol/wire.js';
import { streamModel } from '../../providers/stream-model.js';
import { batchOf, type Call } from '../../store/calls.js';
import { endWait, type Run } from '../../store/run-state.js';
import { enforceDeadline } from '../../store/stop.js';
import { withdrawDeltas } from '../../store/turns.js';
import type { Tx, Write } from '../../store/tx.js';
import { type Attempt, Interrupted } from '../attempt.js';
import { runContextOf } from '../contexts.js';
import { viewOf } from '../view.js';

/** One attempt's hold on a run's loop. It takes the run's epoch, which fences out every earlier attempt. */
export class Step {
  /** The run and its ancestors, as of this step's last write. */
  lineage: Run[] = [];
  run!: Run;
  /** The open batch, if there is one. */
  calls: Call[] = [];
  /** A step does one slow thing, such as a model request, and then reports to the workflow. */
  isSpent = false;
  /** The step was asked for before the run's wait was over. */
  isWaiting = false;
  #ctx?: { agent: string; ctx: Promise<RunContext> };

  private constructor(readonly attempt: Attempt) {}

  static async begin(attempt: Attempt): Promise<Step> {
    const step = new Step(attempt);
    if (await step.#findsBatchFinished()) return step;
    await step.#write(async (tx, run) => {
      await enforceDeadline(tx, run);
      if (run.ending) return;
      if (run.epoch > attempt.epoch) throw new Interrupted('superseded');
      run.epoch = attempt.epoch;
      if (run.state.phase.name === 'requesting') withdrawDeltas(tx, run);
      const until = run.state.waits[STEP]?.until ?? Number.POSITIVE_INFINITY;
      step.isWaiting = STEP in run.state.waits && until > tx.now;
      if (run.state.retry && !step.isWaiting) {
        run.state.retry = undefined;
        endWait(run, STEP);
      }
      step.calls = await batchOf(tx.db, run);
    });
    return step;
  }

  /** The usual start of a step. A finished batch cannot change, so taking the epoch can wait for the first write. */
  async #findsBatchFinished(): Promise<boolean> {
    const run = await this.attempt.readRun();
    if (run.ending || run.parentId !== null || run.epoch > this.attempt.epoch) return false;
    const calls = await batchOf(this.services.store.db, run);
    if (calls.length === 0 || calls.some(({ stage }) => stage !== 'finished')) return false;
    Object.assign(this, { run, lineage: [run], calls });
    return true;
  }

  get services() {
    return this.attempt.services;
  }

  /** The active agent. Throws `unknown_agent` if a deploy has removed it. */
  get agent(): Registered {
    return this.services.agents.get(this.run.agent);
  }

  context(): Promise<RunContext> {
    const { attempt, run, agent } = this;
    if (this.#ctx?.agent !== agent.name) this.#ctx = { agent: agent.name, ctx: runContextOf(attempt, run, agent) };
    return this.#ctx.ctx;
  }

  /** Makes a streamed request, unless the run has stopped. */
  async stream(request: ModelRequest, onDelta?: (delta: Delta) => void): Promise<ModelResponse> {
    const { telemetry, settings } = this.services;
    await this.attempt.assertRunning();
    const options = { abortSignal: this.attempt.signal, idleTimeoutMs: settings.streamIdleTimeout, onDelta };
    return telemetry.modelRequest(this.run, request.model, () => streamModel(request, options));
  }

  view(): Promise<View> {
    return viewOf(this.services, this.services.store.db, this.run, this.lineage.at(-1) ?? this.run);
  }

  /**
   * Writes if the run is still this step's and has no ending. It throws `Interrupted` otherwise, and also once `work`
   * has given the run an ending.
   *
   * @param evenIfStopped What to write first, and even after a stop: usage, or the last of a stream.
   */
  write(work: Write, evenIfStopped?: Write): Promise<void> {
    const expected = JSON.stringify(this.run.state.phase) + this.run.state.turn;
    return this.#write(async (tx, run) => {
      // The phase differs when a commit went through and only its answer was lost. A new attempt picks up from there.
      if (run.epoch > this.attempt.epoch || JSON.stringify(run.state.phase) + run.state.turn !== expected) {
        throw new Interrupted(run.ending ? 'stopped' : 'superseded');
      }
      run.epoch = this.attempt.epoch;
      await evenIfStopped?.(tx, run);
      if (!run.ending) await work(tx, run);
    });
  }

  async #write(work: Write): Promise<void> {
    // An external agent's step does not return while it waits, so its workflow needs the signals.
    const informed = this.run?.state.phase.name === 'external' ? undefined : this.attempt.runId;
    const written = async (tx: Tx, run: Run) => {
      await work(tx, run);
      return { run, lineage: tx.lineage(run) };
    };
    Object.assign(this, await this.attempt.write(written, { informed }));
    if (this.run.ending) throw new Interrupted('stopped');
  }
}
