import type { RunError, RunStatus, StatusName } from '../../protocol/run.js';
import type { Draft } from '../draft.js';
import type { Run } from '../run.js';

/** How one kind of wait behaves. The rest of the domain asks every kind at these moments, and knows none by name. */
export interface WaitKind {
  /** The status that the run shows, if it has such a wait. */
  status?(run: Run): StatusName | undefined;
  /** Adds the details to the run's status, from which the Temporal UI's lines are made. */
  describe?(draft: Draft, run: Run, status: RunStatus): void;
  /** The workflow was woken. Ends the wait if what it is for has come, or returns why the run has to fail. */
  recheck?(draft: Draft, run: Run): RunError | undefined;
  /** The `until` of the wait under `key` has passed. */
  expire?(draft: Draft, run: Run, key: string): void;
  /** The user has sent the run a message that asks for an answer: a steer, or one that waits for it to finish. */
  onMessage?(draft: Draft, run: Run, isSteer: boolean): void;
  /** The run has just got its ending. `stopChild` passes that on. */
  onStop?(draft: Draft, run: Run, stopChild: (child: Run) => void): void;
  /** The grace time is over, and whatever is still open is given up. */
  onGiveUp?(draft: Draft, run: Run): void;
  /** The run has cleaned up, and its result is being recorded. */
  onClose?(draft: Draft, run: Run): void;
}
