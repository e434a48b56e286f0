import { STEP } from '../../protocol/wire.js';
import type { Draft } from '../draft.js';
import type { Run } from '../run.js';
import type { WaitKind } from './kind.js';
import { park, wake } from './parking.js';

/** A run waits to repeat a model request. */
export const retryWait: WaitKind = {
  describe(_draft, run, status) {
    status.retry = run.state.retry;
  },
  expire(_draft, run, key) {
    run.state.retry = undefined;
    wake(run, key);
  },
};

export function parkForRetry(draft: Draft, run: Run, attempt: number, afterMs: number, message: string): void {
  const until = draft.now + Math.ceil(afterMs);
  run.state.retry = { attempt, at: new Date(until).toISOString(), message };
  park(run, STEP, { kind: 'retry', until });
  draft.emit(run, { type: 'retry', ...run.state.retry });
}
