import type { Transition } from '../../domain/draft.js';
import { emitDeltas, emitDeltasUnlessStored } from '../../domain/turn-events.js';
import type { Delta } from '../../protocol/model.js';
import type { Stream } from '../../store/stream-writer.js';
import { Interrupted } from '../runtime/attempt.js';
import type { Step } from './step.js';

/** An answer that is whole by then needs no write of its own for its tokens. */
const FIRST_WRITE_MS = 10;
/** A stream that finds its tree's mutex taken this often in a row queues for it. */
const MOST_SKIPS = 3;

/**
 * Writes a stream's tokens as events, without ever holding the stream up. The first go in a transaction of their own,
 * which records that the turn has deltas. The others go with those of the worker's other streams.
 */
export class DeltaWriter {
  #waiting: Delta[] = [];
  #timer?: NodeJS.Timeout;
  #writing?: Promise<void>;
  #asked?: Stream;
  #hasBegun = false;
  #isClosed = false;
  #failure?: { error: unknown };

  constructor(private readonly step: Step) {}

  add(delta: Delta): void {
    const last = this.#waiting.at(-1);
    if (delta.kind === 'part') this.#waiting.push(delta);
    else if (last?.kind === delta.kind && !delta.isNewPart) last.text += delta.text;
    else if (delta.text) this.#waiting.push({ ...delta });
    if (this.#isClosed || this.#waiting.length === 0) return;
    if (this.#hasBegun) this.#writing ??= this.#writeAll();
    else {
      this.#timer ??= setTimeout(() => {
        this.#writing = this.#writeAll();
      }, FIRST_WRITE_MS);
    }
  }

  async #writeAll(): Promise<void> {
    try {
      if (!this.#hasBegun) await this.step.confirmHold(this.#take());
      this.#hasBegun = true;
      for (let skips = 0; this.#waiting.length > 0 && !this.#isClosed; ) {
        skips = (await this.#writeWithOthers()) === 'busy' ? skips + 1 : 0;
        if (skips >= MOST_SKIPS) await this.step.confirmHold(this.#take());
      }
      this.#writing = undefined;
    } catch (error) {
      // A stream with a hole in it is of no use to readers, so the request is given up.
      if (!(error instanceof Interrupted)) this.#failure = { error };
      this.step.attempt.interrupt(error instanceof Interrupted ? error.why : 'superseded');
    }
  }

  async #writeWithOthers(): Promise<'busy' | undefined> {
    const { step } = this;
    const { attempt } = step;
    let taken: { deltas: Delta[]; cursor: number } | undefined;
    const take = (cursor: number) => {
      taken = { deltas: this.#waiting.splice(0), cursor };
      return taken.deltas;
    };
    this.#asked = { run: step.run, epoch: attempt.epoch, revision: attempt.revision, take };
    const outcome = await step.services.store.streams.ask(this.#asked).catch(() => 'failed' as const);
    if (typeof outcome === 'number') attempt.noteRevision(outcome);
    if (outcome !== 'failed' && outcome !== 'refused') return outcome === 'busy' ? outcome : undefined;
    // A write of its own waits out an outage, and finds out why the run is no longer this attempt's.
    const doubtful = taken;
    await step.confirmHold(
      doubtful ? (draft, run) => emitDeltasUnlessStored(draft, run, doubtful.deltas, doubtful.cursor) : this.#take(),
    );
    return undefined;
  }

  /** A write for what has gathered. */
  #take(): Transition {
    const deltas = this.#waiting.splice(0);
    return (draft, run) => emitDeltas(draft, run, deltas);
  }

  /** Stops writing, and returns the write for the rest, to go into the caller's next transaction. Throws what a write threw. */
  async close(): Promise<Transition> {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    if (this.#asked) this.step.services.store.streams.withdraw(this.#asked);
    await this.#writing;
    if (this.#failure) throw this.#failure.error;
    return this.#take();
  }
}
