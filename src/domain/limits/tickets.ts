import { DEFAULT_PRIORITY } from '../../protocol/priority.js';
import type { Draft } from '../draft.js';
import { hashOf } from '../ids.js';
import type { Run } from '../run.js';
import { dropWaits } from '../waits/parking.js';
import { charge } from './rates.js';
import type { Charge, Need, PlaceNeed, Ticket } from './records.js';
import { isDormant } from './records.js';

// Work that a limit covers asks for a ticket, which names all that it needs. A dispatcher grants it whole or not at all,
// so nobody holds one thing while waiting for another. A run only adds and removes its tickets, and never changes one.

/** The key of the ticket that holds a run's place among those of its agent. */
export const RUN = 'run';
/** A request is built again after a wait and may have grown a little, so its ticket asks for more. */
const TOKEN_LEEWAY = 1.1;

/** The work may begin, and has been charged to its rate limits. Otherwise it has a `ticket` that is yet to be granted. */
export type Passage = { charges: Charge[]; ticket?: undefined } | { ticket: string };

export const ticketsOf = (draft: Draft, run: Run): Ticket[] =>
  run.state.hasTickets ? draft.select('tickets', { runId: run.id }) : [];

export const askedTicket = (draft: Draft, run: Run, key: string) =>
  ticketsOf(draft, run).find(({ waitKey, stage }) => waitKey === key && stage !== 'held');

const isHeldBy = ({ state }: Run, need: Need) => need.kind === 'place' && need.name === state.place?.name;

/** The needs that only a grant can meet. */
export const missingOf = (run: Run, needs: Need[]) => needs.filter((need) => !isHeldBy(run, need) && !isDormant(need));

/** Takes what the work under `key` needs, if that has been granted, and otherwise sees to it that it has been asked for. */
export function passLimits(draft: Draft, run: Run, key: string, needs: Need[]): Passage {
  const ticket = askedTicket(draft, run, key);
  const missing = missingOf(run, needs);
  const isCovered = ticket !== undefined && missing.every((need) => covers(ticket, need));
  if (missing.length > 0 && isCovered && ticket.stage === 'waiting') return { ticket: ticket.id };

  if (ticket) draft.records('tickets').remove(ticket);
  // With the place that the run holds, which it gives back if it has to wait.
  if (missing.length > 0 && !isCovered)
    return { ticket: addTicket(draft, run, key, 'waiting', needs.map(withLeeway)).id };

  if (run.state.waits[key]?.kind === 'limit') dropWaits(run, [key]);
  for (const need of missing) if (need.kind === 'place') holdPlace(draft, run, key, need);
  const rates = missing.filter((need) => need.kind === 'rate');
  return { charges: charge(draft, rates) };
}

const withLeeway = (need: Need): Need =>
  need.kind === 'rate'
    ? { ...need, tokens: Math.min(Math.ceil(need.tokens * TOKEN_LEEWAY), need.mostTokens ?? Infinity) }
    : need;

function covers({ detail, grantedAt }: Ticket, need: Need): boolean {
  const asked = detail.needs.find(({ name }) => name === need.name);
  if (asked?.kind === 'rate' && need.kind === 'rate') return need.tokens <= asked.tokens;
  // The provider may have refused another request since the grant.
  if (need.kind === 'throttle' && grantedAt !== null && grantedAt < (need.until ?? 0)) return false;
  return asked !== undefined;
}

function holdPlace(draft: Draft, run: Run, askedAs: string, need: PlaceNeed): void {
  const key = need.holder === run.id ? RUN : askedAs;
  const before = ticketsOf(draft, run).find(({ waitKey, stage }) => waitKey === key && stage === 'held');
  if (before) draft.records('tickets').remove(before);
  addTicket(draft, run, key, 'held', [need]);
  if (key === RUN) run.state.place = { name: need.name, agent: run.agent };
}

function addTicket(draft: Draft, run: Run, waitKey: string, stage: Ticket['stage'], needs: Need[]): Ticket {
  const { tenant, id: runId, taskQueue } = run;
  const { spec, createdAt } = draft.root(run);
  // A run that has its place already must not queue behind those that wait for one.
  const names = needs.map((need) => [need.name, isHeldBy(run, need)]);
  const ticket: Ticket = {
    ...{ tenant, id: draft.newId('ticket'), runId, taskQueue, waitKey, stage, detail: { needs } },
    ...{ lane: hashOf(tenant, taskQueue, names), priority: spec.priority ?? DEFAULT_PRIORITY },
    ...{ arrivedAt: Math.max(createdAt, spec.startAt ?? 0), grantedAt: null, wokenAt: null },
  };
  run.state.hasTickets = true;
  draft.records('tickets').add(ticket);
  return ticket;
}
