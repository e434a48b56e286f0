import { STEP } from '../../protocol/wire.js';
import { mayRequest } from '../budgets.js';
import { moveCall } from '../calls.js';
import type { Claimant } from '../claims.js';
import { holdCall, ownCall } from '../claims.js';
import type { Draft } from '../draft.js';
import type { RetryRules } from '../requests.js';
import { recordFailure } from '../requests.js';
import type { Run } from '../run.js';
import { enforceDeadline } from '../stop.js';
import { parkForLimits } from '../waits/limit.js';
import type { Need } from './records.js';
import { LONGEST_THROTTLING_MS } from './throttles.js';
import type { Passage } from './tickets.js';
import { passLimits } from './tickets.js';

// How requests and calls get past their limits. Each tries twice: first it only asks, and keeps the place that it has.
// If its worker's dispatcher does not grant the ticket at once, the second try parks it.

export interface Asking {
  needs: Need[];
  parks: boolean;
}

/** For a run that is about to begin. */
export function admitToWork(draft: Draft, run: Run, { needs, parks }: Asking): Passage {
  const passage = passLimits(draft, run, STEP, needs);
  if (passage.ticket && parks) parkForLimits(run, STEP, needs);
  return passage;
}

/**
 * For a model request. Returns nothing if it will not be made: the run has failed, is held, or has gone on to its fallback.
 *
 * @param rules Only needed while the provider throttles.
 */
export function admitRequest(
  draft: Draft,
  run: Run,
  { needs, parks }: Asking,
  rules?: RetryRules,
): Passage | undefined {
  const { state } = run;
  // Others may have spent the budget while this one waited.
  if (!mayRequest(draft, run)) return undefined;
  const passage = passLimits(draft, run, STEP, needs);
  if (!passage.ticket || !parks) return passage;

  const throttle = needs.find((need) => need.kind === 'throttle');
  if (!rules || throttle?.until === undefined) {
    if (state.attempt) state.attempt.throttledSince = undefined;
    parkForLimits(run, STEP, needs);
    return passage;
  }

  const { model = 0, failures = 0, throttledSince: first = draft.now } = state.attempt ?? {};
  // The provider may have been well in between, while the run waited for a limit of its own.
  const throttledSince = Math.max(first, throttle.since ?? 0);
  state.attempt = { ...state.attempt, model, failures, throttledSince };
  const patienceMs = rules.fallbacks[model] ? rules.patienceMs : LONGEST_THROTTLING_MS;
  const givesUpAt = throttledSince + patienceMs;
  // Nobody gives up on a provider that is taking requests again.
  if (givesUpAt > draft.now || throttle.until <= draft.now) {
    const until = givesUpAt > draft.now ? givesUpAt : draft.now + Math.max(patienceMs, rules.retryDelayMs);
    parkForLimits(run, STEP, needs, until);
    return passage;
  }

  passLimits(draft, run, STEP, []);
  const message = `The provider has been refusing other requests for its rate limit (${throttle.limit}).`;
  recordFailure(draft, run, rules, { kind: 'unavailable', message, isLasting: true });
  return undefined;
}

/** For a call, just before `claimCall` in the same transition. Returns its ticket if it may not be claimed yet. */
export function admitCall(draft: Draft, run: Run, claimant: Claimant, { needs, parks }: Asking): string | undefined {
  const call = ownCall(draft, claimant);
  enforceDeadline(draft, run);
  // The claim then refuses the attempt, or is a repeat whose answer was lost.
  if (!call || run.ending || call.stage === 'waiting' || call.attempts > claimant.seen.attempts) return undefined;
  if (call.detail.isCancelled || holdCall(draft, run, call)) return undefined;
  const passage = passLimits(draft, run, call.id, needs);
  if (passage.ticket === undefined) {
    call.detail.charges = passage.charges.length > 0 ? passage.charges : undefined;
  } else if (parks) {
    // It is the repeat of an idempotent tool whose worker was lost.
    if (call.stage === 'claimed') moveCall(call, 'ready');
    parkForLimits(run, call.id, needs);
  }
  return passage.ticket;
}
