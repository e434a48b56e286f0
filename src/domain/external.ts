import type { EntryBody } from '../protocol/entries.js';
import type { EventBody } from '../protocol/events.js';
import type { FinishReason, RunError } from '../protocol/run.js';
import { quote } from '../protocol/text.js';
import type { ApprovalRequest } from './approvals.js';
import { cancelApprovals, rememberedApproval, requestApproval } from './approvals.js';
import type { Draft } from './draft.js';
import { enterPhase } from './phases.js';
import { changeResource } from './resources.js';
import type { Run } from './run.js';
import { failRun } from './stop.js';
import { appendEntries } from './transcript.js';
import { endTurn } from './turn-events.js';
import type { TurnRules } from './turns.js';
import { completeUnlessAsked } from './turns.js';
import { dropWaits, waitsOf } from './waits/parking.js';

// An external agent's phase ends only when its process is known to have ended in order.

export type ReportedEvent = Extract<EventBody, { type: 'tool_start' | 'tool_end' }>;

/** Keeps track of the calls that are open, so that settling can end them if the worker is lost. */
export function recordReported(draft: Draft, run: Run, event: ReportedEvent): void {
  const { openTurn } = run.state;
  if (event.type === 'tool_end') delete openTurn?.reported?.[event.toolCallId];
  else if (openTurn) openTurn.reported = { ...openTurn.reported, [event.toolCallId]: event.tool };
  draft.emit(run, event);
}

/** Returns the approval's id, or nothing if a remembered decision covers the request. */
export function requestPermission(draft: Draft, run: Run, request: ApprovalRequest): string | undefined {
  return rememberedApproval(draft, run, request.tool) ? undefined : requestApproval(draft, run, request).id;
}

export interface ExternalAnswer {
  entries: EntryBody[];
  text: string;
  finishReason: FinishReason;
}

export function recordExternalAnswer(draft: Draft, run: Run, rules: TurnRules, answer: ExternalAnswer): void {
  const { entries, text, finishReason } = answer;
  run.state.lastAnswer = appendEntries(draft, run, entries);
  // Nobody would see what the agent did with a permission for a prompt that it has answered.
  cancelApprovals(draft, run);
  dropWaits(
    run,
    waitsOf(run, 'pause').map(({ key }) => key),
  );
  endTurn(draft, run, finishReason);
  if (finishReason !== 'content-filter') completeUnlessAsked(draft, run, rules, { text });
  else
    failRun(draft, run, { code: 'content_filtered', message: `External agent ${quote(run.agent)} refused to answer.` });
}

/** The process has ended. `entries` are what it was seen to do in a turn that it did not finish. */
export function recordProcessEnd(draft: Draft, run: Run, entries: EntryBody[], isLost: boolean): void {
  if (run.state.openTurn) appendEntries(draft, run, entries);
  enterPhase(run, isLost ? { name: 'external', isGone: true } : { name: 'answered' });
}

export function lostError(run: Run, why: string): RunError {
  return { code: 'provider_lost', message: `External agent ${quote(run.agent)} was lost. ${why}` };
}

/** The attempt that held the process is gone, and the process with it. */
export function recordWorkerLost(draft: Draft, run: Run): void {
  recordProcessEnd(draft, run, [], true);
  failRun(draft, run, lostError(run, 'The worker that held its process is gone.'));
}

/** Nobody saw the process end in order, so nobody knows what state it left its resources in. */
export function blockResourcesOfLostAgent(draft: Draft, run: Run): void {
  draft.root(run).state.hasLostAgent = true;
  const blocked = { reason: `The external agent of run ${run.id} was lost.` };
  for (const key of draft.root(run).spec.locks) changeResource(draft, run.tenant, key, { blocked });
}
