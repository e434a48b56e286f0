import type { Draft } from '../draft.js';
import type { Run } from '../run.js';
import type { WaitKind } from './kind.js';
import { dropWaits, park } from './parking.js';

/** A call waits for a sub-agent. The workflow usually awaits the child itself, and parks only after a Reset. */
export const childWait: WaitKind = {
  onStop(draft, run, stopChild) {
    // The whole tree is asked for before any of it changes, which takes one round of loading for each level.
    for (const below of openDescendants(draft, run)) if (below.parentId === run.id) stopChild(below);
  },
  onClose(draft, { parentId, spec }) {
    if (!parentId || !spec.callId) return;
    const parent = draft.run(parentId);
    dropWaits(parent, [spec.callId]);
    parent.state.resumes++;
  },
};

export function openChildren(draft: Draft, run: Run): Run[] {
  return draft.select('runs', { parentId: run.id, closedAt: null });
}

function openDescendants(draft: Draft, run: Run): Run[] {
  if (run.state.phase.name !== 'tools' && !run.state.tasks) return [];
  return openChildren(draft, run).flatMap((child) => [child, ...openDescendants(draft, child)]);
}

export function parkForChild(draft: Draft, run: Run, callId: string, childId: string): void {
  if (draft.run(childId).closedAt === null) park(run, callId, { kind: 'child', poll: 'child' });
}
