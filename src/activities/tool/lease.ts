import { setTimeout as sleep } from 'node:timers/promises';
import { type Call, findCall, saveCall } from '../../store/calls.js';
import type { Run } from '../../store/run-state.js';
import type { Tx } from '../../store/tx.js';
import { workflowStatus } from '../../temporal/workflow-status.js';
import type { Attempt } from '../attempt.js';
import { untilAborted } from '../racing.js';
import type { CallRun } from './call-run.js';

// Temporal gives up on a healthy activity after an outage of its own, and after a Reset. So a running tool also shows
// that it is alive in the store, and the attempt that replaces it waits for its result instead of guessing at it.

const RENEWALS_PER_LEASE = 4;
const LOOKS_PER_LEASE = 20;

/** Claims the call, and keeps it for as long as `work` takes and this process lives. */
export async function withLease<Claimed, T>(
  it: CallRun,
  also: (tx: Tx, run: Run, call: Call) => Promise<Claimed>,
  work: (claimed: Claimed) => Promise<T>,
): Promise<T> {
  const { attempt } = it;
  const { settings, shutdown, temporal } = attempt.services;
  const extend = (call: Call) => {
    call.detail.leasedUntil = Date.now() + settings.heartbeatTimeout;
  };
  const renew = () =>
    attempt.write(async (tx) => {
      const call = await it.mine(tx);
      if (call?.stage !== 'claimed') return false;
      extend(call);
      await saveCall(tx, call, call.stage);
      return true;
    });

  // Temporal cancels an activity only once, so what it would have said later has to be found out.
  const keep = async () => {
    const isMine = await renew();
    if (!attempt.isDisowned || isOver) return;
    if (shutdown.aborted) return attempt.interrupt('shutdown');
    if (!isMine || (await workflowStatus(temporal, attempt.runId)).isClosed) attempt.interrupt('superseded');
  };

  const claimed = await it.claim((tx, run, call) => {
    extend(call);
    return also(tx, run, call);
  });
  let isOver = false;
  const timer = setInterval(() => keep().catch(() => {}), settings.heartbeatTimeout / RENEWALS_PER_LEASE);
  try {
    return await attempt.evenIfDisowned(() => work(claimed));
  } finally {
    isOver = true;
    clearInterval(timer);
  }
}

/** Reads a call, once no earlier attempt is at work on it. Throws if this attempt is interrupted meanwhile. */
export async function findUnleasedCall(attempt: Attempt, id: string): Promise<Call | undefined> {
  const { store, settings } = attempt.services;
  for (;;) {
    const call = await attempt.patiently(() => findCall(store.db, id));
    const isHeld = call?.stage === 'claimed' && call.epoch < attempt.epoch;
    if (!isHeld || (call.detail.leasedUntil ?? 0) <= Date.now()) return call;
    await untilAborted(attempt.signal, () => sleep(settings.heartbeatTimeout / LOOKS_PER_LEASE));
  }
}
