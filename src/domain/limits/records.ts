import type { PlaceTerms, RateTerms } from '../../protocol/capacity.js';

interface Named {
  /** The limit, as `waitingFor` shows it. */
  limit: string;
  /** What is counted: the limit, or its share for one tenant or key. */
  name: string;
}

/** `holder` is a run for an agent's place, and a call for a tool's. It has one place, however many tickets name it. */
export type PlaceNeed = Named & PlaceTerms & { holder: string };

export type RateNeed = Named & RateTerms & { tokens: number };

export type ThrottleNeed = Named & { kind: 'throttle'; until: number };

export type Need = PlaceNeed | RateNeed | ThrottleNeed;

export interface Ticket {
  tenant: string;
  id: string;
  runId: string;
  taskQueue: string;
  /** `STEP` or a call's id, as for a wait, or `RUN`. */
  waitKey: string;
  /** Tickets of one tenant that need the same limits share a lane, in which only the first has to be looked at. */
  lane: string;
  priority: number;
  arrivedAt: number;
  stage: 'waiting' | 'granted' | 'held';
  grantedAt: number | null;
  wokenAt: number | null;
  detail: { needs: Need[] };
}

/** An amount that counts against a rate limit until `expiresAt`. */
export interface RateUse {
  name: string;
  expiresAt: number;
  requests: number;
  tokens: number;
}

export type Charge = RateUse & { windowMs: number };

/** A model that has answered 429 to a credential. Nobody asks it before `until`, and then 1, 2, 4 and so on a step. */
export interface Throttle {
  name: string;
  until: number;
  stepMs: number;
  /** How many requests have been let through since `until`. */
  released: number;
  endsAt: number;
}

/** When a tenant was last served by a limit, as a number that only rises. */
export interface TenantTurn {
  tenant: string;
  name: string;
  served: number;
}
