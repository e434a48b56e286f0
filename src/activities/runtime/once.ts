import { claimMemo, hasMissedCleanups, leaseMemo, storeMemo } from '../../domain/memos.js';

import { takesNoMoreSteps } from '../../domain/steps.js';
import { toJson } from '../../protocol/json.js';
import { keySchema, parse } from '../../protocol/parse.js';
import type { Attempt } from './attempt.js';
import { Interrupted } from './attempt.js';
import { awaitLease, keepRenewing, leaseMsOf } from './lease.js';

/** `ctx.once()`: one caller in a run's tree computes the value under a lease, and all get what it stored. */
export async function once<Value>(
  attempt: Attempt,
  key: string,
  compute: () => Value | Promise<Value>,
  { isCleanup = false, computation = { hasCleanup: false } } = {},
): Promise<Value> {
  const { limits } = attempt.services.settings;
  const leaseMs = leaseMsOf(attempt);
  const name = parse(keySchema, key, 'The key of ctx.once()', limits);

  // When a stop makes one caller give up, another that waited for it must not begin the work again.
  const tryToClaim = (hasWaited: boolean) =>
    attempt.write((draft, run) =>
      claimMemo(draft, run, name, isCleanup || !hasWaited || !run.ending ? leaseMs : undefined),
    );
  const claim = await awaitLease(attempt, tryToClaim, ({ state }) => state === 'taken');
  if (claim.state === 'stored') return claim.result as Value;
  if (claim.state === 'free') throw new Interrupted('stopped');

  // A computation that hangs must not keep cleanups waiting for it after its run has given it up.
  const stopRenewing = keepRenewing(attempt, () =>
    attempt.write((draft, run) => {
      const isWanted = isCleanup ? run.closedAt === null : !takesNoMoreSteps(run);
      if (isWanted) leaseMemo(draft, run, name, leaseMs);
      return isWanted;
    }),
  );
  try {
    const value = await compute();
    const result = value === undefined ? undefined : toJson(value, 'The result of ctx.once()', limits);
    return (await attempt.write((draft, run) => {
      const lasts = !computation.hasCleanup && !hasMissedCleanups(draft, run);
      return storeMemo(draft, run, name, result, lasts);
    })) as Value;
  } catch (error) {
    stopRenewing();
    await attempt.write((draft, run) => leaseMemo(draft, run, name, 0)).catch(() => {});
    throw error;
  } finally {
    stopRenewing();
  }
}
