import type { Registered } from '../../agent/agent-options.js';
import type { RunContext } from '../../agent/context.js';
import { batchOf } from '../../domain/calls.js';
import type { Transition } from '../../domain/draft.js';
import { randomId } from '../../domain/ids.js';
import type { Call } from '../../domain/records.js';
import type { RetryRules } from '../../domain/requests.js';
import type { Run } from '../../domain/run.js';
import { admitStepWrite, beginStep, positionOf } from '../../domain/steps.js';
import type { TurnRules } from '../../domain/turns.js';
import type { Entry } from '../../protocol/entries.js';
import type { Delta, ModelRequest, ModelResponse } from '../../protocol/model.js';
import type { View } from '../../protocol/wire.js';
import { modelName } from '../../providers/model/model-table.js';
import { streamModel } from '../../providers/model/stream-model.js';
import type { Attempt } from '../runtime/attempt.js';
import { Interrupted } from '../runtime/attempt.js';
import { backoff } from '../runtime/backoff.js';
import { runContextOf } from '../runtime/contexts.js';
import { viewOf } from '../runtime/view.js';

const DEFAULT_MAX_TURNS = 50;

/** One attempt's hold on a run's loop. It takes the run's epoch, which fences out every earlier attempt. */
export class Step {
  /** The run and its ancestors, as of this step's last write. */
  lineage: Run[] = [];
  run!: Run;
  /** The open batch, if there is one. */
  calls: Call[] = [];
  /** A step does one slow thing, such as a model request, and then reports to the workflow. */
  shouldYield = false;
  /** The step was asked for before the run's wait was over. */
  isParked = false;
  readonly inboxVerdicts = new Map<string, { tripped?: string }>();
  #ctx?: { agent: string; ctx: Promise<RunContext> };

  private constructor(readonly attempt: Attempt) {}

  static async begin(attempt: Attempt): Promise<Step> {
    const step = new Step(attempt);
    // A repeat has to fence the attempt before it out at once, whose hook may yet throw.
    if (attempt.info.attempt === 1 && (await step.#findsBatchFinished())) return step;
    const { begun, calls } = await step.#commit((draft, run) => ({
      begun: beginStep(draft, run, attempt.epoch),
      calls: batchOf(draft, run),
    }));
    if (begun === 'stopped' || begun === 'superseded') throw new Interrupted(begun);
    return Object.assign(step, { calls, isParked: begun === 'parked' });
  }

  /** The usual start of a step. A finished batch cannot change, so taking the epoch can wait for the first write. */
  async #findsBatchFinished(): Promise<boolean> {
    const run = await this.attempt.readRun();
    if (run.ending || run.parentId !== null || run.epoch > this.attempt.epoch) return false;
    const calls = await this.attempt.read((draft) => batchOf(draft, run));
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

  /** The agent that the run started with, or the active one if a deploy has removed that. */
  get firstAgent(): Registered {
    return this.services.agents.find(this.run.spec.agent) ?? this.agent;
  }

  /** Another worker may have that agent, with input guardrails. */
  get lacksFirstAgent(): boolean {
    return !this.services.agents.find(this.run.spec.agent);
  }

  /** @param agent The agent that takes the turn, where a handoff is about to change it. */
  turnRules(agent = this.agent): TurnRules {
    const { maxTurns = DEFAULT_MAX_TURNS, guardrails } = this.firstAgent;
    return {
      maxTurns,
      inbox: agent.inbox ?? {},
      model: typeof agent.model === 'object' ? modelName(agent.model) : undefined,
      isExternal: Boolean(agent.driver),
      guardsOutput: Boolean(agent.guardrails?.output?.length),
      verdicts: (guardrails?.input?.length || this.lacksFirstAgent) && !agent.driver ? this.inboxVerdicts : undefined,
    };
  }

  retryRules(): RetryRules {
    const { settings } = this.services;
    const fallbacks = (this.agent.fallbacks ?? []).map(modelName);
    return { retries: settings.providerRetries, fallbacks, backoff: (failures) => backoff(failures, settings) };
  }

  context(): Promise<RunContext> {
    const { attempt, run, agent } = this;
    if (this.#ctx?.agent !== agent.name) this.#ctx = { agent: agent.name, ctx: runContextOf(attempt, run, agent) };
    return this.#ctx.ctx;
  }

  /** What a request made now is built from. The entries are shared, and must not be changed. */
  readContext(): Promise<Entry[]> {
    const { db, contexts } = this.services.store;
    return contexts.read(db, this.run);
  }

  /** Makes a streamed request, unless the run has stopped. */
  async stream(request: ModelRequest, onDelta?: (delta: Delta) => void): Promise<ModelResponse> {
    const { telemetry, settings } = this.services;
    await this.attempt.assertRunning();
    const { streamIdleTimeout: idleTimeoutMs, limits } = settings;
    const options = { abortSignal: this.attempt.signal, idleTimeoutMs, limits, onDelta };
    return telemetry.modelRequest(this.run, request.model, () => streamModel(request, options));
  }

  view(): Promise<View> {
    return this.attempt.read((draft) => viewOf(this.services, draft, draft.run(this.run.id)), this.lineage);
  }

  /**
   * Writes, once, if the run is still this step's and has no ending. It throws `Interrupted` otherwise, and also once the
   * transition has given the run an ending.
   *
   * @param evenIfStopped What to write first, and even after a stop: usage, or the last of a stream.
   */
  async write<T>(transition: Transition<T>, evenIfStopped?: Transition): Promise<T> {
    const write = { id: randomId('write'), epoch: this.attempt.epoch, position: positionOf(this.run) };
    let written: { result: T } | undefined;
    await this.#commit((draft, run) => {
      const admission = admitStepWrite(run, write);
      // The commit went through and only its answer was lost, so what was decided then stands.
      if (admission === 'repeated') return;
      if (admission !== 'admitted') throw new Interrupted(admission);
      evenIfStopped?.(draft, run);
      written = run.ending ? undefined : { result: transition(draft, run) };
    });
    if (!written || this.run.ending) throw new Interrupted('stopped');
    return written.result;
  }

  /** Checks that the run is still this step's and has not stopped, and reads it again. */
  confirmHold(evenIfStopped?: Transition): Promise<void> {
    return this.write(() => {}, evenIfStopped);
  }

  async #commit<T>(transition: Transition<T>): Promise<T> {
    // An external agent's step does not return while it waits, so its workflow needs the signals.
    const skipSignalFor = this.run?.state.phase.name === 'external' ? undefined : this.attempt.runId;
    const { result, ...seen } = await this.attempt.write(
      (draft, run) => ({ result: transition(draft, run), run, lineage: draft.lineage(run) }),
      { skipSignalFor },
    );
    Object.assign(this, seen);
    return result;
  }
}
