import type { Parked } from '../../protocol/wire.js';
import type { Run } from '../run.js';
import type { Wait } from './wait.js';

/** Parks a tool call by its id, or the run itself by `STEP`. */
export function park({ state }: Run, key: string, wait: Wait): void {
  Object.assign(state, { waits: { ...state.waits, [key]: wait } });
}

/** Ends the wait under `key`, if there is one. The run resumes, so `beforeRun` is due again. */
export function wake(run: Run, key: string): void {
  if (!Object.hasOwn(run.state.waits, key)) return;
  dropWaits(run, [key]);
  run.state.resumes++;
}

/** Forgets waits that nothing will resume from. */
export function dropWaits({ state }: Run, keys = Object.keys(state.waits)): void {
  const kept = Object.entries(state.waits).filter(([key]) => !keys.includes(key));
  Object.assign(state, { waits: Object.fromEntries(kept) });
}

export function waitsOf<Kind extends Wait['kind']>({ state }: Run, kind: Kind) {
  const found = Object.entries(state.waits).flatMap(([key, wait]) => (wait.kind === kind ? { ...wait, key } : []));
  return found as (Extract<Wait, { kind: Kind }> & { key: string })[];
}

export const isTaskCall = ({ state }: Run, id: string) => state.tasks?.some(({ callId }) => callId === id) ?? false;

/** The waits that hold the run up, which those of its background tasks do not. */
export const ownWaitsOf = (run: Run) =>
  Object.entries(run.state.waits).flatMap(([key, wait]) => (isTaskCall(run, key) ? [] : wait));

/** The waits as the workflow sees them. */
export function parkedOf({ state }: Run): Record<string, Parked> {
  return Object.fromEntries(Object.entries(state.waits).map(([key, { until, poll }]) => [key, { until, poll }]));
}
