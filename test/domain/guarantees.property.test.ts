import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stopRun } from '../../src/domain/stop.js';
import { waitKinds } from '../../src/domain/waits/kinds.js';
import { callMoves } from './call-moves.js';
import { clientMoves, start } from './client-moves.js';
import { lifecycleMoves, settle } from './lifecycle-moves.js';
import { Simulation } from './simulation.js';
import { stepMoves } from './step-moves.js';

const numRuns = Number(process.env.REINS_SEQUENCES ?? 500);
const seed = Number(process.env.REINS_SEED ?? 1);

/** Without these, the sequences would have stayed away from where the guarantees are at stake. */
const MUST_HAPPEN = [
  ...['completed', 'failed', 'aborted', 'orphaned'].map((status) => `run_end ${status}`),
  ...['ok', 'denied', 'cancelled', 'unknown'].map((outcome) => `tool_end ${outcome}`),
  ...['approved', 'denied', 'expired', 'cancelled'].map((status) => `approval_closed ${status}`),
  ...['answered', 'expired', 'withdrawn', 'cancelled'].map((status) => `question_closed ${status}`),
  ...['ok', 'cancelled', 'unknown'].map((outcome) => `task_end ${outcome}`),
  'task_cancel',
  ...['paused', 'resumed', 'retried', 'retry_refused', 'found done', 'found not_done', 'run again'],
  ...Object.keys(waitKinds).flatMap((kind) => (['limit', 'start'].includes(kind) ? [] : `wait for ${kind}`)),
  ...['done', 'expired', 'cancelled', 'unknown'].map((outcome) => `job_end ${outcome}`),
  ...['stale step', 'stale result', 'claim stopped', 'claim superseded', 'lost reply'],
  ...['handoff', 'deferred request', 'late handle', 'deadline_exceeded', 'budget_exceeded', 'max_turns'],
  ...['reset', 'retry', 'compaction_end completed', 'run_closed', 'warning cleanup_failed', 'warning signal_refused'],
];

/** Stops whatever is left. Every run has to close. */
function drain(sim) {
  for (const { id } of sim.openRuns) sim.write(id, (draft, run) => stopRun(draft, run, { status: 'aborted' }));
  for (let round = 0; round < 30; round++) {
    sim.store.now += 100;
    for (const run of sim.openRuns) settle(sim, run);
  }
  expect([sim.openRuns, sim.tables.locks]).toEqual([[], []]);
}

test('the guarantees hold after every step of random claims, results, decisions, messages and aborts', () => {
  const seen = {};
  // Each number makes one move, and seeds the choices within it, so a failure shrinks to a short sequence.
  const sequences = fc.array(fc.noBias(fc.integer({ min: 1, max: 2 ** 31 - 2 })), { maxLength: 100, size: 'max' });
  const property = fc.property(sequences, (numbers) => {
    let state = 1;
    const roll = (below) => {
      state = (state * 48271) % (2 ** 31 - 1);
      return state % below;
    };
    const sim = new Simulation(roll, seen);
    for (const number of numbers) {
      state = number;
      if (sim.tables.runs.length === 0) start(sim);
      else sim.play([clientMoves, stepMoves, callMoves, lifecycleMoves].flatMap((movesOf) => movesOf(sim)));
    }
    drain(sim);
  });
  fc.assert(property, { seed, numRuns });
  expect(MUST_HAPPEN.filter((what) => !seen[what])).toEqual([]);
}, 3_600_000);
