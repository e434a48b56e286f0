import { Meters } from './meters.js';
import type { Need, RateNeed, RateUse, TenantTurn, Throttle, Ticket } from './records.js';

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
  /** Those in use that keep a waiting one from its grant. */
  inTheWay: Ticket[];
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
  const grants = { granted: [] as Ticket[], hasMore: false };
  const passedOver = new PassedOver(meters);

  let lanes = lanesOf(demand.heads).map((tickets) => ({
    tickets,
    isCut: tickets.length >= demand.perLane,
    turn: turns.of(headOf({ tickets })),
  }));
  while (lanes.length > 0 && !grants.hasMore) {
    lanes.sort((a, b) => headOf(a).priority - headOf(b).priority || a.turn - b.turn || inOrder(headOf(a), headOf(b)));
    // Room only shrinks, so a lane that is passed over stays so.
    const next = lanes.findIndex((lane) => passedOver.admits(headOf(lane)));
    const lane = lanes[next];
    const ticket = lane?.tickets.shift();
    if (!lane || !ticket) break;
    for (const need of ticket.detail.needs) meters.take(need);
    turns.serve(ticket);
    grants.granted.push(ticket);
    grants.hasMore = grants.granted.length >= MOST_GRANTS || (lane.isCut && lane.tickets.length === 0);
    lanes = lanes.slice(lane.tickets.length > 0 ? next : next + 1);
    for (const other of lanes) if (headOf(other).tenant === ticket.tenant) other.turn = turns.of(headOf(other));
  }
  const reminded = demand.inUse.filter((ticket) => needsReminder(ticket, now));
  const { nextAt, full } = passedOver;
  const inTheWay = demand.inUse.filter(({ detail }) => detail.needs.some(({ name }) => full.has(name)));
  return { ...grants, nextAt, reminded, inTheWay, turns: turns.changed, released: meters.released };
}

/** What the tickets that did not fit have kept for themselves. Smaller requests would otherwise overtake them for ever. */
class PassedOver {
  nextAt = Infinity;
  /** The places and rates that somebody waits for. */
  readonly full = new Set<string>();
  /** The rates that are all that a ticket lacks. Nobody after it may use them. */
  readonly #reserved = new Set<string>();
  /** By place and rate: a request that lacks the place. Those who have that leave it room in the rate, or give way. */
  readonly #claims = new Map<string, RateNeed>();

  /** By a tool's place: a call that lacks only its agent's. The two may never be free at once unless one is kept. */
  readonly #kept = new Map<string, { need: Need; priority: number }>();

  constructor(private readonly meters: Meters) {}

  admits({ runId, priority, detail: { needs } }: Ticket): boolean {
    const claimKeys = (places: Need[], rate: Need) => places.map(({ name }) => `${name} ${rate.name}`);
    const places = needs.filter(({ kind }) => kind === 'place');
    const lacking = needs.filter((need) => {
      const claim = claimKeys(places, need)
        .map((key) => this.#claims.get(key))
        .find(Boolean);
      const kept = this.#kept.get(need.name);
      const until = this.meters.fullUntil(need, kept && kept.priority < priority ? kept.need : claim);
      this.nextAt = Math.min(this.nextAt, until ?? Infinity);
      return until !== undefined || this.#reserved.has(need.name);
    });
    for (const { kind, name } of lacking) if (kind !== 'throttle') this.full.add(name);
    const [only] = lacking;
    if (lacking.length === 1 && only?.kind === 'rate' && this.meters.fullUntil(only) !== undefined)
      this.#reserved.add(only.name);
    if (lacking.length === 1 && only?.kind === 'place' && only.holder === runId) {
      for (const need of places)
        if (need !== only && !this.#kept.has(need.name)) this.#kept.set(need.name, { need, priority });
    }
    const lackedPlaces = places.filter((place) => lacking.includes(place));
    for (const rate of needs.filter((need) => need.kind === 'rate')) {
      for (const key of claimKeys(lackedPlaces, rate)) if (!this.#claims.has(key)) this.#claims.set(key, rate);
    }
    return lacking.length === 0;
  }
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

  /** The oldest of its turns, so that being served often by one limit does not cost a tenant its turn at another. */
  of({ tenant, detail }: Ticket): number {
    return Math.min(...detail.needs.map(({ limit }) => this.#served.get(`${tenant}\0${limit}`) ?? 0));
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
