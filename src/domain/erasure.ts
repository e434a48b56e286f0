import type { EventBody } from '../protocol/events.js';
import type { Ending } from '../protocol/run.js';
import type { Draft } from './draft.js';
import type { InboxRecord } from './records.js';
import type { Run, RunSpec, RunState } from './run.js';
import { stopRun } from './stop.js';

/** A thread is erased only once its runs have settled. */
export function stopForDeletion(draft: Draft, id: string[], by: string | undefined): void {
  for (const run of draft.select('runs', { id })) {
    stopRun(draft, run, { status: 'aborted', reason: 'Its thread was deleted.', by });
  }
}

/** What is kept of an inbox item: that its id is spent, so that repeating its idempotency key brings nothing back. */
export const erasedItem: Pick<InboxRecord, 'status' | 'messages'> = { status: 'withdrawn', messages: [] };

/** What is kept of a closed run: its outcome and usage, so that its idempotency key still finds it, and nobody's words. */
export function erased(run: Run, { status, error }: Ending) {
  const { agent, whenBusy, hash, depth } = run.spec;
  const ending = { status, error: error && { code: error.code, message: 'Erased with its thread.' } };
  const spec: RunSpec = { agent, whenBusy, hash, depth, labels: {}, locks: [] };
  const state: RunState = {
    ...run.state,
    lastRefusedSignal: undefined,
    faults: undefined,
    recentCalls: undefined,
    recorded: undefined,
    erased: true,
  };
  // A reader that was following the run when the deletion aborted it still gets its end.
  const lastEvent: EventBody = { type: 'run_end', ...ending, usage: run.state.usage };
  return { run: { spec, state, ending }, lastEvent };
}
