import type { Registered } from '../../agent/agent-options.js';
import type { RunContext } from '../../agent/context.js';
import { fallbacksOf } from '../../agent/models.js';
import { batchOf, isAnsweredInBatch } from '../../domain/calls.js';
import type { Draft, Transition } from '../../domain/draft.js';
import { randomId } from '../../domain/ids.js';
import type { Throttling } from '../../domain/limits/records.js';
import type { Call } from '../../domain/records.js';
import type { RetryRules } from '../../domain/requests.js';
import type { Run } from '../../domain/run.js';
import type { Tip } from '../../domain/snapshot.js';
import { admitStepWrite, beginStep, positionOf } from '../../domain/steps.js';
import type { TurnRules } from '../../domain/turns.js';
import { holdIfPaused, pausesOver } from '../../domain/waits/pause.js';
import type { ModelMessage } from '../../protocol/ai-types.js';
import type { Entry } from '../../protocol/entries.js';
import type { Model, ModelRequest, ModelResponse } from '../../protocol/model.js';
import { quote } from '../../protocol/text.js';
import { STEP, type View } from '../../protocol/wire.js';
import { modelName } from '../../providers/model/model-table.js';
import type { StreamModelOptions } from '../../providers/model/stream-model.js';
import { streamModel } from '../../providers/model/stream-model.js';
import { MutexBusy } from '../../store/mutexes.js';
import type { Attempt } from '../runtime/attempt.js';
import { Interrupted } from '../runtime/attempt.js';
import { retryRulesOf } from '../runtime/backoff.js';
import { runContextOf } from '../runtime/contexts.js';
import { callUser, pauseOnOf } from '../runtime/hooks.js';
import { viewOf } from '../runtime/view.js';
import type { Usable } from '../tool/lookup.js';

const DEFAULT_MAX_TURNS = 50;
const DEFAULT_REPEATS = 3;

/** The workflow, and so the Temporal UI, learns of inline turns only when their step returns. */
const MOST_TURNS = 25;
const LONGEST_MS = 60_000;
/** About as old as the answer of a read is when it arrives. */
const JUST_NOW_MS = 10;

