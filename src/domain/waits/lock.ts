import { STEP } from '../../protocol/wire.js';
import type { Draft } from '../draft.js';
import {
  blockersOf,
  closedError,
  firstInQueues,
  lockResourcesOf,
  locksOf,
  resourceOf,
  resourcesOf,
  wakeWaiters,
} from '../locks.js';
import type { Run } from '../run.js';
import type { WaitKind } from './kind.js';
import { park, wake } from './parking.js';

/** A run waits for its thread and its resources, before it begins. */
export const lockWait: WaitKind = {
  status: (run) => (run.state.fence === undefined ? 'queued' : undefined),
  describe(draft, run, status) {
    if (run.state.fence !== undefined || run.ending) return;
    const blocked = resourcesOf(draft, run).filter((resource) => resource.detail);
    const names = [...blockersOf(draft, run), ...blocked].map(({ name }) => name);
    status.waitingFor = [...new Set([...(status.waitingFor ?? []), ...names])];
  },
  recheck(draft, run) {
    if (run.state.fence !== undefined || run.state.waits[STEP]?.kind === 'start') return undefined;
    lockResourcesOf(draft, run);
    const resources = resourcesOf(draft, run);
    const isTaken = blockersOf(draft, run).length > 0;
    const refusal = closedError(run, resources);
    if (refusal) return refusal;
    if (isTaken || resources.some((resource) => resource.detail)) park(run, STEP, { kind: 'lock', poll: 'locks' });
    else takeLocks(draft, run);
    return undefined;
  },
  onClose(draft, run) {
    lockResourcesOf(draft, run);
    for (const ticket of draft.select('locks', { runId: run.id })) draft.records('locks').remove(ticket);
    wakeWaiters(draft, blockersOf(draft, run));
  },
};

/** Whether a worker has parked the run for its locks, and nothing is in its way any more. */
export function mayTakeLocks(draft: Draft, run: Run): boolean {
  const isParked = run.state.execution !== undefined && run.state.fence === undefined && !run.ending;
  return isParked && blockersOf(draft, run).length === 0 && !resourcesOf(draft, run).some(({ detail }) => detail);
}

function takeLocks(draft: Draft, run: Run): void {
  const fence = Math.max(0, ...resourcesOf(draft, run).map((resource) => resource.fence)) + 1;
  for (const ticket of firstInQueues(draft, run)) ticket.held = 1;
  for (const name of locksOf(run)) resourceOf(draft, run.tenant, name, resourcesOf(draft, run)).fence = fence;
  run.state.fence = draft.root(run).state.fence ?? fence;
  wake(run, STEP);
}
