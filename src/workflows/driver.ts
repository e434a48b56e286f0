import { CancellationScope } from '@temporalio/workflow';
import type { Claim, Seen, View, WorkflowSettings } from '../protocol/wire.js';

/** What a workflow needs to take calls of a run to their end. A run's own workflow is one, and so is each task's. */
export abstract class Driver {
  /** Holds all of its work. It is cancelled as soon as there is nothing more to do. */
  readonly scope = new CancellationScope();
  /** Activities and children in flight, apart from polls. */
  working = 0;
  /** Signals and other writes that this execution has handled. */
  writes = 0;
  /** Once set, no more work starts in this execution. */
  rollingOver = false;
  /** The calls that it has heard of in this turn, by id, each with its last claim. The store has to know of them. */
  readonly claims = new Map<string, Claim>();
  abstract view: Pick<View, 'revision' | 'waits'>;
  #pending = 0;
  #revision = 0;
  #queue: Promise<void> = Promise.resolve();

  constructor(readonly settings: WorkflowSettings) {}

  abstract get isHistoryFull(): boolean;

  /** Acts on a view, unless it has seen a later one. */
  abstract see(view: View): void;

  get seen(): Seen {
    return { store: this.settings.store, revision: Math.max(this.view.revision, this.#revision) };
  }

  /** For an activity that could run one call again or, by asking the model anew, any of them. */
  seenWithClaims(callId?: string): Seen {
    // A call's own activity reads it anyway, and so finds out if it is missing.
    const isWanted = ({ id, attempts }: Claim) => callId === undefined || (id === callId && attempts > 0);
    const claims = [...this.claims.values()].filter(isWanted);
    return { ...this.seen, claims: claims.length > 0 ? claims : undefined };
  }

  noteClaim(claim: Claim): void {
    if (claim.attempts >= (this.claims.get(claim.id)?.attempts ?? 0)) this.claims.set(claim.id, claim);
  }

  noteRevision(revision = 0): void {
    this.#revision = Math.max(this.#revision, revision);
  }

  /** The options of the activities that do the run's work. */
  get workOptions() {
    return { heartbeatTimeout: this.heartbeatTimeout, priority: this.settings.priority };
  }

  get heartbeatTimeout(): number {
    return this.settings.heartbeatMs;
  }

  get hasPendingWrites(): boolean {
    return this.#pending > 0;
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

export const isEnding = ({ status }: View) => status.status === 'stopping' || status.closedAt !== undefined;
