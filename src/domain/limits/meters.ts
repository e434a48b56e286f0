import type { Need, RateUse, Throttle, Ticket } from './records.js';
import { rampOf } from './throttles.js';

/** What the limits have given out, as a dispatcher finds it and adds to it. */
export class Meters {
  /** For each throttle, how many requests this dispatcher has let through. */
  readonly released = new Map<string, number>();
  readonly #holders = new Map<string, Set<string>>();
  readonly #rates = new Map<string, { requests: number; tokens: number; fallsAt: number }>();
  readonly #throttles: Map<string, Throttle>;

  constructor(
    { inUse, rateUse, throttles }: { inUse: Ticket[]; rateUse: RateUse[]; throttles: Throttle[] },
    private readonly now: number,
  ) {
    this.#throttles = new Map(throttles.map((it) => [it.name, it]));
    for (const { name, expiresAt, requests, tokens } of rateUse) {
      if (expiresAt > now && (requests || tokens)) this.#addRate(name, requests, tokens, expiresAt);
    }
    for (const need of inUse.flatMap(({ detail }) => detail.needs)) if (need.kind !== 'throttle') this.take(need);
  }

  /**
   * Nothing if there is room. Otherwise when there may be, which is never for what only a run can give back.
   *
   * @param besides Other work under the same limit, for which room has to be left.
   */
  fullUntil(need: Need, besides?: Need): number | undefined {
    switch (need.kind) {
      case 'place': {
        const holders = this.#holders.get(need.name);
        const taken = (holders?.size ?? 0) + (besides ? 1 : 0);
        return taken < need.most || holders?.has(need.holder) ? undefined : Infinity;
      }
      case 'rate': {
        const { mostRequests = Infinity, mostTokens = Infinity } = need;
        const { requests = 0, tokens = 0, fallsAt = Infinity } = this.#rates.get(need.name) ?? {};
        // A deploy may have lowered the limit below this request, which then has to get its turn in order to fail.
        const asked = Math.min(need.tokens, mostTokens) + (besides?.kind === 'rate' ? besides.tokens : 0);
        return requests + (besides ? 1 : 0) < mostRequests && tokens + asked <= mostTokens ? undefined : fallsAt;
      }
      case 'throttle': {
        const throttle = this.#throttles.get(need.name);
        if (!throttle) return undefined;
        const { allowed, risesAt } = rampOf(throttle, this.now);
        return throttle.released + (this.released.get(need.name) ?? 0) < allowed ? undefined : risesAt;
      }
    }
  }

  take(need: Need): void {
    const { name } = need;
    if (need.kind === 'place') this.#holders.set(name, (this.#holders.get(name) ?? new Set()).add(need.holder));
    else if (need.kind === 'rate') this.#addRate(name, 1, need.tokens, Infinity);
    else this.released.set(name, (this.released.get(name) ?? 0) + 1);
  }

  #addRate(name: string, requests: number, tokens: number, expiresAt: number): void {
    const sum = this.#rates.get(name) ?? { requests: 0, tokens: 0, fallsAt: Infinity };
    const fallsAt = Math.min(sum.fallsAt, expiresAt);
    this.#rates.set(name, { requests: sum.requests + requests, tokens: sum.tokens + tokens, fallsAt });
  }
}
