import assert from 'node:assert';
import { Guarantees } from './guarantees.js';
import { MemoryStore } from './memory-store.js';

/**
 * Clients and workers around a store in memory. Each of their moves is one transition, as an activity or a client would
 * make it, and the guarantees are checked after every commit. Attempts never die here: one that was replaced can act
 * on what it last saw at any later time.
 */
export class Simulation {
  store = new MemoryStore();
  guarantees = new Guarantees(this.store);
  /** Attempts at a run's steps, and at calls. */
  steps = [];
  callAttempts = [];
  /** The runs that Temporal would wake. */
  woken = new Set();
  #epoch = 0;

  /**
   * @param roll Gives the next random number below its argument.
   * @param seen Counts what has happened, across simulations.
   */
  constructor(roll, seen) {
    this.roll = roll;
    this.seen = seen;
  }

  get tables() {
    return this.store.tables;
  }

  get openRuns() {
    return this.tables.runs.filter((run) => run.closedAt === null);
  }

  pick(items) {
    return items[this.roll(items.length)];
  }

  nextEpoch() {
    return ++this.#epoch;
  }

  note(what) {
    this.seen[what] = (this.seen[what] ?? 0) + 1;
  }

  commit(transition) {
    const { result, changes } = this.store.apply(transition);
    for (const { body } of changes.added.outbox ?? []) if (body.signal) this.woken.add(body.runId);
    for (const { body } of changes.added.events ?? []) {
      const how = body.outcome ?? body.status ?? (body.approval ?? body.question)?.status ?? body.code;
      this.note(how ? `${body.type} ${how}` : body.type);
      if (body.error) this.note(body.error.code);
    }
    for (const { fields } of changes.updated) {
      for (const { kind } of Object.values(fields.state?.waits ?? {})) this.note(`wait for ${kind}`);
    }
    this.guarantees.check(changes, this.woken);
    this.changes = changes;
    return result;
  }

  /** A client's write, which may be refused with one of these codes. */
  ask(transition, ...refusals) {
    try {
      return this.commit(transition);
    } catch (error) {
      if (!refusals.includes(error.code)) throw error;
      this.note(error.code);
      return undefined;
    }
  }

  /** An activity's write. Now and then the answer to its commit is lost, and it is made again. */
  write(runId, transition) {
    const onRun = (draft) => transition(draft, draft.run(runId));
    const result = this.commit(onRun);
    if (this.roll(6) > 0) return result;
    this.note('lost reply');
    const repeated = this.commit(onRun);
    assert.deepEqual(this.changes.added.events ?? [], [], 'A repeated write emits nothing.');
    return repeated;
  }

  /** Makes one of the moves, each of which is `[weight, move]`. */
  play(moves) {
    let left = this.roll(moves.reduce((sum, [weight]) => sum + weight, 0));
    for (const [weight, move] of moves) {
      left -= weight;
      if (left < 0) return move();
    }
  }
}
