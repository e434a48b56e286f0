import { isoTime } from '../protocol/duration.js';
import type { EventBody } from '../protocol/events.js';
import type { InFlight, Pause, PauseRequest, PauseScope } from '../protocol/pause.js';
import { STEP } from '../protocol/wire.js';
import { heldAs } from './claims.js';
import type { Draft } from './draft.js';
import type { Call, Caught, PauseRecord } from './records.js';
import { hasFailed, type Run } from './run.js';
import { isInScope } from './waits/pause.js';
import type { HeldCall } from './waits/wait.js';

// An emergency stop is one record, which changes no run. Each run finds it when it next wants to start something.

export function toPause({ id, agent, toolName, createdAt, liftedAt, detail }: PauseRecord): Pause {
  const { by, reason, resumedBy, resumeReason } = detail;
  const scope = { agent: agent ?? undefined, tool: toolName ?? undefined };
  const pausedAt = new Date(createdAt).toISOString();
  return { id, ...scope, pausedAt, by, reason, resumedAt: isoTime(liftedAt), resumedBy, resumeReason };
}

export const pausesInForce = (draft: Draft, tenant: string) =>
  draft.select('pauses', { tenant, liftedAt: null }, { by: 'createdAt' });

export const findPause = (draft: Draft, tenant: string, { agent, tool }: PauseScope) =>
  pausesInForce(draft, tenant).find((it) => it.agent === (agent ?? null) && it.toolName === (tool ?? null));

export function addPause(draft: Draft, tenant: string, request: PauseRequest, caught: Caught[]): PauseRecord {
  const { agent = null, tool: toolName = null, by, reason } = request;
  const times = { createdAt: draft.now, liftedAt: null };
  const pause = { tenant, id: draft.newId('pause'), agent, toolName, ...times, detail: { by, reason, caught } };
  draft.records('pauses').add(pause);
  return pause;
}

/** @param held The runs that may be parked on it. Each looks for itself whether it can go on. */
export function liftPause(draft: Draft, tenant: string, request: PauseRequest, held: string[]) {
  const pause = findPause(draft, tenant, request);
  if (!pause) return undefined;
  pause.liftedAt = draft.now;
  Object.assign(pause.detail, { resumedBy: request.by, resumeReason: request.reason });
  if (held.length > 0) for (const run of draft.snapshot.fact('addresses', held)) draft.signal(run, 'wake');
  return pause;
}

/** The runs, each with its calls in these stages. Their ancestors are asked for a level at a time, and not one by one. */
function withCalls(draft: Draft, ids: string[], stage: Call['stage'][]): { run: Run; calls: Call[] }[] {
  const runs = draft.select('runs', { id: ids });
  const calls = draft.select('calls', { runId: ids, stage });
  for (let level = runs; level.length > 0; ) {
    level = draft.select('runs', { id: level.flatMap(({ parentId }) => parentId ?? []) });
  }
  return runs.map((run) => ({ run, calls: calls.filter(({ runId }) => runId === run.id) }));
}

function mayBeRequesting({ state: { phase, waits, openTurn } }: Run): boolean {
  if (waits[STEP]) return waits[STEP].poll === 'job';
  return phase.name === 'external' ? openTurn !== undefined : ['requesting', 'summarising'].includes(phase.name);
}

/** What an external agent says that it is doing, and is not waiting for a permission to do. */
function reportedCallsOf({ agent, state }: Run): HeldCall[] {
  return Object.entries(state.openTurn?.reported ?? {}).flatMap(([id, tool]) =>
    state.waits[id] ? [] : { id, tool, agent },
  );
}

/** The calls and requests of these runs that have been let begin, and have not ended. A job counts until it ends. */
export function workInFlight(draft: Draft, ids: string[], scope: PauseScope): Caught[] {
  return withCalls(draft, ids, ['claimed', 'waiting']).flatMap(({ run, calls }) => {
    const place = { runId: run.id, rootId: run.rootId, cursor: draft.root(run).cursor };
    const atWork = calls
      .filter(({ stage, detail }) => stage === 'claimed' || (detail.jobId && !detail.question))
      .map(heldAs)
      .concat(reportedCallsOf(run))
      .filter((call) => isInScope(draft, run, scope, call))
      .map(({ id, ...call }): Caught => ({ kind: 'call', ...place, ...call, toolCallId: id }));
    const isRequesting = mayBeRequesting(run) && isInScope(draft, run, scope);
    return isRequesting ? [{ kind: 'request', ...place, agent: run.agent } as const, ...atWork] : atWork;
  });
}

/** Those of the runs that are in the scope, or have an unfinished call that is. */
export function runsInScope(draft: Draft, ids: string[], scope: PauseScope): Run[] {
  return withCalls(draft, ids, ['proposed', 'gated', 'ready', 'claimed', 'waiting']).flatMap(({ run, calls }) =>
    !run.ending && [undefined, ...calls.map(heldAs)].some((call) => isInScope(draft, run, scope, call)) ? run : [],
  );
}

export function outcomeOfCall(call: Call, run: Run | undefined): InFlight['outcome'] {
  return call.answer?.outcome ?? (run?.state.waits[call.id]?.kind === 'pause' ? 'held' : undefined);
}

/** The events that can say how work ended that has no record of its own: a request, or an external agent's call. */
export const ENDS: Record<Caught['kind'], EventBody['type'][]> = {
  request: ['turn_end', 'retry', 'compaction_start', 'compaction_end', 'navigation_end', 'paused', 'warning'],
  call: ['tool_end'],
};

/** What one of those says about work that was under way before it, if anything. */
export function outcomeIn(event: EventBody, { toolCallId }: Caught, run: Run): InFlight['outcome'] {
  switch (event.type) {
    case 'tool_end':
      return event.toolCallId === toolCallId ? event.outcome : undefined;
    case 'compaction_start':
      return event.reason === 'overflow' ? 'error' : undefined;
    case 'turn_end':
      return event.finishReason === 'aborted' ? 'cancelled' : event.finishReason === 'error' ? 'error' : 'ok';
    case 'compaction_end':
    case 'navigation_end':
      if (event.outcome === 'completed') return 'ok';
      return event.outcome === 'stopped' && hasFailed(run) ? 'error' : 'cancelled';
    case 'warning':
      return event.code === 'compaction_failed' ? 'error' : undefined;
    case 'paused':
      return event.error ? 'error' : event.pauseId && !event.toolCallId ? 'held' : undefined;
    default:
      return event.type === 'retry' ? 'error' : undefined;
  }
}
