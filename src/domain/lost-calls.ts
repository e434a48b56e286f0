import type { Call } from './records.js';
import type { Run } from './run.js';

// A tool that kills its worker is not repeated, but the model may call it anew. So crashes are also counted by tool.

const MOST_CRASHES = 5;
const CRASHES_BEFORE_ISOLATION = 3;

/** A call has been found with its worker lost. Those of one batch die together, and count once. */
export function recordLostCall({ state }: Run, { tool, turn, attempts }: Call): void {
  const known = state.lostCalls?.find((it) => it.tool === tool);
  if (known?.turn === turn) return;
  const others = state.lostCalls?.filter((it) => it !== known) ?? [];
  state.lostCalls = [...others, { tool, turn, count: (known?.count ?? 0) + attempts }];
}

/** A call has ended with its worker alive. */
export function clearTool({ state }: Run, tool: string): void {
  state.lostCalls &&= state.lostCalls.filter((it) => it.tool !== tool);
}

/** Like a repeat, a call may be a bystander, and has to run `alone` before it can be found `guilty`. */
export function verdictOnCall({ state }: Run, { tool, stage, attempts }: Call): 'go' | 'alone' | 'guilty' {
  const before = state.lostCalls?.find((it) => it.tool === tool)?.count;
  if (before === undefined) return 'go';
  const crashes = before + (stage === 'claimed' ? attempts : 0);
  if (crashes >= MOST_CRASHES) return 'guilty';
  return crashes >= CRASHES_BEFORE_ISOLATION ? 'alone' : 'go';
}
