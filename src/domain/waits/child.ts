import type { Draft } from '../draft.js';
import type { Run } from '../run.js';
import type { WaitKind } from './kind.js';
import { dropWaits, park } from './parking.js';

/** A call waits for a sub-agent. The workflow usually awaits the child itself, and parks only after a Reset. */
export const childWait: WaitKind = {
  onStop(draft, run, stopChild) {
    if (run.state.phase.name === 'tools') for (const child of openChildren(draft, run)) stopChild(child);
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

export function parkForChild(draft: Draft, run: Run, callId: string, childId: string): void {
  if (draft.run(childId).closedAt === null) park(run, callId, { kind: 'child', poll: 'child' });
}
