import { ApplicationFailure, CancellationScope, workflowInfo } from '@temporalio/workflow';
import type { RunKind, RunStatus } from '../protocol/run.js';
import type { Continuation, OpenResult, RawPayload, Seen, View } from '../protocol/wire.js';
import { localActivity } from './activities.js';
import { present } from './present.js';

type Opened = Exclude<OpenResult, { refused: object }>;

/** What was seen crosses a rollover in the memo, because the first release takes no more fields in a continuation. */
const MEMO_KEY = 'reins';

/** What one execution knows of its run. The store has the rest, so a new execution needs next to nothing from it. */
export class Execution {
  /** Holds all of the run's work. It is cancelled as soon as the run has an ending. */
  readonly scope = new CancellationScope();
  view: View;
  readonly signals: Continuation['continued'];
  /** Activities and children in flight, apart from polls. */
  working = 0;
  /** Signals and other writes that this execution has handled. */
  writes = 0;
  /** Once set, no more work starts in this execution. */
  rollingOver = false;
  #pending = 0;
  #revision = 0;
  #queue: Promise<void> = Promise.resolve();

  private constructor(
    readonly opened: Opened,
    payload: RawPayload,
  ) {
    this.view = opened.view;
    this.signals = signalsBefore(payload);
    present(this, undefined);
  }

  static async open(kind: RunKind, payload: RawPayload): Promise<Execution> {
    const { firstExecutionRunId: execution, continuedFromExecutionRunId, memo } = workflowInfo();
    const seen = continuedFromExecutionRunId ? (memo?.[MEMO_KEY] as Seen | undefined) : undefined;
    const opened = await localActivity('reinsOpen', { kind, payload, execution }, seen);
    if (opened.refused) throw ApplicationFailure.nonRetryable(opened.refused.message, opened.refused.code);
    return new Execution(opened, payload);
  }

  get status(): RunStatus {
    return { ...this.opened.facts, ...this.view.status };
  }

  get seen(): Seen {
    return { store: this.opened.settings.store, revision: Math.max(this.view.revision, this.#revision) };
  }

  noteRevision(revision = 0): void {
    this.#revision = Math.max(this.#revision, revision);
  }

  get nextMemo(): Record<string, unknown> {
    return { ...workflowInfo().memo, [MEMO_KEY]: this.seen };
  }

  get isEnding(): boolean {
    return this.view.status.status === 'stopping' || this.view.status.closedAt !== undefined;
  }

  /** The options of the activities that do the run's work. */
  get workOptions() {
    return { heartbeatTimeout: this.heartbeatTimeout, priority: this.opened.settings.priority };
  }

  get heartbeatTimeout(): number {
    return this.opened.settings.heartbeatMs;
  }

  get isHistoryFull(): boolean {
    const { historyLength, continueAsNewSuggested } = workflowInfo();
    return continueAsNewSuggested || historyLength >= this.opened.settings.rolloverEvents;
  }

  get hasPendingWrites(): boolean {
    return this.#pending > 0;
  }

  see(view: View): void {
    if (view.revision < this.view.revision) return;
    const before = this.status;
    this.view = view;
    present(this, before);
    if (this.isEnding) this.scope.cancel();
  }

  /** Makes a write after those asked for before it, and acts on what the store then says. */
  write(write: () => Promise<View>): Promise<void> {
    this.#pending++;
    this.#queue = this.#queue.then(async () => {
      this.see(await write());
      this.#pending--;
      this.writes++;
    });
    return this.#queue;
  }

  /** Resolves when the writes asked for so far are in the store, so that no effect overtakes an abort or a steer. */
  caughtUp(): Promise<void> {
    return this.#queue;
  }

  async work<T>(work: () => Promise<T>): Promise<T> {
    this.working++;
    try {
      await this.caughtUp();
      return await work();
    } finally {
      this.working--;
    }
  }
}

function signalsBefore(payload: RawPayload): Continuation['continued'] {
  // A first execution, or one that a retry policy started, has a request here instead, which may be anything.
  try {
    const { continued, ...others } = JSON.parse(payload && payload !== 'none' ? payload.json : '') as Continuation;
    const areCounts = Object.values(continued).every((count) => Number.isInteger(count) && count > 0);
    return areCounts && continued.constructor === Object && Object.keys(others).length === 0 ? continued : {};
  } catch {
    return {};
  }
}
