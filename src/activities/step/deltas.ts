import type { Transition } from '../../domain/draft.js';
import { emitDeltas } from '../../domain/turn-events.js';
import type { Delta } from '../../protocol/model.js';
import { Interrupted } from '../runtime/attempt.js';
import type { Step } from './step.js';

/** Long enough to gather several tokens into one write, and too short for a reader to notice. */
const GATHER_MS = 20;

/** Writes a stream's tokens as events, one transaction at a time, without ever holding the stream up. */
export class DeltaWriter {
  #waiting: Delta[] = [];
  #timer?: NodeJS.Timeout;
  #writing = Promise.resolve();
  #isClosed = false;
  #failure?: { error: unknown };

  constructor(private readonly step: Step) {}

  add({ kind, text }: Delta): void {
    const last = this.#waiting.at(-1);
    if (last?.kind === kind) last.text += text;
    else if (text) this.#waiting.push({ kind, text });
    this.#schedule();
  }

  #schedule(): void {
    if (this.#timer || this.#isClosed || this.#waiting.length === 0) return;
    this.#timer = setTimeout(() => {
      this.#writing = this.step.confirmHold(this.#take()).then(
        () => {
          this.#timer = undefined;
          this.#schedule();
        },
        // A stream with a hole in it is of no use to readers, so the request is given up.
        (error: unknown) => {
          if (!(error instanceof Interrupted)) this.#failure = { error };
          this.step.attempt.interrupt(error instanceof Interrupted ? error.why : 'superseded');
        },
      );
    }, GATHER_MS);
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
    await this.#writing;
    if (this.#failure) throw this.#failure.error;
    return this.#take();
  }
}
