import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Context } from '@temporalio/activity';
import { ApplicationFailure } from '@temporalio/common';
import { TASK_CANCELLED } from '../../domain/call-answers.js';
import { callsEndedIn } from '../../domain/calls.js';
import type { Refusal } from '../../domain/claims.js';
import type { Draft, Transition } from '../../domain/draft.js';
import type { Call } from '../../domain/records.js';
import { endIfRolledBack } from '../../domain/restore.js';
import type { Run } from '../../domain/run.js';
import { runNotFound } from '../../domain/run.js';
import { isKeyUnavailable, messageOf, ReinsError } from '../../protocol/errors.js';
import { clip, wellFormed } from '../../protocol/text.js';
import { repeatEvery } from '../../protocol/timers.js';
import type { Claim, Seen } from '../../protocol/wire.js';
import { taskWorkflowId } from '../../protocol/wire.js';
import { redact } from '../../providers/redact.js';
import { hasStopped } from '../../store/runs.js';
import type { TransitionOptions } from '../../store/unit-of-work.js';
import { recoverOnSuspicion } from '../../temporal/recover.js';
import { passOnDuringDeploy, refusalForOtherStore } from './pass-on.js';
import type { Services } from './services.js';

const LOOKS_FOR_A_RUN = 6;
const FIRST_PAUSE_MS = 50;
const REASONS = {
  stopped: 'The run stopped.',
  shutdown: 'The worker shut down.',
  superseded: 'Another attempt took over.',
  cancelled: TASK_CANCELLED,
};

/**
 * Why an attempt has to stop. `stopped`: its run has an ending. `shutdown`: the worker's grace time is over.
 * `superseded`: Temporal or the store has moved on without it. `cancelled`: its background task was.
 */
export class Interrupted extends Error {
  override readonly name = 'AbortError';

  constructor(readonly why: Refusal | 'shutdown' | 'cancelled') {
    super(REASONS[why]);
  }
}

/** An error's message, fit to be stored and shown. */
export function describe(error: unknown): string {
  return clip(wellFormed(redact(messageOf(error).slice(0, 100_000))), 4000);
}

/** One try of one activity, on behalf of a run. */
export class Attempt {
  /** The calls that it has seen end, for the history. */
  readonly endedCalls = new Map<string, Call>();
  /** Temporal's time of scheduling, which is later for every attempt that replaces this one. */
  readonly epoch: number;
  /** Temporal's logger, with the run's id among the fields. */
  readonly log: Record<'info' | 'warn' | 'error', (message: string, fields?: object) => void>;
  /** Temporal has given this attempt up. */
  isAbandonedByTemporal = false;
  #leases = 0;
  /** From then on it may hold a result, and so waits for a missing key. Before, it leaves the work to another worker. */
  #hasReadRun = false;
  /** The highest revision of the run's tree that is known to have been committed. */
  #revision: number;
  /** Likewise the highest turn of the run itself. */
  #turn: number;
  /** The last claim that this activity has acted on. */
  #claim?: Claim;
  /** Those that it was told of, until a write has looked for them. */
  #uncheckedClaims: Claim[];
  /** Its own, in order, until their calls end. A failover can lose one while its tool is at work. */
  readonly #openClaims = new Map<string, Claim>();
  #recovering?: Promise<unknown>;
  readonly #context = Context.current();
  readonly #controller = new AbortController();
  readonly #releases: (() => void)[] = [];

