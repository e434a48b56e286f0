import { STEP } from '../../protocol/wire.js';
import { currentCalls } from '../calls.js';
import type { Draft } from '../draft.js';
import type { Call } from '../records.js';
import type { Run } from '../run.js';
import { takesNoMoreSteps } from '../steps.js';
import { ownWaitsOf } from '../waits/parking.js';
import type { Ticket } from './records.js';
import { RUN, ticketsOf } from './tickets.js';

/**
 * Removes the tickets that the run's state no longer calls for. It follows every transition, so that no way for work to
 * end or to park can forget a place.
 */
export function releaseTickets(draft: Draft, run: Run): void {
  const tickets = ticketsOf(draft, run);
  const calls = currentCalls(draft, run);
  const kept = tickets.filter((ticket) => !takesNoMoreSteps(run) && isWanted(ticket, run, calls));
  for (const ticket of tickets) if (!kept.includes(ticket)) draft.records('tickets').remove(ticket);
  if (!kept.some(({ waitKey }) => waitKey === RUN)) run.state.place = undefined;
  if (kept.length === 0) run.state.hasTickets = undefined;
}

function isWanted({ waitKey, stage }: Ticket, run: Run, calls: Call[]): boolean {
  const { phase, waits, place } = run.state;
  const call = calls.find(({ id }) => id === waitKey);
  if (waitKey === RUN) return place?.agent === run.agent && isAtWork(run, calls);
  // A job is at work for as long as it runs.
  if (stage === 'held') return call?.stage === 'claimed' || call?.stage === 'waiting';
  if (run.ending || waits[waitKey]?.kind === 'pause') return false;
  if (waitKey !== STEP) return call?.stage === 'ready' || call?.stage === 'claimed';
  const isBeforeRequest = phase.name === 'opening' || phase.name === 'requesting' || phase.name === 'summarising';
  return isBeforeRequest && (!waits[STEP] || waits[STEP].kind === 'limit');
}

function isAtWork(run: Run, calls: Call[]): boolean {
  const { phase } = run.state;
  // An external agent's process lives on while it waits for a person.
  if (phase.name === 'external' || calls.some(({ stage }) => stage === 'claimed')) return true;
  if (run.ending && phase.name === 'answered') return false;
  const isParked = ({ stage, detail }: Call) => !detail.task && (stage === 'gated' || stage === 'waiting');
  return ownWaitsOf(run).length === 0 && !calls.some(isParked);
}