/** A write has parked the run for a pause, so its step has nothing more to do. */
export class StepHeld {}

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
  /** The run's input, if the step began by reading it. */
  input?: ModelMessage[];
  /** The calls that were claimed together with their answer, and have yet to run. */
  claimed = new Map<string, Usable>();
  /** The models whose requests are held back, as of the write that began the step or its turn. */
  throttles: Throttling[] = [];
  #due: Transition[] = [];
  #tip?: Tip;
  #firstTurn = 0;
  readonly #beganAt = performance.now();
  /** When a write last saw that the run may make a request. */
  #clearedAt = -Infinity;
  /** The position at which this step has made a request. It makes no second one there. */
  #requestedAt?: string;
  readonly inboxVerdicts = new Map<string, { tripped?: string }>();
  #ctx?: { agent: string; ctx: Promise<RunContext> };

  private constructor(readonly attempt: Attempt) {}

  static async begin(attempt: Attempt): Promise<Step> {
    const step = new Step(attempt);
    // A repeat has to fence the attempt before it out at once, whose hook may yet throw.
    if (attempt.info.attempt > 1 || !(await step.#beginsByReading())) await step.#takeEpoch();
    step.#firstTurn = step.run.state.turn;
    return step;
  }

  async #takeEpoch(): Promise<void> {
    const { begun, calls } = await this.#commit((draft, run) => ({
      begun: beginStep(draft, run, this.attempt.epoch),
      calls: batchOf(draft, run),
    }));
    if (begun === 'stopped' || begun === 'superseded') throw new Interrupted(begun);
    Object.assign(this, { calls, isParked: begun === 'parked' });
  }

  /** The usual start of a step. Neither an input nor a finished batch can change, so the epoch can wait for the first write. */
  async #beginsByReading(): Promise<boolean> {
    const { runId, epoch } = this.attempt;
    const seen = await this.attempt.read((draft) => {
      const run = draft.run(runId);
      const isOpening = run.state.phase.name === 'opening' && run.kind === 'agent' && !run.state.waits[STEP];
      const input = isOpening ? draft.snapshot.fact('input', runId) : undefined;
      return { run, lineage: draft.lineage(run), calls: batchOf(draft, run), input };
    });
    const { run, calls, input } = seen;
    if (run.ending || run.epoch > epoch) return false;
    const { hooks, guardrails } = this.services.agents.find(run.agent) ?? {};
    const isPlainStart = input && run.epoch === 0 && !hooks?.beforeRun && !guardrails?.input;
    if (!isPlainStart && (calls.length === 0 || !calls.every(isAnsweredInBatch))) return false;
    Object.assign(this, seen);
    return true;
  }

  /** Whether it may go on from one turn of inline calls to the next. A repeat is under suspicion, and is kept short. */
  get mayTakeAnotherTurn(): boolean {
    const { info, signal, isAbandonedByTemporal, services } = this.attempt;
    if (info.attempt > 1 || signal.aborted || isAbandonedByTemporal || services.shutdown.aborted) return false;
    return this.run.state.turn - this.#firstTurn < MOST_TURNS && performance.now() - this.#beganAt < LONGEST_MS;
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
    const loopGuard = agent.loopGuard === true ? {} : agent.loopGuard;
    return {
      maxTurns,
      inbox: agent.inbox ?? {},
      model: typeof agent.model === 'object' ? modelName(agent.model) : undefined,
      isExternal: Boolean(agent.driver),
      guardsOutput: Boolean(agent.guardrails?.output?.length),
      verdicts: (guardrails?.input?.length || this.lacksFirstAgent) && !agent.driver ? this.inboxVerdicts : undefined,
      pauseOn: pauseOnOf(this.attempt, this.lineage, [this.firstAgent, agent]),
      loopGuard: loopGuard
        ? { repeats: loopGuard.repeats ?? DEFAULT_REPEATS, fails: loopGuard.fail ?? false }
        : undefined,
    };
  }

  async fallbacks(): Promise<Model[]> {
    const { agent, attempt } = this;
    const ctx = await this.context();
    const what = `The fallbacks function of agent ${quote(agent.name)}`;
    return callUser(attempt, 'agent_error', what, () => fallbacksOf(agent, ctx));
  }

  async retryRules(): Promise<RetryRules> {
    return retryRulesOf(this.services.settings, (await this.fallbacks()).map(modelName));
  }

  context(): Promise<RunContext> {
    const { attempt, run, agent } = this;
    if (this.#ctx?.agent !== agent.name) this.#ctx = { agent: agent.name, ctx: runContextOf(attempt, run, agent) };
    return this.#ctx.ctx;
  }

  /** What a request made now is built from. The entries are shared, and must not be changed. */
  async readContext(): Promise<Entry[]> {
    const { db, contexts } = this.services.store;
    const { id: runId, spec, state } = this.run;
    const context = await contexts.read(db, this.run, this.#tip);
    if (!spec.retry) return context;
    // A request treats what its own run has added apart from earlier runs', and a retry is the same work going on.
    const [first = Infinity] = state.input ?? [];
    return context.map((entry) => (entry.depth >= first && entry.runId !== runId ? { ...entry, runId } : entry));
  }

  /** Makes a streamed request, unless the run has stopped or is paused. */
  async stream(
    request: ModelRequest,
    { onSent, ...listeners }: Pick<StreamModelOptions, 'onDelta' | 'onBegun'> & { onSent?(): void },
  ): Promise<ModelResponse> {
    const { telemetry, settings } = this.services;
    // A write has just seen that the run goes on, unless code of the agent's may have stopped it since.
    const isSeen = performance.now() - this.#clearedAt < JUST_NOW_MS && !runsCodeBeforeRequests(this.agent);
    if (!isSeen && !(await this.#isClearNow())) await this.write((draft, run) => holdIfPaused(draft, run));
    this.#requestedAt = positionOf(this.run);
    onSent?.();
    const { streamIdleTimeout: idleTimeoutMs, limits } = settings;
    const options = { abortSignal: this.attempt.signal, idleTimeoutMs, limits, ...listeners };
    return telemetry.modelRequest(this.run, request.model, () => streamModel(request, options));
  }

  #isClearNow(): Promise<boolean> {
    return this.attempt
      .read((draft) => isClear(draft, draft.find('runs', { id: this.run.id })))
      .catch((error: unknown) => {
        // A pause is being written. A write waits for that without keeping a connection from other runs.
        if (error instanceof MutexBusy) return false;
        throw error;
      });
  }

  view(): Promise<View> {
    return this.attempt.read((draft) => viewOf(this.services, draft, draft.run(this.run.id)), this.lineage);
  }

  /**
   * Writes, once, if the run is still this step's and has no ending. It throws `Interrupted` otherwise, and also once the
   * transition has given the run an ending. If the transition has parked the run for a pause, it throws `StepHeld`.
   *
   * @param evenIfStopped What to write first, and even after a stop: usage, or the last of a stream.
   */
  async write<T>(transition: Transition<T>, evenIfStopped?: Transition): Promise<T> {
    const write = { id: randomId('write'), epoch: this.attempt.epoch, position: positionOf(this.run) };
    const due = this.#due.splice(0);
    let written: { result: T; tip?: Tip } | undefined;
    await this.#commit((draft, run) => {
      const admission = admitStepWrite(run, write);
      // The commit went through and only its answer was lost, so what was decided then stands.
      if (admission === 'repeated') return;
      if (admission !== 'admitted') throw new Interrupted(admission);
      for (const each of due) each(draft, run);
      evenIfStopped?.(draft, run);
      written = run.ending ? undefined : { result: transition(draft, run), tip: draft.tips.get(run.threadId) };
    });
    if (!written || this.run.ending) throw new Interrupted('stopped');
    this.#tip = written.tip ?? this.#tip;
    const { waits, phase } = this.run.state;
    if (waits[STEP]?.kind === 'pause' && phase.name !== 'external') throw new StepHeld();
    return written.result;
  }

  /** For what needs no commit of its own, and may be lost with the attempt. */
  withNextWrite(transition: Transition): void {
    this.#due.push(transition);
  }

  /**
   * Like `write`, as a part of somebody else's transaction, which is to call what it returns once it has committed.
   *
   * @param plan Returns the write, if one is due.
   */
  joining(plan: Transition<(() => void) | undefined>): Transition<() => void> {
    const write = { id: randomId('write'), epoch: this.attempt.epoch, position: positionOf(this.run) };
    const now = Date.now();
    return (draft, run) => {
      const throttles = draft.snapshot.fact('throttles', now);
      const wasClear = isClear(draft, run);
      const apply = wasClear ? plan(draft, run) : undefined;
      if (apply && admitStepWrite(run, write) === 'admitted') apply();
      const seen = { run, lineage: draft.lineage(run), calls: batchOf(draft, run), throttles };
      const tip = draft.tips.get(run.threadId);
      return () => {
        // Parallel calls commit in one order, and may hear of it in another.
        if ((seen.lineage.at(-1)?.revision ?? 0) < (this.lineage.at(-1)?.revision ?? 0)) return;
        Object.assign(this, seen);
        this.#tip = tip;
        this.#clearedAt = wasClear ? performance.now() : -Infinity;
      };
    };
  }

  /** Throws if the run, as last seen, has an ending or is another attempt's. */
  assertHold(): void {
    if (this.run.ending) throw new Interrupted('stopped');
    if (this.run.epoch > this.attempt.epoch) throw new Interrupted('superseded');
  }

  /** Checks that the run is still this step's and has not stopped, and reads it again. */
  confirmHold(evenIfStopped?: Transition): Promise<void> {
    return this.write(() => {}, evenIfStopped);
  }

  async #commit<T>(transition: Transition<T>): Promise<T> {
    // An external agent's step does not return while it waits, so its workflow needs the signals.
    const skipSignalFor = this.run?.state.phase.name === 'external' ? undefined : this.attempt.runId;
    // They come in the same round trip as the run. No request follows a write that is made during one.
    const now = ['requesting', 'external'].includes(this.run?.state.phase.name) ? undefined : Date.now();
    const throttlesIn = (draft: Draft) => (now === undefined ? this.throttles : draft.snapshot.fact('throttles', now));
    const mayRequest = !this.run || positionOf(this.run) !== this.#requestedAt;
    const { result, wasClear, ...seen } = await this.attempt.write(
      (draft, run) => ({
        throttles: throttlesIn(draft),
        wasClear: mayRequest && isClear(draft, run),
        result: transition(draft, run),
        run,
        lineage: draft.lineage(run),
      }),
      { skipSignalFor },
    );
    Object.assign(this, seen);
    this.#clearedAt = wasClear ? performance.now() : -Infinity;
    return result;
  }
}

const isClear = (draft: Draft, run: Run | undefined) => run?.ending === null && pausesOver(draft, run).length === 0;

function runsCodeBeforeRequests({
  model,
  instructions,
  activeTools,
  prepareStep,
  hooks,
  toolSources,
}: Registered): boolean {
  const functions = [model, instructions, activeTools, prepareStep, hooks?.prepareStep, hooks?.beforeRun];
  return functions.some((it) => typeof it === 'function') || Boolean(toolSources?.length);
}
