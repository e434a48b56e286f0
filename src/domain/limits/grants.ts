import { Meters } from './meters.js';
import type { RateUse, TenantTurn, Throttle, Ticket } from './records.js';

const MOST_GRANTS = 200;
const FIRST_REMINDER_MS = 3000;
const LONGEST_REMINDER_MS = 15 * 60_000;

/** What a dispatcher decides on. Only one does at a time. */
export interface Demand {
  /** The first `perLane` waiting tickets of each lane. */
  heads: Ticket[];
  perLane: number;
  /** The granted and the held tickets of open runs. */
  inUse: Ticket[];
  rateUse: RateUse[];
  throttles: Throttle[];
  turns: TenantTurn[];
}

export interface Grants {
  granted: Ticket[];
  /** Granted some time ago and still not taken: the signal that said so may have been lost. */
  reminded: Ticket[];
  turns: TenantTurn[];
  released: Map<string, number>;
  /** When time alone may make room. */
  nextAt: number;
  /** There may be room for tickets that were not among the heads. */
  hasMore: boolean;
}

/** Gives out what there is room for: by priority, then to tenants in turn, then by arrival. */
export function planGrants(demand: Demand, now: number): Grants {
  const meters = new Meters(demand, now);
  const turns = new Turns(demand.turns, now);
  const grants = { granted: [] as Ticket[], nextAt: Infinity, hasMore: false };
  const reserved = new Set<string>();

  const fits = ({ detail: { needs } }: Ticket): boolean => {
    const full = needs.filter((need) => reserved.has(need.name) || meters.fullUntil(need) !== undefined);
    for (const need of full) grants.nextAt = Math.min(grants.nextAt, meters.fullUntil(need) ?? Infinity);
    // Smaller requests would otherwise use up the room for this one, again and again.
    if (full.length === 1 && full[0]?.kind === 'rate') reserved.add(full[0].name);
    return full.length === 0;
  };

  let lanes = lanesOf(demand.heads).map((tickets) => ({ tickets, isCut: tickets.length >= demand.perLane, turn: 0 }));
  while (lanes.length > 0 && !grants.hasMore) {
    for (const lane of lanes) lane.turn = turns.of(headOf(lane));
    lanes.sort((a, b) => headOf(a).priority - headOf(b).priority || a.turn - b.turn || inOrder(headOf(a), headOf(b)));
    // Room only shrinks, so a lane that is passed over stays so.
    const next = lanes.findIndex((lane) => fits(headOf(lane)));
    const lane = lanes[next];
    const ticket = lane?.tickets.shift();
    if (!lane || !ticket) break;
    for (const need of ticket.detail.needs) meters.take(need);
    turns.serve(ticket);
    grants.granted.push(ticket);
    grants.hasMore = grants.granted.length >= MOST_GRANTS || (lane.isCut && lane.tickets.length === 0);
    lanes = lanes.slice(lane.tickets.length > 0 ? next : next + 1);
  }
  const reminded = demand.inUse.filter((ticket) => needsReminder(ticket, now));
  return { ...grants, reminded, turns: turns.changed, released: meters.released };
}

const headOf = ({ tickets }: { tickets: Ticket[] }) => tickets[0] as Ticket;

const inOrder = (a: Ticket, b: Ticket) =>
  a.priority - b.priority || a.arrivedAt - b.arrivedAt || (a.id < b.id ? -1 : 1);

function lanesOf(heads: Ticket[]): Ticket[][] {
  const lanes = new Map<string, Ticket[]>();
  for (const ticket of heads.toSorted(inOrder)) {
    if (!lanes.has(ticket.lane)) lanes.set(ticket.lane, []);
    lanes.get(ticket.lane)?.push(ticket);
  }
  return [...lanes.values()];
}

/** The pause doubles, because Temporal bills for each signal and the run may only be waiting for a worker. */
function needsReminder({ stage, grantedAt, wokenAt }: Ticket, now: number): boolean {
  if (stage !== 'granted' || grantedAt === null || wokenAt === null) return false;
  return now - wokenAt >= Math.min(Math.max(wokenAt - grantedAt, FIRST_REMINDER_MS), LONGEST_REMINDER_MS);
}

class Turns {
  readonly #served = new Map<string, number>();
  readonly #changed = new Map<string, TenantTurn>();
  #last: number;

  constructor(stored: TenantTurn[], now: number) {
    for (const { tenant, name, served } of stored) this.#served.set(`${tenant}\0${name}`, served);
    this.#last = stored.reduce((last, { served }) => Math.max(last, served), now);
  }

  of({ tenant, detail }: Ticket): number {
    return Math.max(...detail.needs.map(({ limit }) => this.#served.get(`${tenant}\0${limit}`) ?? 0));
  }

  serve({ tenant, detail }: Ticket): void {
    const served = ++this.#last;
    for (const { limit: name } of detail.needs) {
      this.#served.set(`${tenant}\0${name}`, served);
      this.#changed.set(`${tenant}\0${name}`, { tenant, name, served });
    }
  }

  get changed(): TenantTurn[] {
    return [...this.#changed.values()];
  }
}
