import type { PauseScope } from '../../protocol/pause.js';
import { STEP } from '../../protocol/wire.js';
import { wakeBusyRun } from '../asking.js';
import type { Draft } from '../draft.js';
import type { Run } from '../run.js';
import type { WaitKind } from './kind.js';
import { park, waitsOf, wake } from './parking.js';
import type { HeldCall } from './wait.js';

/** How many of its paused descendants a run's status names. */
const NAMED_BELOW = 10;

const isPaused = (run: Run) => !run.ending && (run.state.pause !== undefined || waitsOf(run, 'pause').length > 0);

/** A run's next step, or a call, waits for a pause to be lifted: its own, an ancestor's, or an emergency stop. */
export const pauseWait: WaitKind = {
  status: (run) => (isPaused(run) || run.state.pausedBelow ? 'paused' : undefined),
  describe(_draft, run, status) {
    if (run.ending) return;
    const { pause, pausedBelow = [] } = run.state;
    const names = [
      ...waitsOf(run, 'pause').flatMap(({ pauses }) => pauses),
      ...pausedBelow.slice(0, NAMED_BELOW).map((id) => `run:${id}`),
    ];
    if (pause) status.pause = pause;
    if (names.length > 0) status.waitingFor = [...new Set([...(status.waitingFor ?? []), ...names])];
  },
  recheck(draft, run) {
    for (const { key, call } of waitsOf(run, 'pause')) holdIfPaused(draft, run, call, key);
    return undefined;
  },
  onStop(_draft, run) {
    run.state.pause = undefined;
  },
};

/** What a sub-agent does, it does for every agent above it. */
export function isInScope(draft: Draft, run: Run, { agent, tool }: PauseScope, call?: HeldCall): boolean {
  if (tool !== undefined && tool !== call?.tool) return false;
  return agent === undefined || agent === call?.agent || draft.lineage(run).some((each) => each.agent === agent);
}

const nameOf = ({ agent, tool }: PauseScope) =>
  `pause:${[agent && `agent:${agent}`, tool && `tool:${tool}`].filter(Boolean).join(':') || 'tenant'}`;

/** What keeps the run from its next request, or from this call. An emergency stop has an id. */
export function pausesOver(draft: Draft, run: Run, call?: HeldCall): { name: string; id?: string }[] {
  const stops = draft.snapshot.fact('pauses', run.tenant).filter((stop) => isInScope(draft, run, stop, call));
  const pausedRuns = draft.lineage(run).filter(({ state }) => state.pause);
  return [
    ...stops.map((stop) => ({ name: nameOf(stop), id: stop.id })),
    ...pausedRuns.map(({ id }) => ({ name: `pause:run:${id}` })),
  ];
}

/** Parks the run's next step, or a call, if a pause is over it, and otherwise ends such a wait. Returns whether it is held. */
export function holdIfPaused(draft: Draft, run: Run, call?: HeldCall, key = call?.id ?? STEP): boolean {
  const pauses = pausesOver(draft, run, call);
  const wait = run.state.waits[key];
  const before = wait?.kind === 'pause' ? wait : undefined;
  const stop = pauses.find(({ id }) => id === before?.stop)?.id ?? pauses[0]?.id;
  if (before?.stop !== stop) {
    if (before?.stop) draft.emit(run, { type: 'resumed', pauseId: before.stop, toolCallId: call?.id });
    if (stop) draft.emit(run, { type: 'paused', pauseId: stop, toolCallId: call?.id });
  }
  if (pauses.length > 0) {
    park(run, key, { kind: 'pause', pauses: pauses.map(({ name }) => name), stop, call });
  } else if (before) {
    wake(run, key);
    if (!call) run.state.isBackFromPause = true;
  }
  return pauses.length > 0;
}

/** Follows every transition, so that a run's ancestors show it as paused for just as long as it is. */
export function showPauseAbove(draft: Draft, run: Run, before: Run | undefined): void {
  if (!run.parentId || isPaused(run) === Boolean(before && isPaused(before))) return;
  for (const above of draft.lineage(run).slice(1)) {
    const others = above.state.pausedBelow?.filter((id) => id !== run.id) ?? [];
    const paused = isPaused(run) ? [...others, run.id] : others;
    const hasChanged = paused.length > 0 !== (above.state.pausedBelow !== undefined);
    above.state.pausedBelow = paused.length > 0 ? paused : undefined;
    if (hasChanged && !above.ending) wakeBusyRun(draft, above);
  }
}
