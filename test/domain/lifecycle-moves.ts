import { nextCleanup, recordCleanup } from '../../src/domain/cleanups.js';
import { closeOpenWork, closeRunIfClear, hasEffectInFlight, jobsToCancel } from '../../src/domain/closing.js';
import { recordCancel } from '../../src/domain/jobs.js';
import { openExecution, refreshRun } from '../../src/domain/opening.js';
import { orphanRun } from '../../src/domain/recovery.js';
import { takesNoMoreSteps } from '../../src/domain/steps.js';
import { openChildren } from '../../src/domain/waits/child.js';
import { GRACE_MS } from './guarantees.js';

/** One stage of settling, in the order of the activity. */
export function settle(sim, { id }) {
  const read = (question) => sim.store.apply((draft) => question(draft, draft.run(id))).result;
  if (sim.write(id, (draft, run) => closeRunIfClear(draft, run, 'a') || run.closedAt !== null)) return;
  const run = sim.store.run(id);
  if (!takesNoMoreSteps(run)) {
    const isAwaited = read(hasEffectInFlight) && sim.store.now < run.stoppedAt + GRACE_MS;
    if (!isAwaited && read(openChildren).length === 0) sim.write(id, closeOpenWork);
    return;
  }
  const problem = sim.pick([undefined, undefined, 'It failed.']);
  const [job] = read(jobsToCancel);
  const cleanup = read(nextCleanup);
  if (job) sim.write(id, (draft, current) => recordCancel(draft, current, job, problem));
  else sim.write(id, (draft, current) => recordCleanup(draft, current, cleanup.id, problem));
}

export function lifecycleMoves(sim) {
  const opening = { firstExecution: 'first', execution: 'first', agent: {} };
  const moves = sim.openRuns.flatMap((run) => {
    const write = (transition) => () => sim.write(run.id, transition);
    const refresh = () => {
      sim.write(run.id, (draft, it) => refreshRun(draft, it, 'first'));
      sim.woken.delete(run.id);
    };
    const terminated = { name: 'TERMINATED', execution: 'first' };
    if (run.ending) return [[20, () => settle(sim, run)]];
    if (run.state.execution === undefined) return [[30, write((draft, it) => openExecution(draft, it, opening))]];
    return [
      [sim.woken.has(run.id) && (['queued', 'paused'].includes(run.status) || run.state.tasks) ? 30 : 0, refresh],
      [run.epoch % 4 === 0 ? 1 : 0, write((draft, it) => orphanRun(draft, it, terminated))],
    ];
  });
  const tick = () => {
    sim.store.now += 60;
  };
  return [...moves, [8, tick]];
}