  private constructor(
    readonly services: Services,
    readonly runId: string,
    readonly seen: Seen,
  ) {
    const { info, cancellationSignal, log } = this.#context;
    // Heartbeats carry these from one attempt to the next. A sweep's are on behalf of many runs.
    const details = info.heartbeatDetails as { runId: string; revision?: number; claim?: Claim } | undefined;
    const last = details?.runId === runId ? details : undefined;
    this.#revision = Math.max(seen.revision ?? 0, last?.revision ?? 0);
    this.#turn = seen.turn ?? 0;
    this.#claim = last?.claim;
    this.#uncheckedClaims = (seen.claims ?? []).concat(this.#claim ?? []);
    this.epoch = Math.max(info.currentAttemptScheduledTimestampMs, info.scheduledTimestampMs);
    const at = (level: keyof Attempt['log']) => (message: string, fields?: object) =>
      log[level](message, { reinsRunId: runId || undefined, ...fields });
    this.log = { info: at('info'), warn: at('warn'), error: at('error') };
    setMaxListeners(0, this.signal);
    const onCancel = () => {
      const { workerShutdown, cancelRequested, notFound } = this.#context.cancellationDetails ?? {};
      // Temporal says this of a replaced attempt, and also of one whose workflow was terminated.
      if (notFound && runId) this.#recovering = recoverOnSuspicion(services, runId).catch(() => {});
      const isShutdown = workerShutdown || cancellationSignal.reason?.message === 'WORKER_SHUTDOWN';
      this.isAbandonedByTemporal = !isShutdown && !cancelRequested;
      if (!this.isAbandonedByTemporal) this.interrupt(isShutdown ? 'shutdown' : 'stopped');
      else if (this.#leases === 0) this.interrupt('superseded');
    };
    if (cancellationSignal.aborted) onCancel();
    else cancellationSignal.addEventListener('abort', onCancel, { once: true });
    if (!info.heartbeatTimeoutMs) return;
    const timer = setInterval(
      () =>
        this.#context.heartbeat({
          runId,
          turn: services.store.lastSeen.run(runId)?.state.turn,
          revision: this.#revision,
          claim: this.#claim,
        }),
      info.heartbeatTimeoutMs / 4,
    );
    this.#releases.push(() => clearInterval(timer));
  }

  /** Heartbeats for as long as `work` takes. */
  static async run<T>(services: Services, runId: string, work: (attempt: Attempt) => Promise<T>, seen?: Seen) {
    const attempt = new Attempt(services, runId, seen ?? {});
    try {
      if (seen?.store !== undefined && seen.store !== services.store.id) throw refusalForOtherStore(attempt);
      return await work(attempt);
    } catch (error) {
      throw attempt.#toFailure(error);
    } finally {
      for (const release of attempt.#releases) release();
      await attempt.#recovering;
    }
  }

  /** Its reason is an `Interrupted`. */
  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  get revision(): number {
    return this.#revision;
  }

  noteRevision(committed: number): void {
    this.#revision = Math.max(this.#revision, committed);
  }

  get claim(): Claim | undefined {
    return this.#claim;
  }

  noteClaim({ id, attempts }: Claim): void {
    this.#claim = { id, attempts };
    this.#openClaims.set(id, this.#claim);
  }

  get info() {
    return this.#context.info;
  }

  /** The workflow that gets this attempt's result: its run's, or a background task's. */
  get workflowId(): string {
    return this.seen.task ? taskWorkflowId(this.seen.task.callId) : this.runId;
  }

  get interruption(): Interrupted['why'] | undefined {
    return (this.signal.reason as Interrupted | undefined)?.why;
  }

  interrupt(why: Interrupted['why']): void {
    this.#controller.abort(new Interrupted(why));
  }

  /** For work under a lease in the store, which goes on if Temporal gives the attempt up. Returns what ends that. */
  outlastTemporal(): () => void {
    this.#leases++;
    return () => {
      if (--this.#leases === 0 && this.isAbandonedByTemporal) this.interrupt('superseded');
    };
  }

  /** Has the signal fire when the run's ending commits, on any worker. Call it before reading the run. */
  watchForStop(): void {
    this.#releases.push(this.services.store.changes.watch(`stop:${this.runId}`, () => this.interrupt('stopped')));
  }

  /**
   * For work in the background. Temporal does not tell a task that its run was terminated, because a task has to outlive
   * the run's rollovers. So it asks, now and with each heartbeat.
   */
  watchWorkflowsOf(runIds: string[] = []): void {
    if (runIds.length === 0) return;
    const look = () => {
      const looks = runIds.map((id) => recoverOnSuspicion(this.services, id));
      this.#recovering = Promise.allSettled([this.#recovering, ...looks]);
      return this.#recovering.then(() => true);
    };
    void look();
    this.#releases.push(repeatEvery(this.services.settings.heartbeatTimeout / 4, look));
  }

  async readRun(): Promise<Run> {
    const run = await this.retryStoreOutage(() => this.services.store.findRun(this.runId));
    if (!run) throw runNotFound(this.runId);
    return run;
  }

  /** For an effect that no write precedes. The signal is not enough: it fires a little after the marker. */
  async assertRunning(): Promise<void> {
    const isStopped = await this.retryStoreOutage(() => hasStopped(this.services.store.db, this.runId));
    if (isStopped) throw new Interrupted('stopped');
  }

  /** See `Store.read`. */
  read<T>(question: (draft: Draft) => T, known?: Run[]): Promise<T> {
    return this.retryStoreOutage(() => this.services.store.read(question, known));
  }

  /**
   * Applies a transition to the run. It may be applied twice: a commit can succeed and its answer be lost. If the store
   * has gone back in time, the run is first given an ending.
   */
  async write<T>(transition: Transition<T>, options?: TransitionOptions): Promise<T> {
    // A store that has the last of its own claims has the earlier ones too.
    const claims = this.#uncheckedClaims.concat([...this.#openClaims.values()].slice(-1));
    const committed = { revision: this.#revision, turn: this.#turn, claims };
    const checked = (draft: Draft, run: Run) => ({
      run,
      root: draft.root(run),
      applied: endIfRolledBack(draft, run, committed) ? undefined : { result: transition(draft, run) },
      ended: callsEndedIn(draft),
    });
    // A task's workflow has one activity at a time, and hears from it.
    const skipSignalFor = options?.skipSignalFor ?? (this.seen.task && this.workflowId);
    let tries = 0;
    const { run, root, applied, ended } = await this.retryStoreOutage(() =>
      this.services.store.withRun(this.runId, checked, { skipSignalFor, isRepeat: tries++ > 0 }),
    );
    this.noteRevision(root.revision);
    this.#turn = Math.max(this.#turn, run.state.turn);
    this.#uncheckedClaims = [];
    for (const call of ended) {
      this.endedCalls.set(call.id, call);
      this.#openClaims.delete(call.id);
    }
    return applied ? applied.result : this.write(transition, options);
  }

  /** Outlasts an outage of the store, so that a result which exists only in this process is not lost to it. */
  async retryStoreOutage<T>(use: () => Promise<T>): Promise<T> {
    const { store, settings } = this.services;
    let giveUpAt = Number.POSITIVE_INFINITY;
    for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(pause * 2, 1000)) {
      try {
        const result = await use();
        this.#hasReadRun = true;
        return result;
      } catch (error) {
        if (this.signal.aborted) giveUpAt = Math.min(giveUpAt, Date.now() + settings.abortGrace);
        const isHopeless = this.info.isLocal || this.#isPastShutdown || Date.now() > giveUpAt;
        const mayPass = store.database.isTransient(error) || (this.#hasReadRun && isKeyUnavailable(error));
        if (isHopeless || !mayPass) throw error;
        if (pause === FIRST_PAUSE_MS && isKeyUnavailable(error))
          this.log.warn(`The run waits for a key. ${describe(error)}`);
        await sleep(pause);
      }
    }
  }

  get #isPastShutdown(): boolean {
    return this.services.shutdown.aborted && this.#context.cancellationSignal.aborted;
  }

  /** What Temporal is told of an error. It holds no cause, which could carry a credential or content into history. */
  #toFailure(error: unknown): unknown {
    if (error instanceof ApplicationFailure) return error;
    // The run was pruned and then reset, or began after the backup that the store was restored from.
    if (error instanceof ReinsError && error.code === 'run_not_found' && this.info.attempt >= LOOKS_FOR_A_RUN) {
      // A workflow that the first release opened does not say which store it has.
      if (this.seen.store === undefined) passOnDuringDeploy(this, 'the run in its store');
      return ApplicationFailure.nonRetryable(error.message, error.code);
    }
    if (!(error instanceof Interrupted)) {
      const { settings, store } = this.services;
      const mayQuote = settings.withholds.failures && !isKeyUnavailable(error) && !store.database.isTransient(error);
      if (mayQuote || isKeyUnavailable(error)) this.log.warn(describe(error));
      return ApplicationFailure.retryable(
        mayQuote ? "The worker's log has the error." : describe(error),
        'ReinsInternal',
      );
    }
    const { cancellationDetails, cancellationSignal } = this.#context;
    if (cancellationDetails?.cancelRequested) return cancellationSignal.reason;
    return ApplicationFailure.create({ message: error.message, type: error.why, category: 'BENIGN' });
  }
}
