import type { Call } from './records.js';
import type { Run } from './run.js';

// A tool that kills its worker is not repeated, but the model may call it anew. So crashes are also counted by tool.

const MOST_CRASHES = 5;
const CRASHES_BEFORE_ISOLATION = 3;

const lostAttempts = ({ attempts, detail }: Call) => attempts - (detail.released ?? 0);

/** A call has been found with its worker lost. Those of one batch die together, and count once. */
export function recordLostCall({ state }: Run, call: Call): void {
  const { tool, turn } = call;
  const known = state.lostCalls?.find((it) => it.tool === tool);
  if (known?.turn === turn) return;
  const others = state.lostCalls?.filter((it) => it !== known) ?? [];
  state.lostCalls = [...others, { tool, turn, count: (known?.count ?? 0) + lostAttempts(call) }];
}

/** A call has ended with its worker alive. */
export function clearTool({ state }: Run, tool: string): void {
  state.lostCalls &&= state.lostCalls.filter((it) => it.tool !== tool);
}

/** Like a repeat, a call may be a bystander, and has to run `alone` before it can be found `guilty`. */
export function verdictOnCall({ state }: Run, call: Call): 'go' | 'alone' | 'guilty' {
  const before = state.lostCalls?.find((it) => it.tool === call.tool)?.count;
  if (before === undefined) return 'go';
  const crashes = before + (call.stage === 'claimed' ? lostAttempts(call) : 0);
  if (crashes >= MOST_CRASHES) return 'guilty';
  return crashes >= CRASHES_BEFORE_ISOLATION ? 'alone' : 'go';
}
