import type { Claim } from '../protocol/wire.js';
import type { Draft } from './draft.js';
import type { Run } from './run.js';
import { failRun } from './stop.js';
import { ownWaitsOf } from './waits/parking.js';

const message =
  'The store has gone back to an earlier state than this run had reached, as after a restore. Tools may have run that it has no record of, so the run does not go on. Check what they did before you start it again.';

/** What is known to have been committed. Other writes in the tree can make up its revision, but not the rest. */
interface Committed {
  revision: number;
  /** The run's own. */
  turn?: number;
  claims?: Claim[];
}

function lacksAny(draft: Draft, claims: Claim[]): boolean {
  if (claims.length === 0) return false;
  const ids = claims.map(({ id }) => id);
  // Until they are loaded it takes them to be there, so that the same round trip loads what the transition needs.
  const stored = draft.snapshot.fact('claims', ids) ?? claims;
  return claims.some(({ id, attempts }) => !stored.some((call) => call.id === id && call.attempts >= attempts));
}

/**
 * Ends a tree whose record lacks something that was once committed. Going on from there could repeat an effect.
 * Returns whether it did.
 */
export function endIfRolledBack(draft: Draft, run: Run, { revision, turn = 0, claims = [] }: Committed): boolean {
  const root = draft.root(run);
  // An erasure takes a closed run's calls.
  const mayLackWork = run.closedAt === null && !root.state.wasRolledBack;
  const lacksWork = mayLackWork && (run.state.turn < turn || lacksAny(draft, claims));
  if (root.revision >= revision && !lacksWork) return false;
  // A workflow takes no view with a lower revision than it has seen.
  root.revision = Math.max(root.revision, revision) + 1;
  endAsRolledBack(draft, run);
  return true;
}

/** For a caller that has found for itself that the run's record lacks something. */
export function endAsRolledBack(draft: Draft, run: Run): void {
  const root = draft.root(run);
  root.state.wasRolledBack = true;
  failRun(draft, root, { code: 'store_mismatch', message });
  // The workflow may have seen a still higher revision since it asked, and then drops this activity's view.
  draft.signalAlways(root, 'wake');
}

/** Whether a workflow that has nothing in flight agrees with the run's record. If not, it has missed a wake-up. */
export function mayBeIdle(run: Run, now: number): boolean {
  const waits = ownWaitsOf(run);
  return !run.ending && waits.length > 0 && waits.every(({ poll, until = now }) => !poll && until >= now);
}
