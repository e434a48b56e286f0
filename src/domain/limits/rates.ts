import type { Draft } from '../draft.js';
import type { Charge } from './records.js';

// A request counts against its limit from its grant until one window after it has certainly arrived. So no window of
// the provider's can hold more than the limit, wherever it begins.

/** Until its answer begins, a request is taken to arrive within this time. */
const ARRIVES_WITHIN_MS = 5000;
/** Charges are added up in this many steps a window, which bounds what a dispatcher has to read. */
const STEPS_PER_WINDOW = 50;

function expiryOf(arrivedAt: number, windowMs: number): number {
  const step = Math.ceil(windowMs / STEPS_PER_WINDOW);
  return Math.ceil((arrivedAt + windowMs) / step) * step;
}

export function charge(draft: Draft, needs: { name: string; windowMs: number; tokens: number }[]): Charge[] {
  const charges = needs.map(({ name, windowMs, tokens }) => ({
    ...{ name, windowMs, tokens, requests: 1 },
    expiresAt: expiryOf(draft.now + ARRIVES_WITHIN_MS, windowMs),
  }));
  correctCharges(draft, [], charges);
  return charges;
}

/** The charges of a request that is known to have arrived by `time`. */
export const arrivedBy = (charges: Charge[], time: number): Charge[] =>
  charges.map((it) => ({ ...it, expiresAt: Math.min(it.expiresAt, expiryOf(time, it.windowMs)) }));

/** The charges of a request that used so many tokens. Those beyond the estimate count from `time`. */
export function withTokens(charges: Charge[], tokens: number, time: number): Charge[] {
  return charges.flatMap((it) => {
    if (tokens <= it.tokens) return { ...it, tokens };
    return [it, { ...it, requests: 0, tokens: tokens - it.tokens, expiresAt: expiryOf(time, it.windowMs) }];
  });
}

export function correctCharges(draft: Draft, before: Charge[], after: Charge[]): void {
  const add = (sign: number, { name, expiresAt, requests, tokens }: Charge) => {
    if (expiresAt <= draft.now) return;
    draft.added('rateUse').push({ name, expiresAt, requests: sign * requests, tokens: sign * tokens });
  };
  for (const it of before) add(-1, it);
  for (const it of after) add(1, it);
}
