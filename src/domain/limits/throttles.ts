import type { Draft } from '../draft.js';
import type { Throttle } from './records.js';

/** How long a run waits for a provider that throttles it. */
export const LONGEST_THROTTLING_MS = 60 * 60_000;
const RAMP_STEPS = 12;

export function holdBack(draft: Draft, name: string, forMs: number, stepMs: number): void {
  const until = draft.now + Math.ceil(forMs);
  const endsAt = until + RAMP_STEPS * stepMs;
  draft.added('throttles').push({ name, since: draft.now, until, stepMs, released: 0, endsAt });
}

/** How many requests may have been let through by now, and when that next rises. */
export function rampOf({ until, stepMs, endsAt }: Throttle, now: number): { allowed: number; risesAt: number } {
  if (now >= endsAt) return { allowed: Infinity, risesAt: Infinity };
  const steps = now < until ? 0 : Math.floor((now - until) / stepMs) + 1;
  return { allowed: 2 ** steps - 1, risesAt: until + steps * stepMs };
}
