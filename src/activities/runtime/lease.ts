import { setTimeout as sleep } from 'node:timers/promises';
import { repeatEvery } from '../../protocol/timers.js';
import type { Attempt } from './attempt.js';

// Work that must not happen twice at once, a tool or a `ctx.once()`, shows in the store that it is alive. Its lease
// lasts one heartbeat timeout, and whoever finds it waits for its result instead of guessing at it.

const RENEWALS_PER_LEASE = 4;
const LOOKS_PER_LEASE = 20;
const LONGEST_LOOK_MS = 100;

export const leaseMsOf = (attempt: Attempt) => attempt.services.settings.heartbeatTimeout;

/** Calls `renew` until it returns false or the returned function is called. A failure leaves it to the next renewal. */
export function keepRenewing(attempt: Attempt, renew: () => Promise<boolean>): () => void {
  return repeatEvery(leaseMsOf(attempt) / RENEWALS_PER_LEASE, renew);
}

/** Calls `look` until what it finds is no longer leased to another. */
export async function awaitLease<Found>(
  attempt: Attempt,
  look: (hasWaited: boolean) => Promise<Found>,
  isLeased: (found: Found) => boolean,
): Promise<Found> {
  for (let hasWaited = false; ; hasWaited = true) {
    const found = await look(hasWaited);
    if (!isLeased(found)) return found;
    await sleep(Math.min(leaseMsOf(attempt) / LOOKS_PER_LEASE, LONGEST_LOOK_MS));
  }
}
