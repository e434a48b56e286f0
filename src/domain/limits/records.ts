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

/** Without `until` it is dormant: nothing is throttled now, but a 429 would hold the ticket back where it waits. */
export type ThrottleNeed = Named & { kind: 'throttle'; since?: number; until?: number };

export type Need = PlaceNeed | RateNeed | ThrottleNeed;

export const isDormant = (need: Need) => need.kind === 'throttle' && need.until === undefined;

export function stricterOf(need: Need, other: Need): Need {
  if (need.kind === 'place' && other.kind === 'place') return { ...need, most: Math.min(need.most, other.most) };
  if (need.kind !== 'rate' || other.kind !== 'rate') return need;
  const least = (field: 'mostRequests' | 'mostTokens') => Math.min(need[field] ?? Infinity, other[field] ?? Infinity);
  return { ...need, mostRequests: least('mostRequests'), mostTokens: least('mostTokens') };
}

export interface Ticket {
  tenant: string;
  id: string;
  runId: string;
  taskQueue: string;
  /** `STEP` or a call's id, as for a wait, or `RUN`. */
  waitKey: string;
  /** Those of one tenant and task queue that need the same limits share a lane, of which only the first matters. */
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
  /** The first of the 429s that have followed one another before the ramp was over. */
  since: number;
  until: number;
  stepMs: number;
  /** How many requests have been let through since `until`. */
  released: number;
  endsAt: number;
}

export type Throttling = Pick<Throttle, 'name' | 'since' | 'until'>;

/** When a tenant was last served by a limit, as a number that only rises. */
export interface TenantTurn {
  tenant: string;
  name: string;
  served: number;
}
